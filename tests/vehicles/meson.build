test_sources += files('api.c', 'callbacks.c', 'drivetrain.c', 'ground.c', 'handling.c', 'kinds.c', 'kit.c', 'saving.c', 'sleeping.c')
