project(
  'snugsheet',
  'c',
  'cpp',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  # gnu2x is Meson 1.0's name for C23.
  default_options: ['c_std=gnu2x', 'warning_level=2', 'optimization=3', 'debug=false'],
)

app_id = 'io.github.snugsheet.Snugsheet'
cc = meson.get_compiler('c')
least_versions = {'gcc': '>= 16', 'clang': '>= 22'}
if not cc.version().version_compare(least_versions.get(cc.get_id(), '>= 0'))
  error('Snugsheet needs GCC 16 or Clang 22. CC and CXX name another compiler.')
endif
i18n = import('i18n')

config = configuration_data()
config.set_quoted('SNUG_APP_ID', app_id)
config.set_quoted('SNUG_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('SNUG_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('SNUG_DATA_DIR', get_option('prefix') / get_option('datadir') / meson.project_name())
config.set_quoted('SNUG_SCHEMA_DIR', get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas')
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    # Fused multiply-add would make the output depend on the processor.
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

subdir('data')
subdir('po')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
