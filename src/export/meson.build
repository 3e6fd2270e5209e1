core_sources += files('deliver.c', 'describe.c', 'export.c', 'report.c', 'variants.c')
