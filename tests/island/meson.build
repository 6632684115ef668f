test_sources += files('sleep.c', 'struck.c', 'waking.c')
