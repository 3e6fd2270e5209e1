window_tests += ['views/formats', 'views/scene']
