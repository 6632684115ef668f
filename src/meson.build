# A sanitiser checks every copy of inlined code, so forcing it would multiply the time to compile.
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DCRM_NO_FORCED_INLINING', '-DCRM_SANITISED', language: 'c')
endif

family_backends = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  family_backends += {'sse2': ['-DCRM_WIDE_SSE2'], 'avx2': ['-DCRM_WIDE_AVX2', cc.get_argument_syntax() == 'msvc' ? '/arch:AVX2' : '-mavx2']}
elif host_machine.cpu_family() == 'aarch64'
  family_backends += {'neon': ['-DCRM_WIDE_NEON']}
elif host_machine.cpu_family() == 'wasm32'
  family_backends += {'simd128': ['-DCRM_WIDE_SIMD128', '-msimd128']}
endif

backends = {}
foreach backend, backend_args : family_backends
  if backend in get_option('backends')
    backends += {backend: backend_args}
  else
    add_project_arguments('-DCRM_WITHOUT_' + backend.to_upper(), language: 'c')
  endif
endforeach
if backends == {}
  error('The option "backends" names none for this CPU family, which has: ' + ', '.join(family_backends.keys()))
endif

# Each folder adds to these: common sources are compiled once, and kernel sources once a backend.
common_sources = []
kernel_sources = []
foreach folder : ['core', 'simd', 'shape', 'body', 'broadphase', 'narrowphase', 'island', 'solver', 'resolve', 'query', 'world', 'snapshot', 'mover']
  subdir(folder)
endforeach
subdir('reference')

# SIMDe is headers only, and Debian's has no pkg-config file.
simde_dep = dependency('simde', required: false, include_type: 'system')
if not simde_dep.found() and not cc.has_header('simde/x86/sse2.h')
  error('SIMDe is missing. On Debian or Ubuntu: apt install libsimde-dev')
endif

library_args = strict_args + ['-DCAROM_VERSION="@0@"'.format(meson.project_version())]
kernel_objects = []
foreach backend, backend_args : backends
  kernel_objects += static_library(
    'kernels_' + backend,
    kernel_sources,
    c_args: library_args + backend_args,
    include_directories: private_include,
    dependencies: simde_dep,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ).extract_all_objects(recursive: false)
endforeach

library_settings = {
  'sources': common_sources,
  'objects': kernel_objects,
  'include_directories': private_include,
  'dependencies': [math_dep, threads_dep],
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}
static_args = library_args + fuzzed_args
shared_settings = library_settings + {'c_args': static_args + '-DCAROM_BUILDING_SHARED', 'version': meson.project_version()}
if host_machine.system() == 'emscripten'
  carom_static = static_library('carom', c_args: static_args, kwargs: library_settings)
  carom_library = carom_static
elif host_machine.system() == 'windows'
  # Compiled apart, or whatever links the static library would export Carom's calls.
  carom_static = static_library('carom', c_args: static_args, kwargs: library_settings)
  carom_library = shared_library('carom', kwargs: shared_settings)
else
  carom_library = both_libraries('carom', kwargs: shared_settings)
  carom_static = carom_library.get_static_lib()
endif
install_subdir('../include/carom', install_dir: get_option('includedir'))
import('pkgconfig').generate(carom_library, description: 'A wide, exact and repeatable rigid-body physics engine')

carom_dep = declare_dependency(
  link_with: carom_static,
  include_directories: public_include,
  dependencies: [math_dep, threads_dep],
)
meson.override_dependency('carom', carom_dep)

# For `carom check`, the tests and the benchmarks, which reach the kernels behind the API.
carom_internal_dep = declare_dependency(dependencies: carom_dep, include_directories: private_include)
