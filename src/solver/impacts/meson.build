common_sources += files('impacts.c', 'joint_impacts.c', 'log.c', 'rounds.c', 'struck.c', 'swept.c')
kernel_sources += files('law.c', 'simultaneous.c', 'strike.c', 'strike_jointed.c')
