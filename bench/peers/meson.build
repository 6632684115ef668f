# An adapter for each peer that is installed under the prefix that the option "peers" names.
peer_deps = []
peer_prefix = get_option('peers')
if peer_prefix == ''
  subdir_done()
endif

# Jolt's headers must be read as its library was built. These are the defaults of its Distribution build.
jolt_args = ['-DJPH_OBJECT_STREAM', '-fno-rtti']
if host_machine.cpu_family() == 'x86_64'
  jolt_args += ['-mavx2', '-mbmi', '-mpopcnt', '-mlzcnt', '-mf16c', '-mfma']
endif

foreach name, peer_args : {'box3d': [], 'Jolt': jolt_args, 'box2d': []}
  if not import('fs').is_dir(peer_prefix / 'include' / name)
    continue
  endif
  peer_library = meson.get_compiler('cpp').find_library(name, dirs: [peer_prefix / 'lib', peer_prefix / 'lib64'])
  adapter = static_library(
    name.to_lower() + '_adapter',
    name.to_lower() + '.cpp',
    cpp_args: ['-DNDEBUG', '-isystem', peer_prefix / 'include', peer_args],
    include_directories: [public_include, include_directories('..')],
    override_options: ['cpp_std=c++17'],
    build_by_default: false,
  )
  peer_deps += declare_dependency(compile_args: '-DWITH_' + name.to_upper(), link_with: adapter, dependencies: peer_library)
endforeach
if peer_deps.length() == 0
  error('The option "peers" names ' + peer_prefix + ', which has none of include/box3d, include/Jolt and include/box2d.')
endif
