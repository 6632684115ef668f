test_sources += files('formats.c', 'frame_calls.c', 'frames.c', 'joint_sample.c', 'kit.c', 'persistent.c', 'memory.c', 'refusals.c', 'repeat.c', 'roles.c', 'shapes.c')
test_deps += rollback_dep
