test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'SNUG_CLI': cli.full_path(),
})

# The distribution's own, which has Pillow and NumPy.
python = find_program('/usr/bin/python3', 'python3')

# No two runs of the monkey are alike, so it runs only when it is asked for.
add_test_setup('usual', exclude_suites: 'monkey', is_default: true)

# Each folder adds its GLib test programs, as 'suite-name': sources, and declares any other test itself.
unit_tests = {}
subdir('runtime')
subdir('base')
subdir('files')
subdir('image')
subdir('pack')
subdir('texture')
subdir('sheet')
subdir('project')
subdir('atlas')
subdir('import')
subdir('cli')
subdir('engines')
subdir('fuzz')
subdir('stress')
if get_option('gui')
  subdir('ui')
endif
subdir('bench')

foreach name, sources : unit_tests
  test(
    name,
    executable('test-' + name, sources, dependencies: core, override_options: ['optimization=1']),
    env: test_env,
    protocol: 'tap',
    suite: name.split('-')[0],
    timeout: 600,
  )
endforeach
