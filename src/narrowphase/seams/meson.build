common_sources += files('seams.c', 'sides.c')
kernel_sources += files('hide.c')
