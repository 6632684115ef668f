test_sources += files('api.c', 'axes.c', 'hindered.c', 'kinds.c', 'kit.c', 'loads.c', 'stiffness.c')
