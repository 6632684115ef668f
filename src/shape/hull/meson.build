common_sources += files('hull.c', 'merge_faces.c', 'quickhull.c')
