# The distribution's own Python is the one that has PyGObject.
window_python = import('python').find_installation(
  find_program('/usr/bin/python3', 'python3').full_path(),
  modules: ['gi', 'PIL'],
  required: false,
  disabler: true,
)

test(
  'ui-session',
  executable('test-ui-session', 'test-session.c', dependencies: ui, override_options: ['optimization=1']),
  env: test_env,
  protocol: 'tap',
  suite: 'ui',
  timeout: 600,
)

# Each folder adds 'folder/name' for its test-name.py.
window_tests = ['atlases', 'controls', 'day-a', 'files', 'main-job']
subdir('artist')
subdir('monkey')
subdir('views')

foreach path : window_tests
  name = path.split('/')[-1]
  test(
    'ui-' + name,
    window_python,
    args: files(import('fs').parent(path) / 'test-' + name + '.py'),
    depends: [window, cli, compiled_schemas],
    env: {'SNUG_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1', 'PYTHONPATH': meson.current_source_dir()},
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
endforeach
