check_sources = files('check.c', 'subjects.c')
check_sources += files('basis.c', 'lanes.c', 'resolve.c', 'resolve_samples.c')
check_sources += files('check_collide.c', 'random_pairs.c')
check_sources += files('check_convex.c', 'random_convex.c')
check_sources += files('check_mesh.c')
check_sources += files('flight.c', 'meetings.c', 'small_world.c', 'soft_contacts.c')
check_sources += files('queries.c', 'query_scene.c')
check_sources += files('check_joints.c')

# Compiled once a backend, like the library's kernels, to reach wide code that libcarom has no call for.
check_kernel_sources = files('lane_probes.c')
check_kernel_sources += files('convex_probe.c')

check_objects = []
foreach backend, backend_args : backends
  check_objects += static_library(
    'check_' + backend,
    check_kernel_sources,
    c_args: strict_args + backend_args,
    include_directories: [private_include, tools_include],
    dependencies: simde_dep,
  ).extract_all_objects(recursive: false)
endforeach

check_dep = declare_dependency(
  link_with: static_library(
    'check',
    check_sources,
    objects: check_objects,
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: [carom_internal_dep, reference_dep],
  ),
  include_directories: tools_include,
  dependencies: [carom_internal_dep, reference_dep],
)
