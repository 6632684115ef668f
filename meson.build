project(
  'carom',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  # A precompiled header shortens a first build, but ccache and editors' language servers cannot use it.
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2', 'default_library=both', 'b_pch=false'],
)

# The N of libcarom.so.N. It is independent of the version, and rises when programs must be rebuilt (docs/building.md).
soversion = '1'
version_numbers = meson.project_version().split('.')

cc = meson.get_compiler('c')
math_dep = cc.find_library('m', required: false)
public_include = include_directories('include')
private_include = include_directories('include', 'src')

# The same bits everywhere: nothing may be fused. These follow a host's own flags, and so undo them. Link-time
# optimisation would inline the library into the host's code, under the host's rules.
if cc.get_argument_syntax() == 'msvc'
  # MSVC has C11's atomics from 17.5 on, and by then its /fp:precise no longer fuses.
  add_project_arguments(cc.get_supported_arguments('/experimental:c11atomics'), language: 'c')
  exact_float_args = ['/fp:precise'] + (cc.get_id() == 'msvc' ? ['/GL-'] : ['/clang:-ffp-contract=off', '-fno-lto'])
else
  exact_float_args = cc.get_supported_arguments(
    '-ffp-contract=off',
    '-fno-fast-math',
    '-fno-math-errno',
    '-fno-tree-vectorize', # GCC 12's vectoriser fuses despite -ffp-contract=off
    '-fno-tree-loop-vectorize',
    '-fno-tree-slp-vectorize',
    '-fno-allow-store-data-races', # from -Ofast
    '-fno-lto',
  )
  assert('-ffp-contract=off' in exact_float_args, 'Carom needs -ffp-contract=off, and the compiler fails to take it.')
endif
# For everything but the tests.
strict_args = exact_float_args + cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wmissing-prototypes')
# Coverage instrumentation, for the code that reads a fuzzer's input. It would only slow the kernels.
fuzzed_args = []
if get_option('fuzzers')
  if cc.get_id() != 'clang'
    error('The option "fuzzers" needs Clang.')
  endif
  fuzzed_args = ['-fsanitize=fuzzer-no-link']
endif

# A subproject is a static library within its parent, and no more, unless the parent asks for it to be installed.
installs = not meson.is_subproject() or get_option('install_subproject')
has_shared = installs and get_option('default_library') != 'static' and host_machine.system() != 'emscripten'
installs_static = installs and not (has_shared and get_option('default_library') == 'shared')

subdir('src')
subdir('src/gltf')
if installs
  subdir('packaging')
endif
if not meson.is_subproject()
  subdir('src/reference')
  subdir('src/validate')
  subdir('tools')
  subdir('tests')
  subdir('bench')
endif
