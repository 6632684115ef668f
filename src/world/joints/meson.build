common_sources += files(
  'axis_api.c',
  'ball.c',
  'distance.c',
  'general.c',
  'hinge.c',
  'joint_api.c',
  'slider.c',
  'weld.c',
)
