test_sources += files('api.c', 'blows.c', 'bodies.c', 'clutter.c', 'crowd.c', 'ground.c', 'kit.c', 'many.c', 'presence.c')
test_sources += files('saving.c', 'steps.c', 'vehicles.c', 'walls.c')
