common_sources += files('motors.c', 'pose.c')
cold_sources += files('checks.c', 'create.c', 'plan.c')
