ui_sources += files(
  'controls.c',
  'cut-tool.c',
  'cutouts.c',
  'easel.c',
  'handles.c',
  'originals.c',
  'pivot-tool.c',
  'slice-survey.c',
  'slice-tool.c',
  'sprite-view.c',
  'stretcher.c',
  'tool.c',
  'uncut.c',
)
ui_sources += gnome.compile_resources('tools', 'tools.gresource.xml', c_name: 'snug_tools')
subdir('font')
