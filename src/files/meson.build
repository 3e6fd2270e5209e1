core_sources += files('draft.c', 'lock.c', 'manifest.c', 'output.c', 'staging.c')
