core_sources += files(
  'history.c',
  'path-pattern.c',
  'project-edit.c',
  'project-load.c',
  'project-save.c',
  'project-sources.c',
  'project.c',
  'rules.c',
  'setting-types.c',
  'settings.c',
  'values.c',
)
