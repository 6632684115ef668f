common_sources += files('persistent.c')
cold_sources += files(
  'caches.c',
  'check.c',
  'check_caches.c',
  'check_joints.c',
  'check_pairs.c',
  'check_persistent.c',
  'check_vehicles.c',
  'container.c',
  'own_shapes.c',
  'rebuild.c',
  'restore.c',
  'shapes.c',
  'snapshot_api.c',
  'upgrade.c',
)
