/* Writing every container, and reading it whole, cut short and damaged. */
#include "pages.h"

#include "texture/bytes.h"
#include "texture/wrapper.h"

static SnugImage *
read_file(GBytes *file, gboolean *premultiplied)
{
    g_autoptr(GError) error = NULL;
    SnugImage *image = snug_texture_read(file, premultiplied, &error);
    g_assert_no_error(error);
    return image;
}

static void
assert_refused(GBytes *file, SnugError code, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_texture_read(file, NULL, &error));
    g_assert_error(error, SNUG_ERROR, (int)code);
    g_assert_nonnull(strstr(error->message, words));
}

static void
assert_reads_back(const SnugTexture *texture, SnugContainer container)
{
    g_autoptr(GBytes) alpha_file = NULL;
    g_autoptr(GBytes) file = snug_texture_write(texture, container, &alpha_file);
    gboolean premultiplied;
    g_autoptr(SnugImage) read = read_file(file, &premultiplied);
    g_assert_cmpint(premultiplied, ==,
                    container == SNUG_CONTAINER_PVR || container == SNUG_CONTAINER_PVR_CCZ);

    g_autoptr(SnugImage) alpha = alpha_file ? read_file(alpha_file, NULL) : NULL;
    for (int i = 0; alpha && i < read->width * read->height; i++)
        read->pixels[4 * i + 3] = alpha->pixels[4 * i + i % 3];
    g_autoptr(SnugImage) decoded = snug_texture_decode(texture, NULL);
    test_assert_same(decoded, read);
}

static void
test_files_match_the_preview(void)
{
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        const SnugTextureFormat *format = snug_texture_format_at(i);
        g_autoptr(SnugImage) page = format->pot_square ? test_page(32, 4, i) : test_page(19, 13, i);
        snug_image_premultiply(page);
        g_autoptr(SnugTexture) texture =
            test_encode(page, format->id, (SnugEncodeOptions){.mipmaps = TRUE, .premultiplied = TRUE});
        for (SnugContainer container = 0; container < SNUG_CONTAINER_COUNT; container++)
            if (snug_container_holds(container, format))
                assert_reads_back(texture, container);
    }
}

static void
test_stacked_alpha(void)
{
    g_autoptr(SnugImage) page = test_page(24, 20, 1);
    g_autoptr(SnugTexture) texture =
        test_encode(page, "etc1-alpha", (SnugEncodeOptions){.stack_alpha = TRUE});
    g_autoptr(GBytes) alpha_file = NULL;
    g_autoptr(GBytes) file = snug_texture_write(texture, SNUG_CONTAINER_PKM, &alpha_file);
    g_assert_null(alpha_file);
    g_assert_cmpuint(g_bytes_get_size(file), ==, 16 + 24 * 20);

    g_autoptr(SnugImage) both = read_file(file, NULL);
    g_autoptr(SnugImage) decoded = snug_texture_decode(texture, NULL);
    g_assert_cmpint(both->height, ==, 40);
    for (int i = 0; i < 24 * 20; i++) {
        g_assert_cmpmem(both->pixels + 4 * i, 3, decoded->pixels + 4 * i, 3);
        g_assert_cmpint(snug_image_at(both, 0, 20)[4 * i], ==, decoded->pixels[4 * i + 3]);
    }
}

static GBytes *
sample_file(const char *text)
{
    SnugTextureChoice choice;
    g_assert_true(snug_texture_choice_parse(text, &choice, NULL));
    g_autoptr(SnugImage) page = test_page(16, 16, 1);
    g_autoptr(SnugTexture) texture = test_encode(page, choice.format->id, (SnugEncodeOptions){});
    return snug_texture_write(texture, choice.container, NULL);
}

static GBytes *
patched(GBytes *file, gsize offset, int count, guint64 value)
{
    gsize size;
    guint8 *bytes = g_bytes_unref_to_data(g_bytes_ref(file), &size);
    snug_store_le(bytes + offset, count, value);
    return g_bytes_new_take(bytes, size);
}

static const char *const samples[] = {"astc-4x4:astc", "etc2-rgba:pkm", "pvrtc-2:pvr", "rgba4444:pvr2",
                                      "etc1:pvr.ccz",  "rgb888:ktx",    "bc3:dds",     "rgb565:dds"};

static void
test_cut_short(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) file = sample_file(samples[i]);
        for (gsize size = 0; size < g_bytes_get_size(file); size++) {
            g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(file, NULL), size);
            assert_refused(start, SNUG_ERROR_INVALID, size >= 48 ? "cut short" : "");
        }
    }
}

static void
test_damaged(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) file = sample_file(samples[i]);
        for (gsize offset = 0; offset < MIN(g_bytes_get_size(file), 128); offset++) {
            for (int k = 0; k < 5; k++) {
                g_autoptr(GBytes) damaged = patched(file, offset, 1, (guint8[]){0, 1, 3, 0x7F, 0xFF}[k]);
                g_autoptr(GError) error = NULL;
                g_autoptr(SnugImage) image = snug_texture_read(damaged, NULL, &error);
                g_assert_true((image == NULL) != (error == NULL));
            }
        }
    }
}

static void
test_causes(void)
{
    static const struct {
        const char *sample;
        gsize offset;
        guint32 value;
        SnugError code;
        const char *words;
    } cases[] = {
        {"etc1:ktx", 36, 16385, SNUG_ERROR_LIMIT, "16385×16"},
        {"etc1:ktx", 36, 0, SNUG_ERROR_INVALID, "no pixels"},
        {"etc1:ktx", 60, G_MAXUINT32, SNUG_ERROR_INVALID, "cut short"},
        {"etc1:ktx", 28, 0x8E8C, SNUG_ERROR_INVALID, "pixel format"},
        {"pvrtc-4:pvr", 28, 12, SNUG_ERROR_INVALID, "powers of two"},
        {"etc1:pvr.ccz", 0, SNUG_FOURCC('C', 'C', 'Z', 'p'), SNUG_ERROR_REFUSED, "encrypted"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = sample_file(cases[i].sample);
        g_autoptr(GBytes) damaged = patched(file, cases[i].offset, 4, cases[i].value);
        assert_refused(damaged, cases[i].code, cases[i].words);
    }
}

static void
test_bomb(void)
{
    g_autoptr(GBytes) file = sample_file("rgba8888:pvr");
    guint8 *padded = memcpy(g_malloc0(8 << 20), g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autoptr(GBytes) swollen = g_bytes_new_take(padded, 8 << 20);
    g_autoptr(GBytes) bomb = snug_ccz_wrap(swollen, SNUG_EFFORT_FAST);
    assert_refused(bomb, SNUG_ERROR_LIMIT, "unpacks to more");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/containers/files-match-the-preview", test_files_match_the_preview);
    g_test_add_func("/containers/stacked-alpha", test_stacked_alpha);
    g_test_add_func("/containers/cut-short", test_cut_short);
    g_test_add_func("/containers/damaged", test_damaged);
    g_test_add_func("/containers/causes", test_causes);
    g_test_add_func("/containers/bomb", test_bomb);
    return g_test_run();
}
