test_sources += files('backend.c', 'columns.c', 'counting_sort.c', 'error.c', 'float_modes.c', 'memory.c', 'pose.c', 'sized.c', 'version.c')
test_deps += [dependency('threads'), tour_dep]
