common_sources += files('arguments.c', 'shape_api.c', 'world_api.c')
cold_sources += files('collide_shape.c', 'explosion.c')
