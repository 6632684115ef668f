jansson_dep = dependency('jansson', version: '>= 2.11', required: get_option('gltf'))
nettle_dep = dependency('nettle', version: '>= 3.4', required: get_option('gltf')) # for base64
has_gltf = jansson_dep.found() and nettle_dep.found()
gltf_sources = files('absent.c')
if has_gltf
  gltf_sources = files(
    'accessor.c',
    'animation.c',
    'body.c',
    'buffer.c',
    'collider.c',
    'dialect.c',
    'file.c',
    'filter.c',
    'gltf.c',
    'joint.c',
    'mesh.c',
    'nodes.c',
    'play.c',
    'roles.c',
    'shape.c',
    'skin.c',
    'solid.c',
    'transform.c',
    'value.c',
    'visual.c',
  )
endif

gltf_dep = declare_dependency(
  link_with: static_library(
    'gltf',
    gltf_sources,
    c_args: strict_args + fuzzed_args,
    dependencies: [scenes_dep, jansson_dep, nettle_dep],
  ),
  dependencies: scenes_dep,
)
