/* Dithering, palettes and mipmaps. */
#include "pages.h"

#include "texture/codec.h"

static void
test_dither_keeps_the_mean(void)
{
    g_autoptr(SnugImage) page = snug_image_new(32, 32);
    test_fill(page, snug_image_bounds(page), 0x6C6C6CFF);
    for (SnugDither dither = SNUG_DITHER_NONE; dither <= SNUG_DITHER_DIFFUSED; dither++) {
        g_autoptr(SnugImage) decoded =
            test_round_trip(page, "rgba4444", (SnugEncodeOptions){.dither = dither});
        double sum = 0;
        for (int i = 0; i < 32 * 32; i++)
            sum += decoded->pixels[4 * i];
        g_assert_cmpfloat_with_epsilon(sum / (32 * 32), dither == SNUG_DITHER_NONE ? 0x66 : 0x6C, 1);
    }
}

static void
test_dither_leaves_exact_colours(void)
{
    g_autoptr(SnugImage) page = test_page(32, 32, 1);
    g_autoptr(SnugImage) exact = test_round_trip(page, "rgb565", (SnugEncodeOptions){});
    for (SnugDither dither = SNUG_DITHER_ORDERED; dither <= SNUG_DITHER_DIFFUSED; dither++) {
        g_autoptr(SnugImage) decoded =
            test_round_trip(exact, "rgb565", (SnugEncodeOptions){.dither = dither});
        test_assert_same(exact, decoded);
    }
}

static void
test_dither_stays_in_its_sprite(void)
{
    g_autoptr(SnugImage) sprite = test_page(21, 19, 2);
    g_autoptr(SnugImage) page = snug_image_new(40, 40);
    SnugRect sprites[] = {{0, 0, 40, 7}, {0, 7, 5, 33}, {5, 7, 21, 19}, {26, 7, 14, 33}};
    test_fill(page, snug_image_bounds(page), 0x6C3A91FF);
    snug_image_blit(page, 5, 7, sprite, snug_image_bounds(sprite), SNUG_TURN_NONE);
    for (SnugDither dither = SNUG_DITHER_ORDERED; dither <= SNUG_DITHER_DIFFUSED; dither++) {
        SnugEncodeOptions options = {.dither = dither, .sprites = sprites, .sprite_count = 4};
        g_autoptr(SnugImage) alone =
            test_round_trip(sprite, "rgba4444", (SnugEncodeOptions){.dither = dither});
        g_autoptr(SnugImage) packed = test_round_trip(page, "rgba4444", options);
        g_autoptr(SnugImage) among_others = snug_image_crop(packed, sprites[2]);
        test_assert_same(alone, among_others);
    }
}

static void
test_premultiplied_does_not_glow(void)
{
    g_autoptr(SnugImage) page = test_page(64, 64, 3);
    snug_image_premultiply(page);
    for (int i = 0; i < 2; i++) {
        SnugEncodeOptions options = {.dither = SNUG_DITHER_DIFFUSED, .premultiplied = TRUE};
        g_autoptr(SnugImage) decoded = test_round_trip(page, i ? "rgba4444" : "rgba5551", options);
        for (const guint8 *texel = decoded->pixels; texel < snug_image_at(decoded, 0, 64); texel += 4)
            g_assert_cmpint(MAX(texel[0], MAX(texel[1], texel[2])), <=, texel[3]);
    }
}

static void
test_lossless(void)
{
    g_autoptr(SnugImage) page = test_page(50, 30, 4);
    for (int i = 0; i < 3; i++) {
        const char *id = (const char *[]){"png", "webp", "rgba8888"}[i];
        g_autoptr(SnugImage) decoded = test_round_trip(page, id, (SnugEncodeOptions){.quality = 100});
        test_assert_same(page, decoded);
    }
}

static void
test_palette_is_lossless_when_it_can_be(void)
{
    SnugEncodeOptions options = {.dither = SNUG_DITHER_DIFFUSED};
    g_autoptr(SnugImage) page = snug_image_new(256, 2);
    for (int x = 0; x < 256; x++)
        test_fill(page, (SnugRect){x, 0, 1, 2}, (guint32)x << 24 | (guint32)(x / 64));
    g_autoptr(SnugImage) whole = test_round_trip(page, "png8", options);
    test_assert_same(page, whole);

    /* Invisible colours give way to visible ones. */
    for (int x = 0; x < 256; x++) {
        test_fill(page, (SnugRect){x, 0, 1, 1}, (guint32)MAX(x, 1) << 24 | 0xFF);
        test_fill(page, (SnugRect){x, 1, 1, 1}, (guint32)x << 16);
    }
    g_autoptr(SnugImage) visible = test_round_trip(page, "png8", options);
    g_assert_cmpfloat(snug_texture_squared_error(page, visible, snug_image_bounds(page), FALSE), ==, 0);
}

static void
test_palette_keeps_a_lone_solid_texel(void)
{
    g_autoptr(SnugImage) page = snug_image_new(128, 128);
    for (int i = 0; i < 128 * 128; i++)
        test_fill(page, (SnugRect){i % 128, i / 128, 1, 1}, (guint32)i << 18 | (guint32)(40 + i % 190));
    test_fill(page, (SnugRect){0, 0, 1, 1}, 0x805010FF);
    g_autoptr(SnugImage) decoded = test_round_trip(page, "png8", (SnugEncodeOptions){});
    g_assert_cmpmem(decoded->pixels, 4, page->pixels, 4);
}

static void
test_mipmaps_have_no_dark_fringe(void)
{
    g_autoptr(SnugImage) level = snug_image_new(37, 24);
    test_fill(level, (SnugRect){11, 7, 9, 10}, 0xFFFFFFFF);
    while (level->width > 1) {
        g_autoptr(SnugImage) larger = level;
        level = snug_mipmap_halve(larger, FALSE);
        double cover = 0;
        for (int i = 0; i < level->width * level->height; i++) {
            g_assert_cmpint(level->pixels[4 * i], ==, 255);
            cover += level->pixels[4 * i + 3];
        }
        g_assert_cmpfloat_with_epsilon(cover / (level->width * level->height), 255.0 * 9 * 10 / (37 * 24), 1);
    }
}

static void
test_premultiplied_mipmaps_are_means(void)
{
    g_autoptr(SnugImage) page = snug_image_new(2, 1);
    test_fill(page, (SnugRect){0, 0, 1, 1}, 0xC86400C8);
    g_autoptr(SnugImage) half = snug_mipmap_halve(page, TRUE);
    g_assert_cmpmem(half->pixels, 4, "\x64\x32\x00\x64", 4);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dither/keeps-the-mean", test_dither_keeps_the_mean);
    g_test_add_func("/dither/leaves-exact-colours", test_dither_leaves_exact_colours);
    g_test_add_func("/dither/stays-in-its-sprite", test_dither_stays_in_its_sprite);
    g_test_add_func("/dither/premultiplied-does-not-glow", test_premultiplied_does_not_glow);
    g_test_add_func("/lossless/files", test_lossless);
    g_test_add_func("/lossless/palette", test_palette_is_lossless_when_it_can_be);
    g_test_add_func("/palette/keeps-a-lone-solid-texel", test_palette_keeps_a_lone_solid_texel);
    g_test_add_func("/mipmaps/no-dark-fringe", test_mipmaps_have_no_dark_fringe);
    g_test_add_func("/mipmaps/premultiplied-are-means", test_premultiplied_mipmaps_are_means);
    return g_test_run();
}
