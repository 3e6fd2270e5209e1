foreach name : ['containers', 'encode', 'formats', 'pixels']
  unit_tests += {'texture-' + name: files('pages.c', 'test-' + name + '.c')}
endforeach

texture_tool = executable('texture-tool', 'texture-tool.c', dependencies: core)
