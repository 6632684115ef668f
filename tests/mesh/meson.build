test_sources += files('builder.c', 'contacts.c', 'ground.c', 'moving.c', 'seams.c')
