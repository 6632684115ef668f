test_sources += files('bounces.c', 'colouring.c', 'continuous.c', 'friction.c', 'games.c', 'impacts.c', 'planar.c', 'wedged.c', 'rocking.c')
