foreach name : ['artist', 'cost', 'egret', 'exact', 'names', 'safety', 'studio', 'usage']
  test(
    'cli-' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: cli,
    env: test_env,
    protocol: 'tap',
    suite: 'cli',
    timeout: 600,
  )
endforeach
