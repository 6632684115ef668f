common_sources += files(
  'body_api.c',
  'characters.c',
  'chunk.c',
  'collider_api.c',
  'create_many.c',
  'force_api.c',
  'move_to.c',
  'moved.c',
)
cold_sources += files('body_class.c', 'contact_api.c', 'heights.c', 'mass_api.c', 'space_api.c')
