scene_sources = files('builtin.c', 'parts.c', 'scene.c')
scene_sources += files('billiards.c', 'car.c', 'elastic.c', 'hanging.c', 'harbour.c')
scene_sources += files('bridges.c', 'carts.c', 'furniture.c', 'town.c', 'wrecking.c')
scene_sources += files('piles.c', 'ragdolls.c', 'rally.c', 'stacks.c', 'terrain.c')

scenes_dep = declare_dependency(
  link_with: static_library(
    'scenes',
    scene_sources,
    c_args: strict_args,
    include_directories: tools_include,
    dependencies: carom_internal_dep,
  ),
  include_directories: tools_include,
  dependencies: carom_internal_dep,
)
