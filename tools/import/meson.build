import_dep = declare_dependency(
  link_with: static_library(
    'import',
    has_gltf ? files('scene.c', 'visual.c') : files('absent.c'),
    c_args: strict_args + fuzzed_args,
    dependencies: [scenes_dep, carom_gltf_dep, jansson_dep],
  ),
  dependencies: [scenes_dep, carom_gltf_dep],
)
