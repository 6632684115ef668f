kernel_sources += files('swept_pair.c', 'sweep.c')
