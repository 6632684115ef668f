kernel_sources += files('approach.c', 'large_sphere.c', 'patch.c', 'planar.c', 'warm_start.c')
