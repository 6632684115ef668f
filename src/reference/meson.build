# The textbook version of the engine, which only `carom check` and the tests use. They are no part of libcarom.
reference_sources = files(
  'basis.c',
  'collide.c',
  'contact.c',
  'convex.c',
  'impulse.c',
  'joint.c',
  'manifold.c',
  'motion.c',
  'query.c',
  'sliding.c',
  'solver.c',
  'step.c',
  'submerged.c',
  'transmission.c',
  'vehicle.c',
)

reference_dep = declare_dependency(
  link_with: static_library(
    'reference',
    reference_sources,
    c_args: strict_args,
    include_directories: private_include,
    build_by_default: false,
  ),
  include_directories: private_include,
  dependencies: math_dep,
)
