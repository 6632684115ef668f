test_sources += files('bad_input.c', 'changes.c', 'filters.c', 'oracle.c', 'probes.c', 'rays.c')
