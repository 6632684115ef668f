common_sources += files('column_calls.c', 'columns.c', 'list.c', 'list_input.c', 'queue.c')
kernel_sources += files('column_kernels.c')
