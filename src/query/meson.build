common_sources += files('hits.c')
kernel_sources += files('gauge.c', 'probe.c', 'ray_mesh.c', 'rays.c')
