ui_sources += files(
  'font-atlas.c',
  'font-dialog.c',
  'font-files.c',
  'font-preview.c',
  'font-tool.c',
  'lettering.c',
)
