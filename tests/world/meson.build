test_sources += files('api.c', 'bad_input.c', 'changes.c', 'kit.c', 'memory.c', 'properties.c')
test_sources += files('draw.c')
test_sources += files('diary.c', 'safety.c')
test_sources += files('bulk.c', 'move_to.c')
