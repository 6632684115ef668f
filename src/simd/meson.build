common_sources += files('backend.c')
kernel_sources += files('trigonometry.c')
