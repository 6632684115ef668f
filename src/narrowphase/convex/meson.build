kernel_sources += files('clip.c', 'convex.c', 'feature.c', 'search.c', 'solid.c', 'survey.c')
# The seam finder is built once, and borrows the support function at one lane.
if 'scalar' not in backends
  common_sources += files('solid.c')
endif
