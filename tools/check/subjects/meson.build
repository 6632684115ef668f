check_sources += files(
  'basis.c',
  'collide.c',
  'convex.c',
  'flight.c',
  'joints.c',
  'lanes.c',
  'meetings.c',
  'mesh.c',
  'queries.c',
  'resolve.c',
  'soft_contacts.c',
)
