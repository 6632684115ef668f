common_sources += files('frame.c', 'hits.c')
kernel_sources += files('bundle.c', 'descend.c', 'mesh_leaf.c', 'probe.c', 'probe_mesh.c', 'ray_mesh.c', 'rays.c', 'separation.c', 'sweep_box.c', 'wheel_cast.c', 'wheel_hits.c')
