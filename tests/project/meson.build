unit_tests += {'project': files('test-project.c')}
