common_sources += files('shape.c', 'tensor.c')
