kernel_sources += files('clip.c', 'convex.c', 'feature.c', 'search.c', 'solid.c', 'survey.c')
