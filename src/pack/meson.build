core_sources += files(
  'beam.c',
  'grid.c',
  'lattice.c',
  'pack.c',
  'page.c',
  'piece.c',
  'shortlist.c',
  'skyline.c',
  'stock.c',
  'tight.c',
)
