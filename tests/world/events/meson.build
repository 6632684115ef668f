test_sources += files('contacts.c', 'editor.c', 'impacts.c', 'sensors.c', 'touches.c')
