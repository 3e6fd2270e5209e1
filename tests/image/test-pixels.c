#include "pictures.h"

static void
test_turning(void)
{
    g_autoptr(SnugImage) source = noise(45, 80, G_MAXUINT32, 0);
    g_autoptr(SnugImage) turned = snug_image_new(75, 42);
    SnugRect box = {3, 5, 40, 70};
    snug_image_blit(turned, 4, 1, source, box, SNUG_TURN_CLOCKWISE);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            g_assert_cmphex(snug_image_row(turned, 1 + x)[4 + box.height - 1 - y], ==,
                            snug_image_row(source, box.y + y)[box.x + x]);

    g_autoptr(SnugImage) back = snug_image_new(box.width, box.height);
    g_autoptr(SnugImage) upright = snug_image_crop(source, box);
    snug_image_blit(back, 0, 0, turned, (SnugRect){4, 1, box.height, box.width}, SNUG_TURN_ANTICLOCKWISE);
    assert_same_image(back, upright);
}

static void
test_crop_beyond_the_edge(void)
{
    g_autoptr(SnugImage) source = noise(4, 3, G_MAXUINT32, SNUG_ALPHA_BITS);
    g_autoptr(SnugImage) larger = snug_image_crop(source, (SnugRect){-2, -1, 9, 9});
    g_autoptr(SnugImage) beside = snug_image_crop(source, (SnugRect){10, 0, 2, 2});
    assert_same_rect(snug_image_visible_box(larger, 0), (SnugRect){2, 1, 4, 3});
    assert_same_rect(snug_image_visible_box(beside, 0), (SnugRect){});
}

static void
test_extruding(void)
{
    g_autoptr(SnugImage) sprite = noise(2, 2, G_MAXUINT32, SNUG_ALPHA_BITS);
    g_autoptr(SnugImage) page = snug_image_crop(sprite, (SnugRect){-1, -3, 8, 8});
    snug_image_extrude(page, (SnugRect){1, 3, 2, 2}, 2);
    assert_same_rect(snug_image_visible_box(page, 0), (SnugRect){0, 1, 5, 6});
    for (int y = 1; y < 7; y++)
        for (int x = 0; x < 5; x++)
            g_assert_cmphex(snug_image_row(page, y)[x], ==, snug_image_row(sprite, y > 3)[x > 1]);
}

static void
test_trimming(void)
{
    g_autoptr(SnugImage) image = noise(70, 9, ~SNUG_ALPHA_BITS, 0);
    fill(image, (SnugRect){30, 1, 3, 2}, rgba(1, 2, 3, 255));
    fill(image, (SnugRect){2, 4, 1, 1}, rgba(255, 255, 255, 8));
    fill(image, (SnugRect){69, 8, 1, 1}, rgba(0, 0, 0, 1));
    assert_same_rect(snug_image_visible_box(image, 0), (SnugRect){2, 1, 68, 8});
    assert_same_rect(snug_image_visible_box(image, 7), (SnugRect){2, 1, 31, 4});
    assert_same_rect(snug_image_visible_box(image, 8), (SnugRect){30, 1, 3, 2});
    assert_same_rect(snug_image_visible_box(image, 255), (SnugRect){});
}

static void
test_opacity(void)
{
    g_autoptr(SnugImage) image = noise(37, 5, G_MAXUINT32, SNUG_ALPHA_BITS);
    g_assert_true(snug_image_is_opaque(image));
    snug_image_at(image, 36, 4)[3] = 254;
    g_assert_false(snug_image_is_opaque(image));
}

