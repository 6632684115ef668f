common_sources += files('broad_phase.c', 'mid_phase.c', 'pairs.c', 'prune.c',  'rebuild.c', 'seek.c', 'tree.c')
inner_kernel_sources += files('bounds.c', 'search_many.c')
