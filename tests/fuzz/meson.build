# The runtime's visitor is a harness by itself. Here it is one step of ours, so it needs another name.
runtime_visitor = static_library(
  'runtime-visitor',
  '../runtime/visit.c',
  c_args: '-DLLVMFuzzerTestOneInput=visit_with_runtime',
  dependencies: core,
)
harnesses = static_library(
  'harnesses',
  'fuzz-binary.c',
  'fuzz-export.c',
  'fuzz-import.c',
  'fuzz-project.c',
  'fuzz-sheet.c',
  'fuzz-template.c',
  'fuzz-texture.c',
  'fuzzer.c',
  'harnesses.c',
  'scratch.c',
  dependencies: core,
  link_with: runtime_visitor,
  override_options: ['optimization=1'],
)

test(
  'fuzz-findings',
  executable('test-fuzz-findings', 'replay.c', dependencies: core, link_with: harnesses),
  env: test_env,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 600,
)

# Only build-aux/fuzz asks for this, with clang.
executable(
  'fuzzer',
  link_whole: harnesses,
  link_args: '-fsanitize=fuzzer',
  dependencies: core,
  build_by_default: false,
)
