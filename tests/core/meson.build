test_sources += files('backend.c', 'error.c', 'memory.c', 'pose.c', 'sized.c', 'version.c')
test_deps += dependency('threads')
