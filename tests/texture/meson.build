foreach name : ['cells', 'containers', 'edits', 'encode', 'formats', 'pixels']
  unit_tests += {'texture-' + name: files('pages.c', 'test-' + name + '.c')}
endforeach

texture_tool = executable('texture-tool', 'texture-tool.c', dependencies: core)
test(
  'texture-exports',
  python,
  args: [files('test_exports.py'), texture_tool],
  depends: cli,
  env: test_env,
  protocol: 'tap',
  suite: 'texture',
  timeout: 600,
)

# `meson test --benchmark --verbose` runs this on a page of the example; run it directly for other pages.
example_page = custom_target(
  output: 'example.png',
  command: [cli, 'pack', meson.project_source_root() / 'data' / 'example' / 'sprites', '-o', '@OUTDIR@'] +
    ['--name', 'example', '--size', 'pot', '--square', '--overwrite', '--quiet'],
)
benchmark(
  'encoders',
  python,
  args: [files('../bench/encoders.py'), '--tool', texture_tool, example_page],
  timeout: 600,
)
