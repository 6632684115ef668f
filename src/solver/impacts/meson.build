common_sources += files(
  'impacts.c',
  'joint_impacts.c',
  'log.c',
  'pinches.c',
  'rounds.c',
  'screen.c',
  'settle.c',
  'struck.c',
  'swept.c',
)
kernel_sources += files('apply.c', 'apply_jointed.c', 'law.c', 'simultaneous.c')
