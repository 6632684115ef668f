# What is installed beside the libraries: the headers, and the files by which pkg-config and CMake find them.
install_subdir('../include/carom', install_dir: get_option('includedir'), exclude_files: has_gltf ? [] : ['gltf.h'])

pkgconfig = import('pkgconfig')
pkgconfig.generate(
  has_shared ? carom_shared : carom_static,
  name: 'carom',
  libraries_private: [math_dep, threads_dep],
  description: 'A wide, exact and repeatable rigid-body physics engine',
)
if has_gltf
  pkgconfig.generate(
    has_shared ? carom_gltf_shared : carom_gltf_static,
    name: 'carom-gltf',
    requires: 'carom = ' + meson.project_version(),
    libraries_private: [jansson_dep, nettle_dep],
    description: 'Loads the physics of glTF files into Carom',
  )
endif

# Meson's own CMake module would need CMake to be installed, and defines no targets.
fs = import('fs')
up_to_prefix = []
foreach _ : get_option('libdir').split('/')
  up_to_prefix += '..'
endforeach
cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': version_numbers[0],
  'SOVERSION': soversion,
  'POINTER_BYTES': cc.sizeof('void *'),
  'PREFIX': fs.is_absolute(get_option('libdir')) ? get_option('prefix') : '/'.join(up_to_prefix),
  'INCLUDEDIR': get_option('includedir'),
  'BINDIR': get_option('bindir'),
  'MATH_LIBRARY': math_dep.found() ? 'm' : '',
  'SHARED_FILE': has_shared ? fs.name(carom_shared.full_path()) : '',
  'STATIC_FILE': installs_static ? fs.name(carom_static.full_path()) : '',
}
packages = {'carom': cmake_values}
if has_gltf
  packages += {
    'carom-gltf': cmake_values + {
      'SHARED_FILE': has_shared ? fs.name(carom_gltf_shared.full_path()) : '',
      'STATIC_FILE': installs_static ? fs.name(carom_gltf_static.full_path()) : '',
    },
  }
endif
foreach package, values : packages
  foreach input, output : {package + '-config.cmake.in': '-config.cmake', 'carom-config-version.cmake.in': '-config-version.cmake'}
    configure_file(
      input: input,
      output: package + output,
      configuration: values,
      install_dir: get_option('libdir') / 'cmake' / package,
    )
  endforeach
endforeach
