/* What holds for every encoder. */
#include "pages.h"

#include "base/parallel.h"
#include "texture/cache.h"

static const SnugEncodeOptions normal = {SNUG_EFFORT_NORMAL, SNUG_DITHER_DIFFUSED};

static void
test_repeatable(gconstpointer id)
{
    g_autoptr(SnugImage) page = test_page(64, 32, 1);
    SnugRect sprites[] = {{0, 0, 31, 32}, {33, 0, 31, 15}, {33, 17, 31, 15}};
    SnugEncodeOptions options = {SNUG_EFFORT_NORMAL, SNUG_DITHER_DIFFUSED, .mipmaps = TRUE,
                                 .sprites = sprites, .sprite_count = 3};
    snug_parallel_set_jobs(1);
    g_autoptr(GBytes) alone = test_file(page, id, options);
    for (guint jobs = 2; jobs <= 8; jobs *= 4) {
        snug_parallel_set_jobs(jobs);
        g_autoptr(GBytes) together = test_file(page, id, options);
        g_assert_true(g_bytes_equal(alone, together));
    }
    snug_parallel_set_jobs(0);
}

/* One cache serves every format, setting and edit in turn. */
static void
test_cache_changes_nothing(void)
{
    static const char *const ids[] = {"etc1", "etc1-alpha", "etc2-rgb", "etc2-rgba", "bc1",
                                      "bc3",  "pvrtc-2",    "pvrtc-4",  "astc-5x4"};
    g_autoptr(SnugBlockCache) cache = snug_block_cache_new();
    g_autoptr(SnugImage) page = test_page(64, 64, 2);
    for (int step = 0; step < 4; step++) {
        if (step == 1) /* ends on the edge of a block, and so changes the invisible ones beyond */
            test_fill(page, (SnugRect){20, 20, 20, 20}, 0);
        if (step == 2)
            test_fill(page, (SnugRect){24, 24, 12, 4}, 0x20C040FF);
        for (guint i = 0; i < G_N_ELEMENTS(ids); i++) {
            SnugEncodeOptions options = {step ? SNUG_EFFORT_FAST : SNUG_EFFORT_NORMAL,
                                         .premultiplied = step == 3};
            g_autoptr(SnugImage) fresh = test_round_trip(page, ids[i], options);
            options.cache = cache;
            g_autoptr(SnugImage) cached = test_round_trip(page, ids[i], options);
            test_assert_same(fresh, cached);
        }
    }
}

static void
test_cache_keeps_what_is_used(void)
{
    static guint8 bytes[1 << 16];
    g_autoptr(SnugBlockCache) cache = snug_block_cache_new();
    SnugHash used = {1}, unused = {2};
    snug_block_cache_store(cache, used, bytes, sizeof bytes);
    snug_block_cache_store(cache, unused, bytes, sizeof bytes);
    for (guint64 i = 3; i < 100; i++) {
        snug_block_cache_store(cache, (SnugHash){i}, bytes, sizeof bytes);
        g_assert_true(snug_block_cache_find(cache, used, bytes, sizeof bytes));
    }
    g_assert_false(snug_block_cache_find(cache, unused, bytes, sizeof bytes));
}

static void
test_pvrtc_change_stays_local(void)
{
    g_autoptr(SnugImage) page = test_page(512, 128, 3);
    g_autoptr(SnugImage) before = test_round_trip(page, "pvrtc-4", (SnugEncodeOptions){});
    test_fill(page, (SnugRect){90, 90, 8, 8}, 0xFF00FFFF);
    g_autoptr(SnugImage) after = test_round_trip(page, "pvrtc-4", (SnugEncodeOptions){});
    g_assert_cmpfloat(snug_texture_squared_error(before, after, (SnugRect){64, 64, 64, 64}, TRUE), >, 0);
    g_assert_cmpfloat(snug_texture_squared_error(before, after, (SnugRect){200, 0, 250, 128}, TRUE), ==, 0);
}

static void
test_quality(void)
{
    static const struct {
        const char *id;
        double least;
    } cases[] = {
        {"png8", 46},      {"webp", 41},      {"rgba4444", 40}, {"etc1-alpha", 38.3}, {"etc2-rgba", 42},
        {"pvrtc-2", 28.5}, {"pvrtc-4", 32.5}, {"astc-4x4", 41}, {"astc-8x8", 30},     {"bc3", 40.5},
    };
    g_autoptr(SnugImage) page = test_page(64, 64, 4);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (SnugEffort effort = SNUG_EFFORT_FAST; effort <= SNUG_EFFORT_BEST; effort++) {
            g_autoptr(SnugImage) decoded = test_round_trip(page, cases[i].id, (SnugEncodeOptions){effort});
            g_test_message("%s at effort %d: %.2f dB", cases[i].id, effort, test_psnr(page, decoded));
            g_assert_cmpfloat(test_psnr(page, decoded), >, cases[i].least);
        }
    }
}

/* Blocks that only one of ETC2's own modes can hold exactly. */
static void
test_etc2_modes(void)
{
    static const guint32 t_mode[] = {0xFF0000FF, 0x1054A9FF, 0x004499FF, 0x003489FF};
    static const guint32 h_mode[] = {0xDC3221FF, 0xBC1201FF, 0x2154DCFF, 0x0134BCFF};
    g_autoptr(SnugImage) page = snug_image_new(12, 4);
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            test_fill(page, (SnugRect){x, y, 1, 1}, t_mode[(x + y) % 4]);
            test_fill(page, (SnugRect){4 + x, y, 1, 1}, h_mode[(x + y) % 4]);
            test_fill(page, (SnugRect){8 + x, y, 1, 1},
                      (guint32)(15 * x << 24 | 20 * y << 16 | (255 - 9 * x) << 8 | 255));
        }
    }
    g_autoptr(SnugImage) decoded = test_round_trip(page, "etc2-rgb", normal);
    test_assert_same(page, decoded);
}

