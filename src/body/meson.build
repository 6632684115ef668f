common_sources += files('bodies.c', 'colliders.c', 'fluids.c', 'joint_layout.c', 'joints.c', 'mass.c', 'vehicles.c')
cold_sources += files('vehicle_checks.c')
kernel_sources += files('integrator.c', 'free_rotation.c')
