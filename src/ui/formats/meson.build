ui_sources += files('format-row.c', 'formats-view.c')