static void
test_hashing(void)
{
    g_autoptr(SnugImage) wide = snug_image_new(6, 2);
    g_autoptr(SnugImage) tall = snug_image_new(2, 6);
    g_autoptr(SnugImage) hidden = noise(6, 2, ~SNUG_ALPHA_BITS, 0);
    SnugHash hashes[] = {snug_image_hash(wide), snug_image_hash(tall), snug_image_hash(hidden)};
    g_assert_false(snug_hash_equal(&hashes[0], &hashes[1]));
    g_assert_false(snug_hash_equal(&hashes[0], &hashes[2]));
    snug_image_clear_invisible(hidden);
    hashes[2] = snug_image_hash(hidden);
    g_assert_true(snug_hash_equal(&hashes[0], &hashes[2]));
}

static void
test_premultiplying(void)
{
    g_autoptr(SnugImage) multiplied = snug_image_new(256, 256);
    for (int alpha = 0; alpha < 256; alpha++)
        for (int value = 0; value < 256; value++)
            snug_image_row(multiplied, alpha)[value] = rgba(value, value, value, alpha);
    g_autoptr(SnugImage) divided = snug_image_crop(multiplied, snug_image_bounds(multiplied));
    snug_image_premultiply(multiplied);
    snug_image_unpremultiply(divided);
    for (int alpha = 0; alpha < 256; alpha++)
        for (int value = 0; value < 256; value++) {
            int product = (value * alpha + 127) / 255;
            int quotient = alpha ? MIN((value * 255 + alpha / 2) / alpha, 255) : 0;
            g_assert_cmphex(snug_image_row(multiplied, alpha)[value], ==,
                            rgba(product, product, product, alpha));
            g_assert_cmphex(snug_image_row(divided, alpha)[value], ==,
                            rgba(quotient, quotient, quotient, alpha));
        }
}

/* In steps that may be diagonal, to a visible pixel; of `colour` only, unless that is 0. */
static int
distance_to_visible(const SnugImage *image, SnugRect box, int from_x, int from_y, guint32 colour)
{
    int nearest = G_MAXINT;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) {
            guint32 pixel = snug_image_row(image, y)[x];
            if (pixel != 0 && (colour == 0 || (pixel & ~SNUG_ALPHA_BITS) == colour))
                nearest = MIN(nearest, MAX(ABS(x - from_x), ABS(y - from_y)));
        }
    return nearest;
}

static void
assert_bled(const SnugImage *bled, const SnugImage *source, SnugRect box, int reach)
{
    for (int y = 0; y < bled->height; y++)
        for (int x = 0; x < bled->width; x++) {
            guint32 pixel = snug_image_row(bled, y)[x];
            gboolean inside = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
            int distance = inside ? distance_to_visible(source, box, x, y, 0) : 0;
            if (distance == 0 || distance > reach) {
                g_assert_cmphex(pixel, ==, snug_image_row(source, y)[x]);
            } else {
                g_assert_cmphex(pixel, !=, 0);
                g_assert_cmpint(distance_to_visible(source, box, x, y, pixel), ==, distance);
            }
        }
}

static void
test_bleeding(void)
{
    g_autoptr(SnugImage) source = noise(50, 30, G_MAXUINT32, rgba(1, 0, 0, 1));
    for (gsize i = 0; i < snug_image_area(source); i++)
        if (source->pixels[4 * i + 1] > 2)
            snug_image_row(source, 0)[i] = 0;
    SnugRect box = {3, 2, 44, 25};
    for (int reach = 1; reach <= 16; reach *= 2) {
        g_autoptr(SnugImage) bled = snug_image_crop(source, snug_image_bounds(source));
        snug_image_bleed(bled, box, reach);
        assert_bled(bled, source, box, reach);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/image/turning", test_turning);
    g_test_add_func("/image/crop-beyond-the-edge", test_crop_beyond_the_edge);
    g_test_add_func("/image/extruding", test_extruding);
    g_test_add_func("/image/trimming", test_trimming);
    g_test_add_func("/image/opacity", test_opacity);
    g_test_add_func("/image/hashing", test_hashing);
    g_test_add_func("/image/premultiplying", test_premultiplying);
    g_test_add_func("/image/bleeding", test_bleeding);
    return g_test_run();
}
