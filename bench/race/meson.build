race_sources = files('carom.cpp', 'errors.cpp', 'layout.cpp', 'library.c', 'main.cpp', 'race.cpp')

carom_race = executable(
  'carom_race',
  race_sources,
  c_args: strict_args,
  cpp_args: ['-Wconversion', '-Wshadow'],
  dependencies: [benchmark_dep, scenes_dep, peer_deps],
  override_options: ['cpp_std=c++17'],
  build_by_default: false,
)

foreach name : ['crowd', 'cars']
  executable(
    'carom_' + name,
    files('carom.cpp', name + '.cpp', 'layout.cpp', 'library.c'),
    c_args: strict_args,
    cpp_args: ['-Wconversion', '-Wshadow'],
    dependencies: [scenes_dep, peer_deps],
    override_options: ['cpp_std=c++17'],
    build_by_default: false,
  )
endforeach
