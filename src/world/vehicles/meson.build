common_sources += files('ground.c')
cold_sources += files('input_api.c', 'vehicle_api.c')
