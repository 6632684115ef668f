common_sources += files('check_caches.c', 'check_pairs.c', 'check_persistent.c', 'persistent.c', 'restore.c', 'shapes.c')
cold_sources += files(
  'caches.c',
  'check.c',
  'check_joints.c',
  'check_vehicles.c',
  'container.c',
  'own_shapes.c',
  'rebuild.c',
  'snapshot_api.c',
  'upgrade.c',
)
