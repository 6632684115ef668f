common_sources += files('broad_phase.c', 'crowds.c', 'pairs.c', 'prune.c',  'rebuild.c', 'find_pairs.c', 'refit.c', 'tree.c')
kernel_sources += files('aabbs.c', 'find_parent.c', 'tree_query.c')
subdir('mid_phase')
