test_sources += files('pairs.c', 'tree.c')
