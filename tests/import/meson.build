unit_tests += {'import-api': files('test-api.c')}

foreach name : ['hostile', 'projects', 'round_trip', 'unpack']
  test(
    'import-' + name.replace('_', '-'),
    python,
    args: files('test_@0@.py'.format(name)),
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'import',
    timeout: 600,
  )
endforeach
