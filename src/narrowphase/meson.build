subdir('pairs')
common_sources += files('collide.c')
common_sources += files('narrow_phase.c')
kernel_sources += files('detect.c', 'encounter.c', 'sweep.c')
