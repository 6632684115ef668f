# What the snapshots' tests and their fuzzer share.
rollback_dep = declare_dependency(
  link_with: static_library(
    'rollback',
    'busy.c',
    'forge.c',
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: carom_internal_dep,
    build_by_default: false,
  ),
  include_directories: tools_include,
  dependencies: carom_internal_dep,
)
