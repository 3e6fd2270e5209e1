unit_tests += {
  'pack-rules': files('check.c', 'test-rules.c'),
  'pack-search': files('check.c', 'test-search.c'),
}