static void
test_clear_and_solid_stay(gconstpointer id)
{
    g_autoptr(SnugImage) page = test_page(64, 64, 5);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 64 * 24; i++) {
        int alpha = g_rand_int_range(random, -i / 8, 256 + i / 8);
        page->pixels[4 * i + 3] = (guint8)CLAMP(alpha, 0, 255);
    }
    for (int effort = SNUG_EFFORT_FAST; effort <= SNUG_EFFORT_BEST; effort++) {
        g_autoptr(SnugImage) decoded = test_round_trip(page, id, (SnugEncodeOptions){effort, effort});
        for (int i = 3; i < 4 * 64 * 64; i += 4)
            if (page->pixels[i] == 0 || page->pixels[i] == 255)
                g_assert_cmpint(decoded->pixels[i], ==, page->pixels[i]);
    }
}

/* ASTC and PVRTC blend neighbouring texels, so they are exact only away from an edge. */
static void
test_clear_and_solid_stay_inside(gconstpointer id)
{
    g_autoptr(SnugImage) page = test_page(128, 64, 6);
    for (int i = 0; i < 128 * 64; i++)
        page->pixels[4 * i + 3] = i % 128 < 61 ? 255 : 0;
    g_autoptr(SnugImage) decoded = test_round_trip(page, id, normal);
    for (int y = 0; y < 64; y++) {
        for (int x = 16; x < 45; x++) {
            g_assert_cmpint(snug_image_at(decoded, x, y)[3], ==, 255);
            g_assert_cmpint(snug_image_at(decoded, x + 64, y)[3], ==, 0);
        }
    }
}

static void
test_cancelled(void)
{
    g_autoptr(SnugImage) page = test_page(64, 64, 7);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(SnugBlockCache) cache = snug_block_cache_new();
    SnugEncodeOptions options = {
        .dither = SNUG_DITHER_ORDERED, .quality = 90, .mipmaps = TRUE, .cache = cache};
    g_cancellable_cancel(cancellable);
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(snug_texture_encode(page, snug_texture_format_at(i), &options, cancellable, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

static gpointer
cancel_soon(gpointer cancellable)
{
    g_usleep(1000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

/* Wherever the cancel lands, it must leave nothing half done in the cache. */
static void
test_cancelled_midway(gconstpointer id)
{
    g_autoptr(SnugImage) page = test_page(256, 32, 8);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(SnugBlockCache) cache = snug_block_cache_new();
    SnugEncodeOptions options = normal;
    options.cache = cache;
    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugTexture) texture =
        snug_texture_encode(page, snug_texture_format_find(id), &options, cancellable, &error);
    g_thread_join(thread);
    g_assert_true(texture || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));

    g_autoptr(GBytes) resumed = test_file(page, id, options);
    g_autoptr(GBytes) fresh = test_file(page, id, normal);
    g_assert_true(g_bytes_equal(resumed, fresh));
}

static void
test_sizes_refused(void)
{
    g_autoptr(SnugImage) page = snug_image_new(SNUG_MAX_SIDE, 3);
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_texture_encode(page, snug_texture_format_find("pvrtc-4"), &normal, NULL, &error));
    g_assert_nonnull(strstr(error->message, "powers of two"));
    g_clear_error(&error);
    g_assert_null(snug_texture_encode(page, snug_texture_format_find("webp"), &normal, NULL, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_LIMIT);
}

static void
add_for_each(const char *name, GTestDataFunc test, const char *const *ids)
{
    for (; *ids; ids++) {
        g_autofree char *path = g_strdup_printf("/encode/%s/%s", name, *ids);
        g_test_add_data_func(path, *ids, test);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree const char **ids = g_new0(const char *, snug_texture_format_count() + 1);
    for (guint i = 0; i < snug_texture_format_count(); i++)
        ids[i] = snug_texture_format_at(i)->id;
    add_for_each("repeatable", test_repeatable, ids);
    add_for_each(
        "clear-and-solid-stay", test_clear_and_solid_stay,
        (const char *[]){"png8", "webp", "rgba4444", "rgba5551", "etc1-alpha", "etc2-rgba", "bc3", NULL});
    add_for_each("clear-and-solid-stay-inside", test_clear_and_solid_stay_inside,
                 (const char *[]){"pvrtc-2", "pvrtc-4", "astc-4x4", "astc-12x12", NULL});
    add_for_each("cancelled-midway", test_cancelled_midway,
                 (const char *[]){"png8", "webp", "etc2-rgba", "pvrtc-4", "astc-6x6", NULL});
    g_test_add_func("/encode/cache-changes-nothing", test_cache_changes_nothing);
    g_test_add_func("/encode/cache-keeps-what-is-used", test_cache_keeps_what_is_used);
    g_test_add_func("/encode/pvrtc-change-stays-local", test_pvrtc_change_stays_local);
    g_test_add_func("/encode/quality", test_quality);
    g_test_add_func("/encode/etc2-modes", test_etc2_modes);
    g_test_add_func("/encode/cancelled", test_cancelled);
    g_test_add_func("/encode/sizes-refused", test_sizes_refused);
    return g_test_run();
}
