kernel_sources += files(
  'box_triangle.c',
  'capsule_triangle.c',
  'convex_mesh.c',
  'merge_clusters.c',
  'mesh_mesh.c',
  'neighbours.c',
  'read.c',
  'sphere_triangle.c',
)
common_sources += files('clusters.c')
