ui_deps = [
  core,
  cc.find_library('m', required: false),
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  declare_dependency(
    compile_args: [
      '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
      '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
      '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
      '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    ],
  ),
]

ui_sources = files(
  'application.c',
  'inspector/editor-options.c',
  'inspector/editors.c',
  'inspector/inspector.c',
  'inspector/selection-page.c',
  'inspector/setting-list.c',
  'inspector/setting-row.c',
  'inspector/subject.c',
  'overview/atlas-row.c',
  'overview/overview.c',
  'overview/problem-row.c',
  'session/job.c',
  'session/picture.c',
  'session/plans.c',
  'session/preview.c',
  'session/session-atlases.c',
  'session/session-edits.c',
  'session/session-fixes.c',
  'session/session-measure.c',
  'session/session-preview.c',
  'session/session-queue.c',
  'session/session-selection.c',
  'session/session-sources.c',
  'session/session-survey.c',
  'session/session.c',
  'session/subfolder-atlas.c',
  'session/summary.c',
  'session/survey.c',
  'session/tree.c',
  'sidebar/atlas-list.c',
  'sidebar/commands.c',
  'sidebar/sidebar.c',
  'sidebar/sprite-model.c',
  'sidebar/sprite-row.c',
  'views/atlas-view.c',
  'views/canvas-draw.c',
  'views/canvas.c',
  'views/close-ups.c',
  'views/kept-card.c',
  'views/views.c',
  'widgets/context-menu.c',
  'widgets/dialogs.c',
  'widgets/first-fit.c',
  'widgets/panel.c',
  'widgets/rows.c',
  'widgets/sprite-menu.c',
  'widgets/thumbnail.c',
  'widgets/toolkit-faults.c',
  'widgets/viewport-controls.c',
  'widgets/viewport-gestures.c',
  'widgets/viewport.c',
  'widgets/widgets.c',
)
subdir('animation')
subdir('formats')
subdir('scene')
subdir('sprite')
subdir('window')

ui_resources = gnome.compile_resources(
  'resources',
  'snugsheet.gresource.xml',
  source_dir: ['.', meson.project_source_root() / 'data'],
  c_name: 'snug',
)

# Linked whole, because nothing refers to the resources by name.
ui = declare_dependency(
  link_whole: static_library('snugui', ui_sources, ui_resources, dependencies: ui_deps),
  dependencies: ui_deps,
)

window = executable('snugsheet', 'main.c', dependencies: ui, install: true)
