ui_sources += files('cast.c', 'scene-view.c', 'scene.c')
