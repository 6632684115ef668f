test_sources += files(
  'clusters.c',
  'collide.c',
  'mesh_contacts.c',
  'mesh_cull.c',
  'mesh_on_mesh.c',
  'moving_meshes.c',
  'pair_boxes.c',
  'pair_hulls.c',
  'pair_properties.c',
  'pair_round_shapes.c',
  'seams.c',
)
