core_sources += files('base.c', 'json-read.c', 'json-span.c', 'json-write.c', 'names.c', 'parallel.c')
core_deps += [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('json-glib-1.0'),
  dependency('libxxhash'),
  cc.find_library('m', required: false),
]
