core_sources += files(
  'cocos.c',
  'creator.c',
  'egret.c',
  'loaders.c',
  'plist.c',
  'sheet.c',
  'spelling.c',
  'target.c',
  'write.c',
)
