common_sources += files('constraint_graph.c', 'jams.c', 'solver.c', 'substep.c')
subdir('contacts')
subdir('impacts')
subdir('joints')
