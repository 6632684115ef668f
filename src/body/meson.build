common_sources += files('bodies.c', 'colliders.c', 'mass.c')
kernel_sources += files('integrator.c', 'spin.c')
common_sources += files('joint_layout.c', 'joints.c')
