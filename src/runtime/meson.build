snugrt = static_library(
  'snugrt',
  files(
    'batch.c',
    'container.c',
    'dynamic.c',
    'gaps.c',
    'library.c',
    'player.c',
    'quad.c',
    'sheet-open.c',
    'sheet.c',
    'space.c',
    'support.c',
  ),
  # Games build this with whatever compiler their platform has.
  override_options: ['c_std=c11'],
  c_args: cc.get_supported_arguments('-Wpedantic'),
  pic: true,
  install: true,
)
install_headers('snugrt.h')
import('pkgconfig').generate(snugrt, description: 'Draws from Snugsheet atlases in a game')

snugrt_dep = declare_dependency(link_with: snugrt)
core_deps += snugrt_dep
