ui_sources += files('sprite-view.c')
