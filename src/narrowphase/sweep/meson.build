kernel_sources += files('companions.c', 'encounter.c', 'sweep.c')
