common_sources += files('islands.c')
common_sources += files('sleep.c', 'wake.c')
common_sources += files('cells.c', 'groups.c')
