subdir('portability') # needs no Criterion

criterion_dep = dependency('criterion', required: get_option('tests'))
if not criterion_dep.found()
  subdir_done()
endif

# Each folder adds its sources, and what they need beyond the library.
test_sources = []
test_deps = [carom_internal_dep, criterion_dep, declare_dependency(include_directories: tools_include)]
foreach folder : ['kit', 'core', 'simd', 'shape', 'body', 'broadphase', 'narrowphase', 'island', 'solver', 'resolve', 'query', 'world', 'snapshot', 'mover', 'ragdoll', 'vehicles', 'validate', 'tools']
  subdir(folder)
endforeach

test(
  'criterion',
  executable(
    'carom_tests',
    test_sources,
    c_args: exact_float_args,
    dependencies: test_deps,
    override_options: ['optimization=1'], # their time is spent in the library
  ),
  depends: carom_command,
  timeout: has_assertions ? 7200 : 600, # sanitised and debug builds are many times slower
)

test('manual', find_program('tools/manual.sh'), args: [carom_command, files('../tools/command/carom.1')])
test('layers', find_program('layers.sh'), workdir: meson.project_source_root())

# The files that hold the suite "threads", for ThreadSanitizer, under which Criterion cannot start.
executable(
  'thread_tests',
  files('runner/main.c', 'world/random_calls.c', 'world/threads.c'),
  kit_sources,
  c_args: exact_float_args,
  include_directories: include_directories('runner'),
  dependencies: [scenes_dep, reference_dep, step_validation_dep, dependency('threads')],
  build_by_default: false,
)
