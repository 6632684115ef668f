common_sources += files('ground.c')
cold_sources += files('hits.c', 'input_api.c', 'vehicle_api.c')
