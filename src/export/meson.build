core_sources += files(
  'deliver.c',
  'describe.c',
  'egret-groups.c',
  'egret-list.c',
  'egret-retire.c',
  'egret-skin.c',
  'egret.c',
  'export.c',
  'json-list.c',
  'leftovers.c',
  'report.c',
  'variants.c',
)
