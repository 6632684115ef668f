common_sources += files('contact_solver.c', 'impacts.c')
kernel_sources += files('contacts.c', 'prepare.c', 'strike.c')
