test_sources += files('check.c')
test_deps += check_dep
