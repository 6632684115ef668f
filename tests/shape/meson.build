test_sources += files('convex_world.c', 'hull.c', 'kinds.c', 'mesh.c', 'saved.c', 'tessellate.c')
