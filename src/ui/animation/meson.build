ui_sources += files(
  'animation-view.c',
)
