common_sources += files('bodies.c', 'colliders.c', 'mass.c')
kernel_sources += files('integrator.c', 'spin.c')
