kernel_sources += files('approach.c', 'far_plane.c', 'large_sphere.c', 'patch.c', 'planar.c', 'warm_start.c')
