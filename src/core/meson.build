common_sources += files('checksum.c', 'clock.c', 'columns.c', 'crew.c', 'error.c', 'float_mode.c', 'ids.c', 'memory.c', 'pool.c', 'sized.c')
