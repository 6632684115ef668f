# What the tests and the fuzzers of snapshots and saved shapes share.
rollback_dep = declare_dependency(
  link_with: static_library(
    'rollback',
    'busy.c',
    'forge.c',
    'sample_shapes.c',
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: carom_internal_dep,
    build_by_default: false,
  ),
  include_directories: tools_include,
  dependencies: carom_internal_dep,
)
