test_sources += files('kit.c', 'repeat.c')
test_deps += rollback_dep
