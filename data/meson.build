install_man('man/snugsheet-cli.1')
install_data('completion/snugsheet-cli.bash', rename: 'snugsheet-cli',
             install_dir: get_option('datadir') / 'bash-completion' / 'completions')

if not get_option('gui')
  subdir_done()
endif

gnome = import('gnome')
datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

# An uninstalled window finds its schema through GSETTINGS_SCHEMA_DIR, which `meson devenv` sets.
schema = files(app_id + '.gschema.xml')
schema_dir = meson.current_build_dir()
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')

install_man('man/snugsheet.1')
install_subdir('example', install_dir: datadir / meson.project_name())
install_subdir('icons', install_dir: datadir)

devenv = environment({'SNUG_DATA_DIR': meson.current_source_dir()})
# Setting the variable for our icons would otherwise hide its default.
devenv.append('XDG_DATA_DIRS', meson.current_source_dir(), '/usr/local/share', '/usr/share')
meson.add_devenv(devenv)

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)
mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

if get_option('tests')
  validators = {
    'desktop-file': ['desktop-file-validate', [desktop_file]],
    'metainfo': ['appstreamcli', ['validate', '--no-net', '--explain', metainfo_file]],
    'mime-type': [files('check-mime-type'), [mime_file, files('example/example.snug')]],
    'schema': ['glib-compile-schemas', ['--strict', '--dry-run', meson.current_source_dir()]],
  }
  foreach name, command : validators
    test('data-' + name, find_program(command[0], required: false, disabler: true), args: command[1], suite: 'data')
  endforeach
endif
