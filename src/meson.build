# The library: common code, and a copy of the kernels per backend.

# A sanitiser instruments every inlined copy of a function, so forced inlining would multiply the compile time.
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DCRM_NO_FORCED_INLINING', '-DCRM_SANITISED', language: 'c')
endif

is_debug_build = get_option('buildtype') == 'debug' or get_option('b_sanitize') != 'none'
has_assertions = get_option('assertions').disable_auto_if(meson.is_subproject() or not is_debug_build).allowed()
if has_assertions
  add_project_arguments('-DCRM_ASSERTIONS', language: 'c')
endif

family_backends = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  family_backends += {'sse2': ['-DCRM_WIDE_SSE2'], 'avx2': ['-DCRM_WIDE_AVX2', cc.get_argument_syntax() == 'msvc' ? '/arch:AVX2' : '-mavx2']}
elif host_machine.cpu_family() == 'aarch64'
  family_backends += {'neon': ['-DCRM_WIDE_NEON']}
elif host_machine.cpu_family() == 'wasm32'
  family_backends += {'simd128': ['-DCRM_WIDE_SIMD128', '-msimd128']}
endif

# Otherwise GCC copies a struct of wide values by halves, or with a slow string instruction.
if 'avx2' in family_backends
  copies = cc.get_id() == 'gcc' ? ['-mstringop-strategy=vector_loop'] : []
  family_backends += {
    'sse2': family_backends['sse2'] + copies,
    'avx2': family_backends['avx2'] + copies + cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256'),
  }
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

# Each folder adds to these: common sources are compiled once, and kernel sources once per backend.
# Cold sources are common ones in which a frame spends little or no time, and are compiled for size.
common_sources = []
cold_sources = []
kernel_sources = []
foreach folder : ['core', 'simd', 'shape', 'body', 'broadphase', 'narrowphase', 'island', 'solver', 'query', 'resolve', 'world', 'snapshot', 'mover', 'ragdoll']
  subdir(folder)
endforeach

# SIMDe is headers only, and Debian's has no pkg-config file.
simde_dep = dependency('simde', required: false, include_type: 'system')
if not simde_dep.found() and not cc.has_header('simde/x86/sse2.h')
  error('SIMDe is missing. On Debian or Ubuntu: apt install libsimde-dev')
endif

# Level 3 makes the common code a tenth larger, and GCC's padding outside loops and its copies of blocks a thirtieth
# each. None makes it faster, and nor does inlining a function into itself.
# Of GCC's level 3, the kernels gain only by the peeling of short loops.
is_level_3 = get_option('optimization') == '3'
is_gcc = cc.get_id() == 'gcc'
common_args = is_gcc ? ['-fno-align-functions', '-fno-align-jumps', '-fno-align-labels'] : []
kernel_args = common_args + (is_gcc and is_level_3 ? ['-fpeel-loops'] : [])
# Sinking would turn the choice of each lane's address, in a masked scatter, into unpredictable branches.
kernel_args += is_gcc ? ['-fno-tree-sink'] : []
kernel_options = is_gcc and is_level_3 ? ['optimization=2'] : []
parts = {
  'cold': {'sources': cold_sources, 'args': [], 'options': is_level_3 ? ['optimization=s'] : []},
  'common': {'sources': common_sources, 'args': common_args + (is_gcc ? ['-freorder-blocks-algorithm=simple', '--param=max-inline-insns-recursive-auto=0'] : []), 'options': is_level_3 ? ['optimization=2'] : []},
}
foreach backend, backend_args : backends
  pch = backend == 'scalar' ? [] : 'simd/wide.h'
  parts += {'kernels_' + backend: {'sources': kernel_sources, 'args': backend_args + kernel_args, 'options': kernel_options, 'pch': pch}}
endforeach

# A parent project's options must not reach the library: sources have static names in common, and need C11 or later.
# Meson does not offer C17 for every Emscripten.
own_options = ['c_std=' + (host_machine.system() == 'emscripten' ? 'c11' : 'c17'), 'unity=off', 'b_lto=false']
own_options += meson.is_subproject() ? ['werror=false'] : []
part_settings = {
  'include_directories': private_include,
  'dependencies': [simde_dep, threads_dep],
  'override_options': own_options,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
  'build_by_default': false,
}
library_args = strict_args + ['-DCAROM_VERSION="@0@"'.format(meson.project_version())]
static_objects = []
shared_objects = []
foreach name, part : parts
  args = library_args + part['args']
  settings = part_settings + {'override_options': own_options + part.get('options', [])}
  # libcommon.a takes in the cold objects, so that it and one backend's kernels make a whole library.
  included = name == 'common' ? static_objects : []
  compiled = static_library(name, part['sources'], objects: included, c_args: args, c_pch: part.get('pch', []), kwargs: settings)
  static_objects += compiled.extract_all_objects(recursive: false)
  # A Windows DLL needs its public functions compiled with dllexport. The kernels have none.
  if has_shared and name in ['cold', 'common'] and host_machine.system() in ['windows', 'cygwin']
    compiled = static_library(name + '_dll', part['sources'], c_args: args + '-DCAROM_BUILDING_SHARED', kwargs: settings)
  endif
  shared_objects += compiled.extract_all_objects(recursive: false)
endforeach

# The fuzzers link this instrumented copy ahead of the library, so that the tests of the same build do not pay for it.
if get_option('fuzzers')
  compiled = static_library('common_fuzzed', common_sources + cold_sources, c_args: library_args + fuzzed_args, kwargs: part_settings)
  fuzzed_objects = compiled.extract_all_objects(recursive: false)
endif

library_settings = {'dependencies': [math_dep, threads_dep], 'override_options': own_options}
carom_static = static_library('carom', objects: static_objects, pic: true, install: installs_static, kwargs: library_settings)
if has_shared
  carom_shared = shared_library(
    'carom',
    objects: shared_objects,
    version: '.'.join([soversion, version_numbers[1], version_numbers[2]]),
    soversion: soversion,
    install: true,
    kwargs: library_settings,
  )
endif

carom_dep = declare_dependency(link_with: carom_static, include_directories: public_include, dependencies: [math_dep, threads_dep])
meson.override_dependency('carom', carom_dep)

# For `carom check`, the tests and the benchmarks, which reach the kernels behind the API.
carom_internal_dep = declare_dependency(dependencies: carom_dep, include_directories: private_include)
