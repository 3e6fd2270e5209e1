window_tests += ['views/canvas', 'views/formats', 'views/scene']
