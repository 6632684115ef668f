render_dep = declare_dependency(
  link_with: static_library(
    'render',
    files('camera.c', 'draw_list.c', 'follow.c', 'framing.c', 'grid.c', 'joint_strokes.c', 'models.c', 'raster.c', 'render.c'),
    files('water.c'),
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: carom_internal_dep,
  ),
  include_directories: tools_include,
  dependencies: carom_dep,
)
