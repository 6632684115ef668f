common_sources += files(
  'caches.c',
  'check_caches.c',
  'check_lasting.c',
  'check_pairs.c',
  'container.c',
  'lasting.c',
  'rebuild.c',
  'restore.c',
  'shapes.c',
  'snapshot_api.c',
)
