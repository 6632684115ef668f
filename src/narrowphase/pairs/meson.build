kernel_sources += files(
  'batch.c',
  'box_box.c',
  'capsule_box.c',
  'capsule_capsule.c',
  'sphere_box.c',
  'sphere_capsule.c',
  'sphere_sphere.c',
  'sphere_tapered.c',
  'table.c',
)
