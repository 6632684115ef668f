jansson_dep = dependency('jansson', version: '>= 2.11', required: get_option('gltf'))
gltf_sources = files('absent.c')
if jansson_dep.found()
  gltf_sources = files(
    'body.c',
    'collider.c',
    'file.c',
    'filter.c',
    'gltf.c',
    'nodes.c',
    'shape.c',
    'transform.c',
    'unsupported.c',
    'value.c',
  )
endif

gltf_dep = declare_dependency(
  link_with: static_library('gltf', gltf_sources, c_args: strict_args, dependencies: [scenes_dep, jansson_dep]),
  dependencies: scenes_dep,
)
