test_sources += files('backend.c', 'error.c', 'memory.c', 'sized.c')
test_deps += dependency('threads')
