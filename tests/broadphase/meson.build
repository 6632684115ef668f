test_sources += files('mid_phase.c', 'pairs.c', 'tree.c')
