ui_sources += files('scene-view.c')
