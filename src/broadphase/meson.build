common_sources += files('broad_phase.c', 'pairs.c', 'rebuild.c', 'tree.c')
kernel_sources += files('bounds.c')
