# carom-gltf, an optional library of its own on top of the public API.
# A subproject builds it only when its parent asks, so that Carom brings no dependency with it.
has_gltf = false
carom_gltf_dep = declare_dependency()
if meson.is_subproject() and not get_option('subproject_gltf')
  subdir_done()
endif
jansson_dep = dependency('jansson', version: '>= 2.11', required: get_option('gltf'))
nettle_dep = dependency('nettle', version: '>= 3.4', required: get_option('gltf')) # for base64
has_gltf = jansson_dep.found() and nettle_dep.found()
if not has_gltf
  subdir_done()
endif

gltf_sources = files(
  'accessor.c',
  'animation.c',
  'api.c',
  'blender_joints.c',
  'blender_shapes.c',
  'body.c',
  'buffer.c',
  'collider.c',
  'dialect.c',
  'file.c',
  'filter.c',
  'godot.c',
  'joint.c',
  'load.c',
  'log.c',
  'mass.c',
  'mesh.c',
  'nodes.c',
  'play.c',
  'requirements.c',
  'roles.c',
  'shape.c',
  'sheet.c',
  'skin.c',
  'solid.c',
  'transform.c',
  'value.c',
)
gltf_settings = {
  'include_directories': private_include,
  'dependencies': [jansson_dep, nettle_dep, math_dep],
  'override_options': own_options,
  'gnu_symbol_visibility': 'hidden',
}
carom_gltf_static = static_library(
  'carom-gltf',
  gltf_sources,
  c_args: strict_args + fuzzed_args,
  pic: true,
  install: installs_static,
  kwargs: gltf_settings,
)
if has_shared
  carom_gltf_shared = shared_library(
    'carom-gltf',
    gltf_sources,
    c_args: strict_args + (host_machine.system() in ['windows', 'cygwin'] ? ['-DCAROM_BUILDING_SHARED'] : []),
    link_with: carom_shared,
    version: '.'.join([soversion, version_numbers[1], version_numbers[2]]),
    soversion: soversion,
    install: true,
    install_rpath: host_machine.system() == 'darwin' ? '@loader_path' : '$ORIGIN', # libcarom is beside it
    kwargs: gltf_settings,
  )
endif

carom_gltf_dep = declare_dependency(link_with: carom_gltf_static, dependencies: [carom_dep, jansson_dep, nettle_dep])
meson.override_dependency('carom-gltf', carom_gltf_dep)
