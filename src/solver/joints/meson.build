kernel_sources += files('axes.c', 'prepare.c', 'solve.c')
