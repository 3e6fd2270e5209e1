unit_tests += {
  'image-cutting': files('test-cutting.c'),
  'image-nine-slice': files('test-nine-slice.c'),
  'image-pixels': files('test-pixels.c'),
  'image-png-write': files('test-png-write.c'),
  'image-scale': files('test-scale.c'),
}

test(
  'image-decode',
  python,
  args: [files('test_decode.py'), executable('image-probe', 'probe.c', dependencies: core)],
  env: test_env,
  protocol: 'tap',
  suite: 'image',
  timeout: 600,
)
