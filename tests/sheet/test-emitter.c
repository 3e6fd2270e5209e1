#include "support.h"

#include "sheet/emitter.h"

static GBytes *
emitter_with(const char *members)
{
    char *text = g_strconcat("<?xml version=\"1.0\"?>\n<plist><dict>"
                             "<key>speed</key><real>203.94999694824219</real>"
                             "<key>maxParticles</key><integer>50</integer>"
                             "<key>configName</key><string>a&amp;b</string>"
                             "<key>absolute</key><true/>",
                             members, "</dict></plist>", NULL);
    return g_bytes_new_take(text, strlen(text));
}

/* `cut` bytes are missing from the end of the gzip stream. */
static GBytes *
emitter_embedding(const void *image, gsize size, gsize cut)
{
    static guint8 packed[1 << 19];
    gsize read = 0, written = 0;
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    g_assert_cmpint(g_converter_convert(G_CONVERTER(gzip), image, size, packed, sizeof packed,
                                        G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                    ==, G_CONVERTER_FINISHED);
    g_autofree char *encoded = g_base64_encode(packed, written - cut);
    g_autofree char *members = g_strconcat("<key>textureFileName</key><string>art\\fire.png</string>"
                                           "<key>textureImageData</key><string>\n",
                                           encoded, "\n</string>", NULL);
    return emitter_with(members);
}

static void
test_parse(void)
{
    g_autoptr(GBytes) file = emitter_embedding("an image", 8, 0);
    g_assert_true(snug_emitter_sniff(file));
    g_autoptr(SnugEmitterFile) emitter = snug_emitter_parse(file, NULL);
    g_assert_cmpstr(emitter->texture_file, ==, "art/fire.png");
    g_assert_cmpmem(g_bytes_get_data(emitter->image, NULL), g_bytes_get_size(emitter->image), "an image", 8);
    g_autofree char *properties = g_variant_print(emitter->properties, FALSE);
    g_assert_cmpstr(properties, ==,
                    "{'absolute': <true>, 'configName': <'a&b'>, 'maxParticles': <int64 50>, 'speed': "
                    "<203.94999694824219>}");
}

static void
assert_refused(GBytes *owned, const char *reason)
{
    g_autoptr(GBytes) file = owned;
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_emitter_parse(file, &error));
    assert_contains(error->message, reason);
}

static void
test_refusals(void)
{
    const gsize bomb_size = SNUG_MAX_DOCUMENT_BYTES + 100;
    g_autofree void *zeros = g_malloc0(bomb_size);
    assert_refused(emitter_embedding(zeros, bomb_size, 0), "over 64 MiB");
    assert_refused(emitter_embedding("an image", 8, 12), "cut short");
    assert_refused(emitter_with("<key>textureImageData</key><string></string>"), "no texture");
}

static void
test_sheet_is_no_emitter(void)
{
    const SnugTarget *target = snug_target_find("cocos2d");
    g_autoptr(SnugSheet) sheet = new_sheet(1);
    add_sprite(sheet, target, "maxParticles.png");
    g_autoptr(GPtrArray) files = save_sheet(target, sheet, scratch_folder());
    GBytes *plist = ((SnugDataFile *)files->pdata[0])->bytes;
    g_assert_false(snug_emitter_sniff(plist));
    assert_refused(g_bytes_ref(plist), "not a particle emitter");
}

static void
test_write(void)
{
    const SnugTarget *target = snug_target_find("cocos2d");
    g_autoptr(GBytes) file = emitter_embedding("an image", 8, 0);
    g_autoptr(SnugEmitterFile) emitter = snug_emitter_parse(file, NULL);
    g_autoptr(SnugSheet) sheet = new_sheet(2);
    add_sprite(sheet, target, "fx/fire.png")->page = 1;
    snug_sheet_add_emitter(sheet, "fx/fire", 0, emitter->properties);
    g_autoptr(GPtrArray) files = save_sheet(target, sheet, scratch_folder());
    g_autofree char *text = file_text(files, "fx/fire.plist");
    assert_contains(
        text,
        "<dict>\n\t<key>absolute</key><true/>\n\t<key>configName</key><string>a&amp;b</string>\n"
        "\t<key>maxParticles</key><integer>50</integer>\n\t<key>speed</key><real>203.9499969482422</real>\n"
        "\t<key>spriteFrameName</key><string>fx/fire.png</string>\n"
        "\t<key>textureFileName</key><string>ui-1.png</string>\n</dict>");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/emitter/parse", test_parse);
    g_test_add_func("/emitter/refusals", test_refusals);
    g_test_add_func("/emitter/sheet-is-no-emitter", test_sheet_is_no_emitter);
    g_test_add_func("/emitter/write", test_write);
    return run_tests();
}
