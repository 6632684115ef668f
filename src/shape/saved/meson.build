common_sources += files('check_mesh.c', 'mesh.c')
cold_sources += files('fields.c', 'hull.c', 'saved.c')
