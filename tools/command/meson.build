command_sources = files('json.c', 'main.c', 'options.c', 'progress.c', 'summary.c')
