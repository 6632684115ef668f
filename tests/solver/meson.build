test_sources += files('bounces.c', 'colouring.c', 'continuous.c', 'friction.c', 'impacts.c', 'planar.c')
