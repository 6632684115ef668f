test_sources += files('falling.c', 'struck.c', 'waking.c')
