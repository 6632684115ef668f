common_sources += files('draw.c', 'events.c', 'lookup_api.c', 'report.c', 'step.c', 'world.c')
subdir('bodies')
subdir('joints')
subdir('queries')
