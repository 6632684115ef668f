common_sources += files('impacts.c', 'joint_impacts.c', 'schedule.c', 'solver.c')
kernel_sources += files('contacts.c', 'prepare.c', 'strike.c')
kernel_sources += files('joints/axes.c', 'joints/prepare.c', 'joints/solve.c')
common_sources += files('impact_log.c')
