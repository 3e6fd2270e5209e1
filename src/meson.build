includes = include_directories('.', '..')

# Each folder adds its own files and libraries, lowest floor first.
core_sources = []
core_deps = []
subdir('runtime')
subdir('base')
subdir('files')
subdir('image')
subdir('pack')
subdir('texture')
subdir('sheet')
subdir('project')
subdir('atlas')
subdir('export')
subdir('import')

core = declare_dependency(
  link_with: static_library(
    'snugcore',
    core_sources,
    # Meson 1.0's cpp_std ends at C++20.
    cpp_args: '-std=c++23',
    include_directories: includes,
    dependencies: core_deps,
  ),
  include_directories: includes,
  dependencies: core_deps,
)

subdir('cli')
if get_option('gui')
  subdir('ui')
endif
