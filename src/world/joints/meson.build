common_sources += files('axis_api.c', 'joint_api.c', 'measure_api.c', 'pose_motor.c', 'winding.c')
cold_sources += files(
  'ball.c',
  'distance.c',
  'gear.c',
  'general.c',
  'hinge.c',
  'pulley.c',
  'rack.c',
  'slider.c',
  'weld.c',
)
