test_sources += files('editor.c', 'impacts.c', 'sensors.c', 'touches.c')
