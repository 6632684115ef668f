command_sources = files('json.c', 'main.c', 'options.c', 'progress.c', 'summary.c')
install_man('carom.1')
