kernel_sources += files(
  'box_box.c',
  'capsule_box.c',
  'capsule_capsule.c',
  'sphere_box.c',
  'sphere_capsule.c',
  'sphere_sphere.c',
  'table.c',
)
