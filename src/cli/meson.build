cli = executable(
  'snugsheet-cli',
  files('arguments.c', 'cost-print.c', 'cost.c', 'export.c', 'help.c', 'import.c', 'main.c', 'print.c', 'report.c'),
  dependencies: core,
  install: true,
)
