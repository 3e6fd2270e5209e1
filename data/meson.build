datadir = get_option('datadir')

if not get_option('gui')
  subdir_done()
endif

gnome = import('gnome')

# An uninstalled window finds its schema through GSETTINGS_SCHEMA_DIR, which `meson devenv` sets.
schema = files(app_id + '.gschema.xml')
schema_dir = meson.current_build_dir()
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)
