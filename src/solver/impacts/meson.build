common_sources += files('impacts.c', 'joint_impacts.c', 'log.c', 'struck.c', 'swept.c')
kernel_sources += files('strike.c')
