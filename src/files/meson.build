core_sources += files('manifest.c', 'output.c', 'staging.c')
