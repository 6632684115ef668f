common_sources += files('ground.c', 'input_api.c')
cold_sources += files('vehicle_api.c')
