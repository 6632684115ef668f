cold_sources += files('check_mesh.c', 'fields.c', 'hull.c', 'mesh.c', 'saved.c')
