kernel_sources += files('planar.c', 'planet.c')
