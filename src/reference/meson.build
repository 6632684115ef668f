# The textbook formulas, which only `carom check` and the tests use. They are no part of libcarom.
reference_sources = []
reference_sources += files('basis.c', 'impulse.c')
reference_sources += files('collide.c')
reference_sources += files('convex.c')
reference_sources += files('motion.c', 'sliding.c')
reference_sources += files('query.c')
reference_sources += files('joint.c')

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
