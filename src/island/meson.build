common_sources += files('islands.c')
common_sources += files('sleep.c', 'wake.c')
