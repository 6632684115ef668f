common_sources += files('checks.c', 'motors.c', 'pose.c')
cold_sources += files('create.c', 'plan.c')
