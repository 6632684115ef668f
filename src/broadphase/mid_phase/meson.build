common_sources += files('lists.c', 'mid_phase.c')
kernel_sources += files('cull.c', 'paths.c')
