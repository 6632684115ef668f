test_sources += files('kit.c', 'lasting.c', 'memory.c', 'refusals.c', 'repeat.c', 'shapes.c')
test_deps += rollback_dep
