ui_sources += files(
  'problem-list.c',
  'recent.c',
  'status-bar.c',
  'welcome.c',
  'window-actions.c',
  'window-drop.c',
  'window-export.c',
  'window-files.c',
  'window.c',
)
