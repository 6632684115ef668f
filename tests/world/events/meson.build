test_sources += files(
  'contacts.c',
  'edit_points.c',
  'editor.c',
  'impacts.c',
  'pair_filter.c',
  'reshaping.c',
  'sensors.c',
  'touches.c',
)
