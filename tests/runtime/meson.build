unit_tests += {
  'runtime-draw': files('sample.c', 'test-draw.c'),
  'runtime-image': files('test-image.c', 'visit.c'),
  'runtime-library': files('sample.c', 'test-library.c'),
  'runtime-sheet': files('sample.c', 'test-sheet.c', 'visit.c'),
  'runtime-space': files('test-space.c'),
}

benchmark('runtime', executable('bench-runtime', '../bench/runtime.c', dependencies: core), timeout: 600)

test('runtime-snb-spec', python, args: files('test-snb-spec.py'), env: test_env, suite: 'runtime')

# Drawing with no display needs Mesa.
if host_machine.system() != 'linux'
  subdir_done()
endif

# The test builds the example for itself; building it here puts it under our warnings and linters.
example = meson.project_source_root() / 'examples' / 'gles'
executable(
  'example-gles',
  [example / 'main.c', example / 'screen.c', example / 'textures.c', 'count-draws.c'],
  include_directories: include_directories('../../src/runtime'),
  link_args: '-Wl,--wrap=glDrawElements',
  dependencies: [snugrt_dep, dependency('egl'), dependency('glesv2'), dependency('libpng')],
)
test(
  'runtime-example',
  python,
  args: [files('test-example.py'), cli, meson.project_build_root(), example, cc.cmd_array()] +
    (get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]),
  env: test_env,
  protocol: 'tap',
  suite: 'runtime',
  timeout: 600,
)
