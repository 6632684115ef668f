common_sources += files(
  'body_api.c',
  'body_class.c',
  'characters.c',
  'chunk.c',
  'collider_api.c',
  'contact_api.c',
  'create_many.c',
  'force_api.c',
  'mass_api.c',
  'move_to.c',
  'moved.c',
)
common_sources += files('space_api.c')
