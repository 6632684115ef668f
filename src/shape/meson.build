common_sources += files('info.c', 'material.c', 'scaled.c', 'shape.c', 'silhouette.c', 'tapered.c', 'tensor.c', 'tessellate.c')
subdir('hull')
subdir('mesh')
subdir('saved')
