test_sources += files('convex_world.c', 'hull.c', 'kinds.c')
test_sources += files('tessellate.c')
