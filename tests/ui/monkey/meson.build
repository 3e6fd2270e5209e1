glib_order = static_library('glib-order', 'glib-order.c', dependencies: ui_deps, build_by_default: false)
monkey_libraries = []
monkey_link_args = []
if get_option('b_sanitize') == 'thread'
  monkey_libraries += glib_order
  foreach line : import('fs').read('glib-order.c').split('\n')
    if line.startswith('WRAP(')
      monkey_link_args += '-Wl,--wrap=' + line.split(',')[1].strip()
    endif
  endforeach
endif

monkey = executable(
  'monkey',
  files('art.c', 'controls.c', 'monkey.c', 'moves.c', 'values.c'),
  dependencies: ui,
  link_whole: monkey_libraries,
  link_args: monkey_link_args,
  override_options: ['optimization=1'],
)

test(
  'ui-monkey',
  python,
  args: files('test-monkey.py'),
  depends: [monkey, compiled_schemas],
  env: {'SNUG_BUILD_DIR': meson.project_build_root()},
  protocol: 'tap',
  suite: 'monkey',
  timeout: 3600,
)
