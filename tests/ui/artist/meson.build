window_tests += ['artist/animation', 'artist/font', 'artist/sprite']

executable('bench-player', 'bench-player.c', dependencies: ui, build_by_default: false)
