core_sources += files(
  'alpha.c',
  'bleed.c',
  'cutting.c',
  'decode-bitmap.c',
  'decode-bmp-runs.c',
  'decode-gif.c',
  'decode-jpeg.c',
  'decode-png.c',
  'decode-svg.c',
  'decode-tiff.c',
  'decode-webp.c',
  'decode.c',
  'deflate-blocks.c',
  'deflate-join.c',
  'deflate-pixels.c',
  'image.c',
  'nine-slice.c',
  'png-compress.c',
  'png-filter.c',
  'png-inflate.c',
  'png-reduce.c',
  'png-write.c',
  'reader.c',
  'resample.c',
  'scale.c',
)

# librsvg is opened when the first drawing is read, so only its headers are needed here.
rsvg = dependency('librsvg-2.0', version: '>= 2.52', include_type: 'system')
rsvg_library = host_machine.system() == 'darwin' ? 'librsvg-2.2.dylib' : 'librsvg-2.so.2'

core_deps += [
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('gmodule-no-export-2.0'),
  dependency('libdeflate'),
  dependency('libjpeg'),
  dependency('libpng'),
  dependency('libtiff-4', version: '>= 4.5'),
  dependency('libwebp'),
  dependency('libwebpdemux'),
  dependency('stb', include_type: 'system'),
  dependency('zlib'),
  rsvg.partial_dependency(compile_args: true, includes: true),
  declare_dependency(compile_args: '-DSNUG_RSVG_LIBRARY="@0@"'.format(rsvg_library)),
]
