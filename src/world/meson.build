common_sources += files('body_api.c', 'collider_api.c', 'force_api.c', 'mass_api.c', 'report.c', 'step.c', 'world.c')
subdir('joints')
common_sources += files('query_api.c')
common_sources += files('draw.c')
