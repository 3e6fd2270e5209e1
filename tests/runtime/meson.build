unit_tests += {
  'runtime-draw': files('sample.c', 'test-draw.c'),
  'runtime-image': files('test-image.c', 'visit.c'),
  'runtime-library': files('sample.c', 'test-library.c'),
  'runtime-sheet': files('sample.c', 'test-sheet.c', 'visit.c'),
  'runtime-space': files('test-space.c'),
}

test('runtime-snb-spec', find_program('python3'), args: files('test-snb-spec.py'), env: test_env, suite: 'runtime')

benchmark('runtime', executable('bench-runtime', '../bench/runtime.c', dependencies: core), timeout: 600)
