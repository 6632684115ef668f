common_sources += files('schedule.c', 'systems.c')
kernel_sources += files(
  'added_mass.c',
  'axes.c',
  'axis_locks.c',
  'band.c',
  'drift.c',
  'laws.c',
  'links.c',
  'measure.c',
  'prepare.c',
  'store.c',
  'strips.c',
  'substep.c',
  'sweep.c',
  'transmissions.c',
  'tree.c',
)
