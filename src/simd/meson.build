common_sources += files('backend.c')
