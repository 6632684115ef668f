# `ninja bench/carom_bench bench/race/carom_race` builds these. Only they and the viewer's menu need C++.
benchmark_dep = dependency('benchmark', required: get_option('benchmarks'), include_type: 'system')
if not benchmark_dep.found() or not add_languages('cpp', native: false, required: get_option('benchmarks'))
  subdir_done()
endif

bench_sources = files('bench.cpp', 'main.c')
bench_deps = [carom_internal_dep, benchmark_dep, check_dep]
bench_sources += files('resolve.c')
bench_sources += files('collide.c')
bench_sources += files('level.c')
bench_sources += files('convex.c')
bench_sources += files('mesh.c')
bench_sources += files('scenes.c')
bench_sources += files('tree.c')
bench_sources += files('queries.c')
bench_sources += files('joints.c')
bench_sources += files('snapshots.c')
bench_sources += files('sleep.c')
bench_deps += scenes_dep

benchmark(
  'carom',
  executable(
    'carom_bench',
    bench_sources,
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: bench_deps,
    build_by_default: false,
  ),
  timeout: 0,
)

subdir('peers')
subdir('race')
