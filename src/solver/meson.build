common_sources += files('schedule.c', 'solver.c', 'substep.c')
subdir('contacts')
subdir('impacts')
subdir('joints')
