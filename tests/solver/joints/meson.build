test_sources += files('hindered.c', 'loads.c', 'stiffness.c')
