test_sources += files('flight.c', 'forces.c', 'mass.c')
