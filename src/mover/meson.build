common_sources += files('act.c', 'arguments.c', 'move.c', 'mover_api.c', 'queries.c', 'slide.c', 'surroundings.c', 'walk.c')
