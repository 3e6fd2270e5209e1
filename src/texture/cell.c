#include "texture/cell.h"

#include "texture/codec.h"
#include "texture/texture-private.h"

struct SnugCell {
    SnugSize grid;
    GBytes *planes[2]; /* the colour's blocks row by row, then the alpha plane's or NULL */
};

/* One plane of a page. */
typedef struct {
    const SnugTextureFormat *format;
    SnugSize grid;
    guint8 *blocks;
} Level;

static int
count_planes(const SnugTextureFormat *format)
{
    return format->alpha == SNUG_ALPHA_PLANE ? 2 : 1;
}

SnugCell *
snug_cell_encode(const SnugImage *image, const SnugTextureFormat *format, const SnugEncodeOptions *options,
                 GCancellable *cancellable)
{
    g_autoptr(SnugCell) cell = g_atomic_rc_box_new0(SnugCell);
    cell->grid = snug_texture_blocks(format, (SnugSize){image->width, image->height});
    for (int plane = 0; plane < count_planes(format); plane++)
        cell->planes[plane] = format->codec->encode(
            &(SnugEncoding){image, format, plane == 1, *options, cancellable, .is_cell = TRUE}, NULL);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&cell);
}

gsize
snug_cell_bytes(const SnugCell *cell)
{
    return g_bytes_get_size(cell->planes[0]) * (cell->planes[1] ? 2 : 1);
}

static void
clear_cell(gpointer data)
{
    SnugCell *cell = data;
    g_bytes_unref(cell->planes[0]);
    g_bytes_unref(cell->planes[1]);
}

void
snug_cell_unref(SnugCell *cell)
{
    g_atomic_rc_box_release_full(cell, clear_cell);
}

static void
fill_with(guint8 *blocks, gsize size, GBytes *block)
{
    memcpy(blocks, g_bytes_get_data(block, NULL), g_bytes_get_size(block));
    for (gsize filled = g_bytes_get_size(block); filled < size; filled *= 2)
        memcpy(blocks + filled, blocks, MIN(filled, size - filled));
}

static void
lay_row(const Level *level, int x, int y, const guint8 *blocks, int count)
{
    gsize (*offset)(SnugSize, int, int) = level->format->codec->offset;
    gsize block_bytes = (gsize)level->format->block_bytes;
    if (!offset)
        memcpy(level->blocks + ((gsize)y * level->grid.width + x) * block_bytes, blocks, count * block_bytes);
    for (int i = 0; offset && i < count; i++)
        memcpy(level->blocks + offset(level->grid, x + i, y), blocks + i * block_bytes, block_bytes);
}

static void
lay(const Level *level, const SnugLaidCell *laid, int plane)
{
    SnugSize grid = laid->cell->grid;
    const guint8 *blocks = g_bytes_get_data(laid->cell->planes[plane], NULL);
    gsize row_bytes = (gsize)grid.width * (gsize)level->format->block_bytes;
    int x = laid->x / level->format->block.width, y = laid->y / level->format->block.height;
    for (int row = 0; row < MIN(grid.height, level->grid.height - y); row++)
        lay_row(level, x, y + row, blocks + row * row_bytes, MIN(grid.width, level->grid.width - x));
}

SnugTexture *
snug_texture_assemble(SnugSize size, const SnugTextureFormat *format, const SnugEncodeOptions *options,
                      const SnugLaidCell *cells, guint count)
{
    g_autoptr(SnugImage) nothing = snug_image_new(format->block.width, format->block.height);
    g_autoptr(SnugCell) clear = snug_cell_encode(nothing, format, options, NULL);
    gsize bytes = snug_texture_level_bytes(format, size);
    SnugTexture *texture = snug_texture_new(size, format, options);
    for (int i = 0; i < count_planes(format); i++) {
        Level level = {format, snug_texture_grid(format, size), g_malloc(bytes)};
        fill_with(level.blocks, bytes, clear->planes[i]);
        for (guint j = 0; j < count; j++)
            lay(&level, &cells[j], i);
        SnugPlane *plane = i == 0 ? &texture->colour : &texture->alpha;
        plane->levels[plane->level_count++] = g_bytes_new_take(level.blocks, bytes);
    }
    return texture;
}
