/* Pages that are assembled from cells. */
#include "pages.h"

#include "texture/cell.h"

static SnugImage *
assemble(const char *id, const SnugImage *const *images, const SnugRect *boxes, guint count)
{
    const SnugTextureFormat *format = snug_texture_format_find(id);
    g_autoptr(SnugBlockCache) cache = snug_block_cache_new();
    SnugEncodeOptions options = {SNUG_EFFORT_FAST, .cache = cache};
    g_autofree SnugLaidCell *cells = g_new(SnugLaidCell, count);
    for (guint i = 0; i < count; i++)
        cells[i] =
            (SnugLaidCell){snug_cell_encode(images[i], format, &options, NULL), boxes[i].x, boxes[i].y};
    g_autoptr(SnugTexture) texture =
        snug_texture_assemble((SnugSize){128, 128}, format, &options, cells, count);
    for (guint i = 0; i < count; i++)
        snug_cell_unref(cells[i].cell);
    return snug_texture_decode(texture, NULL);
}

/* The second cell hangs over the page's corner. */
static void
test_same_as_whole_page(void)
{
    static const char *const ids[] = {"etc1-alpha", "etc2-rgba", "bc3", "astc-8x8"};
    const SnugRect boxes[] = {{8, 16, 40, 24}, {104, 112, 40, 24}};
    g_autoptr(SnugImage) sprite = test_page(40, 24, 1);
    g_autoptr(SnugImage) page = snug_image_new(144, 136);
    for (guint i = 0; i < G_N_ELEMENTS(boxes); i++)
        snug_image_blit(page, boxes[i].x, boxes[i].y, sprite, snug_image_bounds(sprite), SNUG_TURN_NONE);
    for (guint i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(SnugImage) whole = test_round_trip(page, ids[i], (SnugEncodeOptions){SNUG_EFFORT_FAST});
        g_autoptr(SnugImage) assembled = assemble(ids[i], (const SnugImage *[]){sprite, sprite}, boxes, 2);
        g_assert_cmpfloat(snug_texture_squared_error(whole, assembled, snug_image_bounds(assembled), FALSE),
                          ==, 0);
    }
}

static void
test_pvrtc_ignores_neighbours(gconstpointer id)
{
    g_autoptr(SnugImage) sprite = test_page(80, 72, 2);
    g_autoptr(SnugImage) loud = snug_image_new(128, 128);
    test_fill(loud, snug_image_bounds(loud), 0xFF00FFFF);
    const SnugRect here = {0, 0, 80, 72}, there = {24, 36, 80, 72};
    g_autoptr(SnugImage) alone = assemble(id, (const SnugImage *[]){sprite}, &here, 1);
    g_autoptr(SnugImage) crowded =
        assemble(id, (const SnugImage *[]){loud, sprite}, (SnugRect[]){{0}, there}, 2);

    int halo = snug_texture_format_find(id)->min_padding / 2;
    g_autoptr(SnugImage) wanted = snug_image_crop(sprite, snug_rect_grow(here, -halo));
    g_autoptr(SnugImage) first = snug_image_crop(alone, snug_rect_grow(here, -halo));
    g_autoptr(SnugImage) second = snug_image_crop(crowded, snug_rect_grow(there, -halo));
    test_assert_same(first, second);
    g_assert_cmpfloat(test_psnr(wanted, first), >, 26);
    g_assert_cmphex(snug_image_row(alone, 100)[100], ==, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cells/same-as-whole-page", test_same_as_whole_page);
    g_test_add_data_func("/cells/pvrtc-ignores-neighbours/4", "pvrtc-4", test_pvrtc_ignores_neighbours);
    g_test_add_data_func("/cells/pvrtc-ignores-neighbours/2", "pvrtc-2", test_pvrtc_ignores_neighbours);
    return g_test_run();
}
