common_sources += files('draw.c', 'events.c', 'query_api.c', 'report.c', 'step.c', 'world.c')
subdir('bodies')
subdir('joints')
common_sources += files('lookup_api.c')
