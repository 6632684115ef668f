scenes_dep = declare_dependency(
  link_with: static_library(
    'scenes',
    files('billiards.c', 'builtin.c', 'elastic.c', 'parts.c', 'piles.c', 'scene.c', 'stacks.c'),
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: carom_internal_dep,
  ),
  include_directories: tools_include,
  dependencies: carom_internal_dep,
)
