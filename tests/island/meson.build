test_sources += files('requests.c', 'sleep.c', 'struck.c', 'waking.c')
