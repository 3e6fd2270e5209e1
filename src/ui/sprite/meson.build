ui_sources += files(
  'controls.c',
  'cut-tool.c',
  'cutouts.c',
  'easel.c',
  'handles.c',
  'marks.c',
  'originals.c',
  'pivot-tool.c',
  'slice-survey.c',
  'slice-tool.c',
  'sprite-view.c',
  'stretcher.c',
  'tool.c',
  'uncut.c',
)
subdir('font')
