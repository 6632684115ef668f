common_sources += files('bodies.c', 'colliders.c', 'joints.c', 'mass.c', 'vehicles.c')
cold_sources += files('fluids.c', 'joint_layout.c', 'vehicle_checks.c')
kernel_sources += files('integrator.c', 'free_rotation.c', 'trajectory.c', 'wide_collider.c')
