common_sources += files(
  'build.c',
  'bvh.c',
  'height_field.c',
  'height_patch.c',
  'internal_edges.c',
  'mass.c',
  'mesh.c',
  'sweep.c',
  'topology.c',
)
kernel_sources += files('overlap.c', 'wide_mesh.c')
