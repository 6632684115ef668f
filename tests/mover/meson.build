test_sources += files('api.c', 'bodies.c', 'ground.c', 'kit.c', 'steps.c', 'walls.c')
