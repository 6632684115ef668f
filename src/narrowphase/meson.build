subdir('pairs')
common_sources += files('collide.c')
