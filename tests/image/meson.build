unit_tests += {
  'image-cutting': files('test-cutting.c'),
  'image-nine-slice': files('test-nine-slice.c'),
  'image-pixels': files('test-pixels.c'),
  'image-png-write': files('test-png-write.c'),
  'image-scale': files('test-scale.c'),
}
