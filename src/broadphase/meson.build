common_sources += files('broad_phase.c', 'pairs.c', 'rebuild.c', 'tree.c')
kernel_sources += files('bounds.c')
common_sources += files('mid_phase.c')
common_sources += files('seek.c')
