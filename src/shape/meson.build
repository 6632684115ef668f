common_sources += files('shape.c')
