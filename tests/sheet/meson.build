sheet_support = files('support.c')

unit_tests += {
  'sheet-emitter': [files('test-emitter.c'), sheet_support],
  'sheet-read': [files('test-read.c'), sheet_support],
  'sheet-round-trip': [files('test-round-trip.c'), sheet_support],
  'sheet-template': [files('test-template.c'), sheet_support],
  'sheet-write': [files('test-write.c'), sheet_support],
}

sheet_tool = executable('sheet-tool', 'sheet-tool.c', sheet_support, dependencies: core)
test(
  'sheet-other-parsers',
  python,
  args: [files('other_parsers.py'), sheet_tool, cc.cmd_array()],
  env: test_env,
  protocol: 'tap',
  suite: 'sheet',
)
