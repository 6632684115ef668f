common_sources += files('error.c', 'float_mode.c', 'memory.c', 'sized.c')
