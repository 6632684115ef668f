# The textbook formulas, which only `carom check` and the tests use. They are no part of libcarom.
reference_sources = files(
  'basis.c',
  'collide.c',
  'convex.c',
  'impulse.c',
  'joint.c',
  'motion.c',
  'query.c',
  'sliding.c',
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
