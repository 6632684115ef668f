test_sources += files('check.c')
test_deps += check_dep

test_sources += files('command.c', 'export_files.c', 'scenes.c', 'support.c')
if has_gltf
  test_sources += files('command_json.c', 'export_glb.c')
  subdir('gltf')
endif
test_sources += files('render.c')
if png_dep.found() and gif_dep.found()
  test_sources += files('pictures.c')
endif
if has_window
  test_sources += files('history.c')
  test_deps += view_dep
endif
test_deps += [render_dep, png_dep, gif_dep]
test_deps += [check_scenes_dep, export_dep, gltf_dep, jansson_dep]
test_deps += declare_dependency(
  compile_args: [
    '-DCAROM_COMMAND="@0@"'.format(carom_command.full_path()),
    '-DCAROM_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  ],
)
