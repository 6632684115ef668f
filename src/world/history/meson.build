common_sources += files('changed_rows.c', 'history.c', 'journal.c')
cold_sources += files('frame_api.c')
