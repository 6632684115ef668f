test_sources += files('columns.c', 'contacts.c', 'discs.c', 'list.c', 'list_input.c')
test_deps += check_dep
