ui_sources += files(
  'animation-view.c',
  'clip-bar.c',
  'clip-edits.c',
  'filmstrip.c',
  'parts.c',
  'player.c',
  'reel.c',
  'step-bar.c',
)
