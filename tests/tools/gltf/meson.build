test_sources += files(
  'animation.c',
  'errors.c',
  'geometry.c',
  'joints.c',
  'omi.c',
  'public.c',
  'reading.c',
  'triggers.c',
)
