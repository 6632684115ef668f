test_sources += files('check.c', 'command.c', 'export_files.c', 'render.c', 'scenes.c', 'support.c')
test_deps += [check_dep, export_dep, import_dep, render_dep, jansson_dep, nettle_dep, png_dep, gif_dep]
if has_gltf
  test_sources += files('command_json.c', 'export_glb.c')
  subdir('gltf')
endif
if png_dep.found() and gif_dep.found()
  test_sources += files('pictures.c')
endif
if has_window
  test_sources += files('history.c')
  test_deps += view_dep
endif
test_deps += declare_dependency(
  compile_args: [
    '-DCAROM_COMMAND="@0@"'.format(carom_command.full_path()),
    '-DCAROM_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  ],
)
