core_sources += files('choice.c', 'format.c', 'image-files.c', 'quality.c', 'texture.c', 'wrapper.c')
core_deps += dependency('libdeflate')
