unit_tests += {
  'pack-rules': files('check.c', 'test-rules.c'),
}
