tools_include = include_directories('.')
subdir('scenes')
subdir('rollback')
subdir('import')
subdir('render')
subdir('export')
subdir('window')
subdir('view')
subdir('demos')
subdir('check')
subdir('command')

carom_command = executable(
  'carom',
  command_sources,
  c_args: strict_args,
  dependencies: [check_dep, export_dep, import_dep, view_dep],
  install: true,
)

if get_option('fuzzers')
  subdir('fuzz')
endif
