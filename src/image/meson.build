core_sources += files('alpha.c', 'bleed.c', 'decode-png.c', 'decode.c', 'image.c', 'png-write.c', 'scale.c')
core_deps += [dependency('libpng'), dependency('stb')]
