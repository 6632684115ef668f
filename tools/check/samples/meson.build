check_sources += files('query_scene.c', 'random_convex.c', 'random_pairs.c', 'resolve_samples.c', 'small_world.c')
