kernel_sources += files('clip.c', 'convex.c', 'extent.c', 'feature.c', 'gjk.c', 'hulls.c', 'support.c', 'epa.c')
# The seam finder is built once, and borrows the support function at one lane.
if 'scalar' not in backends
  cold_sources += files('hulls.c', 'support.c')
endif
