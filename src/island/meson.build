common_sources += files('cells.c', 'groups.c', 'islands.c', 'sleep.c', 'wake.c')
