common_sources += files('islands.c')
