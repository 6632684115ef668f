common_sources += files('arguments.c', 'explosion.c', 'shape_api.c', 'world_api.c')
