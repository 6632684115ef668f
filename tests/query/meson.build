test_sources += files(
  'bad_input.c',
  'changes.c',
  'closed_forms.c',
  'collide_shape.c',
  'filters.c',
  'hit_data.c',
  'oracle.c',
  'probes.c',
  'rays.c',
  'targets.c',
)
