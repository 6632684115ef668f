common_sources += files('hull.c', 'merge.c', 'wrap.c')
