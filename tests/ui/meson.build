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

foreach name : ['controls', 'main-job']
  test(
    'ui-' + name,
    window_python,
    args: files('test-' + name + '.py'),
    depends: [window, cli, compiled_schemas],
    env: {'SNUG_BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    protocol: 'tap',
    suite: 'ui',
    timeout: 900,
  )
endforeach
