cli = executable(
  'snugsheet-cli',
  files(
    'arguments.c',
    'cost-print.c',
    'cost.c',
    'depfile.c',
    'export.c',
    'help.c',
    'import.c',
    'main.c',
    'print.c',
    'report.c',
    'watch.c',
  ),
  dependencies: core,
  install: true,
)
