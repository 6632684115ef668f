common_sources += files('impacts.c', 'schedule.c', 'solver.c')
kernel_sources += files('contacts.c', 'prepare.c', 'strike.c')
