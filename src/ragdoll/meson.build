cold_sources += files('checks.c', 'create.c', 'motors.c', 'plan.c', 'pose.c')
