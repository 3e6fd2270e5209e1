# After changing a string, run build-aux/update-potfiles and `meson compile snugsheet-update-po`.
i18n.gettext(meson.project_name(), preset: 'glib', args: ['--add-location=file'])

locale_dir = meson.current_build_dir()
meson.add_devenv({'SNUG_LOCALE_DIR': locale_dir})
