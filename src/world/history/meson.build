common_sources += files('changed_rows.c', 'frame_api.c', 'history.c', 'journal.c')
