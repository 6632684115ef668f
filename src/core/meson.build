common_sources += files('checksum.c', 'clock.c', 'columns.c', 'error.c', 'float_mode.c', 'ids.c', 'memory.c', 'sized.c')
