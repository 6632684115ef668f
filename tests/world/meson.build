test_sources += files(
  'api.c',
  'bad_input.c',
  'bulk.c',
  'changes.c',
  'draw.c',
  'lookup.c',
  'memory.c',
  'move_to.c',
  'properties.c',
  'random_calls.c',
  'safety.c',
  'settings.c',
  'space.c',
  'threads.c',
)
subdir('events')
subdir('joints')
