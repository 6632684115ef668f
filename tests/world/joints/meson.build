test_sources += files('api.c', 'axes.c', 'kinds.c')
