node = find_program('node', required: false)
if node.found()
  test(
    'engines',
    node,
    args: files('run.js'),
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'engines',
    timeout: 900,
  )
endif
