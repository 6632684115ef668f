tools_include = include_directories('.')
subdir('scenes')
subdir('rollback')
subdir('gltf')
subdir('render')
subdir('export')
subdir('window')
subdir('view')
subdir('demos')
subdir('check')
subdir('command')

check_scenes_dep = declare_dependency(
  link_with: static_library('check_scenes', 'check/check_scenes.c', c_args: strict_args, dependencies: scenes_dep),
  dependencies: scenes_dep,
)

carom_command = executable(
  'carom',
  command_sources,
  c_args: strict_args,
  dependencies: [check_dep, check_scenes_dep, export_dep, gltf_dep, view_dep],
  install: true,
)

if get_option('fuzzers')
  subdir('fuzz')
endif
