common_sources += files('shape.c', 'tensor.c')
common_sources += files(
  'height_field.c',
  'material.c',
  'mesh.c',
  'mesh_build.c',
  'mesh_mass.c',
  'mesh_neighbours.c',
  'mesh_topology.c',
  'mesh_tree.c',
)
common_sources += files('hull.c', 'hull_merge.c', 'hull_wrap.c', 'info.c', 'scaled.c', 'tapered.c')
common_sources += files('mesh_regions.c')
kernel_sources += files('mesh_search.c')
common_sources += files('tessellate.c')
