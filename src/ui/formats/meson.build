ui_sources += files(
  'comparison.c',
  'format-details.c',
  'format-row.c',
  'format-table.c',
  'formats-view.c',
  'gauge.c',
  'loupe-controls.c',
  'loupe-draw.c',
  'loupe.c',
  'recommender.c',
  'trials-steps.c',
  'trials.c',
)
