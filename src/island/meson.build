common_sources += files('cells.c', 'groups.c', 'islands.c', 'mechanisms.c', 'rest.c', 'sleep.c', 'stiffness.c', 'wake.c')
