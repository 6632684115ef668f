kernel_sources += files('bundles.c', 'guards.c', 'swept_pair.c', 'sweep.c')
