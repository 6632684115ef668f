common_sources += files('bodies.c', 'move.c', 'mover_api.c', 'sense.c', 'slide.c', 'walk.c')
