stress_tests = {
  'disk': [],
  'kill': [executable('stress-saver', 'saver.c', dependencies: core)],
  # A sanitizer reserves terabytes of address space.
  'limits': get_option('b_sanitize') == 'none' ? [] : ['uncapped'],
}
foreach name, words : stress_tests
  test(
    'stress-' + name,
    python,
    args: [files('test_@0@.py'.format(name)), words],
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'stress',
    timeout: 600,
  )
endforeach
