test_sources += files('basis.c', 'lanes.c')
test_deps += check_dep
