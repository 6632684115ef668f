common_sources += files('immersions.c')
kernel_sources += files('forces.c', 'submerged.c')
