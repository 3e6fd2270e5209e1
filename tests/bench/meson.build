# `meson test --benchmark --verbose` runs these on the example; run them directly for other art.
packers = find_program('packers.py')
example_sprites = meson.project_source_root() / 'data' / 'example' / 'sprites'
benchmark('packers', packers, args: ['--cli', cli, example_sprites], env: test_env, timeout: 600)
benchmark('corners', packers, args: ['--cli', cli, '--corners', example_sprites], env: test_env, timeout: 1800)

executable('bench-reencode', 'reencode.c', dependencies: core, build_by_default: false)

if get_option('gui')
  stopwatch = static_library('stopwatch', 'stopwatch.c', dependencies: ui_deps, build_by_default: false)
  executable('bench-window', 'window.c', link_with: stopwatch, dependencies: ui, build_by_default: false)
  executable('bench-features', 'features.c', link_with: stopwatch, dependencies: ui, build_by_default: false)
  executable('bench-project', 'project.c', dependencies: ui, build_by_default: false)
endif
