texture_tool = executable('texture-tool', 'texture-tool.c', dependencies: core)
