#include "support.h"

static char *
write_text(const char *id, const SnugSheet *sheet, const char *name)
{
    g_autoptr(GPtrArray) files = save_sheet(snug_target_find(id), sheet, scratch_folder());
    char *text = file_text(files, name);
    g_assert_nonnull(text);
    return text;
}

typedef struct {
    const char *target, *file, *expected;
} Literal;

static void
check_literals(const Literal *literals, gsize count, void (*adjust)(SnugSheet *, const SnugTarget *))
{
    for (const Literal *literal = literals; literal < literals + count; literal++) {
        const SnugTarget *target = snug_target_find(literal->target);
        g_autoptr(SnugSheet) sheet = new_sheet(1);
        add_sprite(sheet, target, "icons/gem.png")->glyph = 'A';
        if (adjust)
            adjust(sheet, target);
        g_autofree char *text = write_text(literal->target, sheet, literal->file);
        assert_contains(text, literal->expected);
    }
}

static void
test_geometry(void)
{
    static const Literal literals[] = {
        {"cocos2d", "ui.plist",
         "<key>icons/gem.png</key><dict>\n\t\t\t<key>aliases</key><array/>\n"
         "\t\t\t<key>spriteOffset</key><string>{-1.5,2}</string>\n"
         "\t\t\t<key>spriteSize</key><string>{6,4}</string>\n"
         "\t\t\t<key>spriteSourceSize</key><string>{13,10}</string>\n"
         "\t\t\t<key>textureRect</key><string>{{12,2},{6,4}}</string>\n\t\t\t<key>textureRotated</key><true/"
         ">"},
        {"cocos2d-2", "ui.plist",
         "<key>frame</key><string>{{12,2},{6,4}}</string>\n\t\t\t<key>offset</key><string>{-1.5,2}</string>\n"
         "\t\t\t<key>rotated</key><true/>"},
        {"creator", "ui.plist", "<key>size</key><string>{32,32}</string>"},
        {"egret", "ui.json",
         "\"icons/gem_png\": "
         "{\"x\":12,\"y\":2,\"w\":6,\"h\":4,\"offX\":2,\"offY\":1,\"sourceW\":13,\"sourceH\":10}"},
        {"egret-font", "ui.fnt",
         "\"A\": {\"x\":12,\"y\":2,\"w\":6,\"h\":4,\"offX\":2,\"offY\":1,\"sourceW\":13,"},
        {"egret-movieclip", "ui.json", "{\"res\":\"icons/gem_png\",\"x\":2,\"y\":1}"},
        {"bmfont", "ui.fnt",
         "\npage id=0 file=\"ui.png\"\nchars count=1\n"
         "char id=65 x=12 y=2 width=6 height=4 xoffset=2 yoffset=1 xadvance=13 "},
        {"pixi", "ui.json",
         "{\"frame\":{\"x\":12,\"y\":2,\"w\":6,\"h\":4},\"rotated\":true,\"trimmed\":true,"
         "\"spriteSourceSize\":{\"x\":2,\"y\":1,\"w\":6,\"h\":4},\"sourceSize\":{\"w\":13,\"h\":10}}"},
        {"phaser", "ui.json",
         "{\"filename\":\"icons/gem.png\",\"frame\":{\"x\":12,\"y\":2,\"w\":6,\"h\":4},\"rotated\":false"},
        {"libgdx", "ui.atlas",
         "ui.png\nsize: 32,32\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
         "icons/gem\n  bounds: 12,2,6,4\n  offsets: 2,5,13,10\n  rotate: 90\n"},
        {"starling", "ui.xml",
         "<SubTexture name=\"icons/gem\" x=\"12\" y=\"2\" width=\"4\" height=\"6\" rotated=\"true\" "
         "frameX=\"-2\" "
         "frameY=\"-1\" frameWidth=\"13\" frameHeight=\"10\"/>"},
        {"godot", "ui.sprites/icons/gem.tres",
         "path=\"../../ui.png\" id=\"1\"]\n\n[resource]\natlas = ExtResource(\"1\")\nregion = Rect2(12, 2, "
         "6, 4)\n"
         "margin = Rect2(2, 1, 7, 6)\n"},
        {"unity", "ui.tpsheet", "\nicons-gem;12;26;6;4; 0.75;0; 0;0;0;0\n"},
        {"css", "ui.css",
         ".icons-gem { display: inline-block; width: 6px; height: 4px; background: url(\"ui.png\") -12px "
         "-2px no-repeat; }"},
        {"c-header", "ui.h", "    UI_FRAME_ICONS_GEM = 0,\n    UI_NUM_FRAMES = 1\n"},
        {"ini", "ui.ini",
         "[BigTexture]\r\nName=ui.png\r\nBlockSize=1\r\n[Block]\r\nBlock0=12,2,16,8,1,0,0\r\n"},
        {"ini", "ui.ini.txt", "icons/gem.png\n"},
    };
    check_literals(literals, G_N_ELEMENTS(literals), NULL);
}

static void
add_pivot_and_borders(SnugSheet *sheet, const SnugTarget *target)
{
    SnugSheetFrame *frame = snug_sheet_frame(sheet, 0);
    *frame = (SnugSheetFrame){
        frame->name,          .rect = {0, 0, 20, 10}, .source = {20, 10},        .has_pivot = TRUE,
        .pivot = {0.25, 0.9}, .has_nine_slice = TRUE, .nine_slice = {1, 2, 3, 4}};
}

static void
test_pivots_and_nine_slices(void)
{
    static const Literal literals[] = {
        {"cocos2d", "ui.plist", "<key>anchor</key><string>{0.25,0.1}</string>"},
        {"egret", "ui.json", "\"scale9grid\":\"1,2,16,4\""},
        {"egret-movieclip", "ui.json", "\"x\":-5,\"y\":-9}"},
        {"pixi", "ui.json",
         "\"anchor\":{\"x\":0.25,\"y\":0.9},\"borders\":{\"left\":1,\"top\":2,\"right\":3,\"bottom\":4}"},
        {"phaser", "ui.json",
         "\"pivot\":{\"x\":0.25,\"y\":0.9},\"scale9Borders\":{\"x\":1,\"y\":2,\"w\":16,\"h\":4}"},
        {"libgdx", "ui.atlas", "  split: 1,3,2,4\n"},
        {"starling", "ui.xml", "pivotX=\"5\" pivotY=\"9\""},
        {"unity", "ui.tpsheet", ":borders=enabled\n\nicons-gem;0;22;20;10; 0.25;0.1; 1;3;2;4\n"},
    };
    check_literals(literals, G_N_ELEMENTS(literals), add_pivot_and_borders);
}

static void
add_ping_pong(SnugSheet *sheet, const SnugTarget *target)
{
    add_sprite(sheet, target, "b.png");
    add_sprite(sheet, target, "c_07.png");
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, "swing", 8);
    clip->playback = SNUG_PLAY_PING_PONG;
    snug_sheet_clip_add_step(clip, 0, 2)->label = g_strdup("start");
    snug_sheet_clip_add_step(clip, 1, 1)->event = g_strdup("@hit");
    snug_sheet_clip_add_step(clip, 2, 3)->label = g_strdup("back");
}

static void
test_clips(void)
{
    static const Literal literals[] = {
        {"egret-movieclip", "ui.json",
         "{\"name\":\"start\",\"frame\":1,\"end\":3},\n        {\"name\":\"back\",\"frame\":4,\"end\":7}\n"},
        {"egret-movieclip", "ui.json",
         "{\"name\":\"@hit\",\"frame\":3},\n        {\"name\":\"@hit\",\"frame\":7}\n"},
        {"egret-movieclip", "ui.json",
         "\"duration\":3},\n        {\"res\":\"b_png\",\"x\":2,\"y\":1}\n      ]"},
        {"cocos2d", "ui-animations.plist", "<key>delayPerUnit</key><real>0.125</real>"},
        {"cocos2d", "ui-animations.plist", "<string>b.png</string>\n\t\t\t\t</dict>\n\t\t\t</array>"},
        {"cocos2d-2", "ui-animations.plist",
         "<key>spritesheets</key><array>\n\t\t\t<string>ui.plist</string>"},
        {"pixi", "ui.json",
         "\"swing\": "
         "[\"icons/gem.png\",\"icons/gem.png\",\"b.png\",\"c_07.png\",\"c_07.png\",\"c_07.png\",\"b.png\"]"},
        {"godot", "ui.tres",
         "ExtResource(\"2\")}],\n\"loop\": true,\n\"name\": &\"swing\",\n\"speed\": 8\n}]"},
        {"libgdx", "ui.atlas", "\nc\n  bounds: 12,2,6,4\n  offsets: 2,5,13,10\n  rotate: 90\n  index: 7\n"},
        {"spine", "ui.atlas", "\nc_07\n"},
        {"c-header", "ui.h", "UI_CLIP_SWING = 0,"},
    };
    check_literals(literals, G_N_ELEMENTS(literals), add_ping_pong);
}

static void
double_scale(SnugSheet *sheet, const SnugTarget *target)
{
    snug_sheet_frame(sheet, 0)->has_nine_slice = TRUE;
    snug_sheet_frame(sheet, 0)->nine_slice = (SnugInsets){1, 2, 3, 4};
    sheet->scale = 2 * SNUG_SCALE_FULL;
    sheet->premultiplied = sheet->mipmaps = TRUE;
    sheet->sampling = SNUG_SAMPLING_NEAREST;
    sheet->wrap = SNUG_WRAP_REPEAT;
}

static void
test_scale_and_sampler(void)
{
    static const Literal literals[] = {
        {"pixi", "ui.json", "\"borders\":{\"left\":0.5,\"top\":1,\"right\":1.5,\"bottom\":2}"},
        {"pixi", "ui.json", "\"scale\": 2"},
        {"css", "ui.css",
         "width: 3px; height: 2px; background: url(\"ui.png\") -6px -1px / 16px 16px no-repeat;"},
        {"libgdx", "ui.atlas", "filter: MipMapNearestNearest,Nearest\nrepeat: xy\npma: true\n"},
        {"cocos2d", "ui.plist", "<key>premultiplyAlpha</key><true/>"},
    };
    check_literals(literals, G_N_ELEMENTS(literals), double_scale);
}

static void
test_blo_layout(void)
{
    static const guint8 expected[76 + 28] = {1,         0,        0,         0,        'u',       'i',
                                             '.',       'p',      'n',       'g',      [68] = 32, [72] = 1,
                                             [76] = 12, [80] = 2, [84] = 16, [88] = 8, [100] = 1};
    const SnugTarget *target = snug_target_find("blo");
    g_autoptr(SnugSheet) sheet = new_sheet(1);
    add_sprite(sheet, target, "gem.png");
    g_autoptr(GPtrArray) files = save_sheet(target, sheet, scratch_folder());
    const SnugDataFile *file = files->pdata[0];
    g_assert_cmpmem(g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes), expected,
                    sizeof expected);
}

static void
test_spelling(void)
{
    static const char *const rows[][4] = {
        /* target, file, frame, the key that clashes */
        {"cocos2d", "a\tb\xEF\xBF\xBF.png", "a_b___.png", "a_b___.png"},
        {"creator", "icons/gem.png", "icons/gem.png", "icons-gem"},
        {"egret", "a,b.c.png", "a_b_c_png", "a_b_c_png"},
        {"libgdx", " a:b_007.png", "_a_b_007", "_a_b_7"},
        {"godot", "Icons/a?.png", "Icons/a_", "icons/a_"},
        {"css", "a b/c.d.png", "a-b-c-d", "a-b-c-d"},
        {"c-header", "按/a-1.png", "按/a-1.png", "U6309_A_1"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        const SnugTarget *target = snug_target_find(rows[i][0]);
        g_autofree char *spelled = target->spell(rows[i][1]);
        g_autofree char *key = snug_target_frame_key(target, spelled);
        g_assert_cmpstr(spelled, ==, rows[i][2]);
        g_assert_cmpstr(key, ==, rows[i][3]);
    }
}

static void
assert_refused(const char *id, const SnugSheet *sheet, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_target_write(snug_target_find(id), sheet, &(SnugWriteOptions){}, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_REFUSED);
    assert_contains(error->message, reason);
}

static void
test_unfit_names(void)
{
    g_autoptr(SnugSheet) sheet = new_sheet(0);
    snug_sheet_page_add_texture(snug_sheet_add_page(sheet, "ui", (SnugSize){32, 32}),
                                "a:\"按钮按钮按钮按钮按钮按钮按钮按钮按钮按.png");
    add_sprite(sheet, snug_target_find("egret"), "a.png")->glyph = 'a';
    assert_refused("blo", sheet, "63 bytes");
    assert_refused("libgdx", sheet, "“:”");
    assert_refused("bmfont", sheet, "“\"”");
    snug_sheet_clip_add_step(snug_sheet_add_clip(sheet, "a b", 1), 0, 1);
    SnugSheetStep *step = snug_sheet_clip_add_step(snug_sheet_add_clip(sheet, "a-b", 1), 0, 1);
    assert_refused("c-header", sheet, "“a b” and “a-b”");
    step->event = g_strdup("ring\a");
    assert_refused("cocos2d", sheet, "“ring_”");
}

static void
test_fonts_and_movieclips_have_limits(void)
{
    const SnugTarget *egret = snug_target_find("egret");
    g_autoptr(SnugSheet) sheet = new_sheet(1);
    add_sprite(sheet, egret, "a.png")->glyph = 'a';
    SnugSheetFrame *frame = add_sprite(sheet, egret, "b.png");
    assert_refused("bmfont", sheet, "“b_png” stands for no character");
    frame->glyph = 'a';
    assert_refused("bmfont", sheet, "the same character");
    frame->glyph = 0x1F600;
    assert_refused("egret-font", sheet, "cannot draw");

    snug_sheet_page_add_texture(snug_sheet_add_page(sheet, "ui-1", (SnugSize){32, 32}), "ui-1.png");
    frame->page = 1;
    assert_refused("bmfont", sheet, "one page");
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, "run", 12);
    snug_sheet_clip_add_step(clip, 0, 1);
    snug_sheet_clip_add_step(clip, 1, 1);
    assert_refused("egret-movieclip", sheet, "“run” does not fit on one page");
}

static SnugTextureChoice
parse_texture(const char *text)
{
    SnugTextureChoice choice;
    g_assert_true(snug_texture_choice_parse(text, &choice, NULL));
    return choice;
}

static void
test_containers(void)
{
    static const struct {
        const char *target, *texture;
        gboolean mipmaps;
        SnugContainer container;
        const char *message; /* part of the caveat, or of the refusal if there is no container */
    } rows[] = {
        {"cocos2d", "png", TRUE, SNUG_CONTAINER_OWN},
        {"cocos2d", "rgba4444", FALSE, SNUG_CONTAINER_PVR_CCZ},
        {"cocos2d", "etc1", FALSE, SNUG_CONTAINER_PKM},
        {"cocos2d", "etc1", TRUE, 0, "mipmaps"},
        {"axmol", "etc2-rgba:pvr", TRUE, 0, "mipmaps"},
        {"axmol", "astc-6x6", TRUE, SNUG_CONTAINER_PVR},
        {"creator", "etc1-alpha", TRUE, 0, "mipmaps"},
        {"cocos2d", "etc1:ktx", FALSE, 0, "but it can load etc1:pkm"},
        {"cocos2d", "astc-6x6", FALSE, 0, "axmol and creator"},
        {"cocos2d", "etc2-rgba:pvr", FALSE, 0, "axmol and creator"},
        {"cocos2d-2", "pvrtc-4", FALSE, SNUG_CONTAINER_PVR2},
        {"cocos2d-2", "etc1", FALSE, SNUG_CONTAINER_PKM, "2.1.4"},
        {"axmol", "astc-6x6", FALSE, SNUG_CONTAINER_ASTC},
        {"axmol", "astc-6x6:astc", TRUE, 0, "mipmaps"},
        {"creator", "astc-6x6", FALSE, SNUG_CONTAINER_ASTC, "2.4.11"},
        {"creator", "pvrtc-4:pvr.ccz", FALSE, 0, "but it can load pvrtc-4:pvr"},
        {"egret", "etc1-alpha", FALSE, SNUG_CONTAINER_KTX, "assetsmanager"},
        {"egret", "etc2-rgba", FALSE, 0, "ETC1 or PVRTC"},
        {"binary", "bc3", TRUE, SNUG_CONTAINER_KTX},
        {"starling", "webp", FALSE, 0, "PNG and JPEG"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        SnugTextureChoice choice = parse_texture(rows[i].texture);
        const char *caveat = NULL;
        g_autoptr(GError) error = NULL;
        gboolean loads = snug_target_choose_container(snug_target_find(rows[i].target), &choice,
                                                      rows[i].mipmaps, &caveat, &error);
        g_assert_cmpint(loads ? choice.container : 0, ==, rows[i].container);
        const char *message = loads ? caveat : error->message;
        g_assert_cmpint(message != NULL, ==, rows[i].message != NULL);
        if (message && rows[i].message)
            assert_contains(message, rows[i].message);
    }
}

static void
test_every_target_loads_png(void)
{
    g_assert_cmpstr(snug_target_at(0)->id, ==, "cocos2d");
    for (guint i = 0; i < snug_target_count(); i++) {
        SnugTextureChoice choice = parse_texture("png");
        const char *caveat = NULL;
        g_assert_true(snug_target_choose_container(snug_target_at(i), &choice, TRUE, &caveat, NULL));
        g_assert_null(caveat);
    }
}

static void
test_texture_names(void)
{
    g_autofree char *cocos = snug_target_alpha_file(snug_target_find("cocos2d"), "ui.pkm");
    g_autofree char *egret = snug_target_alpha_file(snug_target_find("egret"), "ui@0.5x.ktx");
    g_autofree char *wrapped = snug_target_alpha_file(snug_target_find("template"), "ui.pvr.ccz");
    g_assert_cmpstr(cocos, ==, "ui.pkm@alpha");
    g_assert_cmpstr(egret, ==, "ui@0.5x_alpha.ktx");
    g_assert_cmpstr(wrapped, ==, "ui_alpha.pvr.ccz");

    SnugTextureChoice list[] = {parse_texture("astc-6x6"), parse_texture("webp"), parse_texture("etc1-alpha"),
                                parse_texture("png")};
    g_autofree char *usual =
        snug_creator_texture_string(list, 2, SNUG_SAMPLING_LINEAR, SNUG_WRAP_CLAMP, FALSE, FALSE);
    g_autofree char *other =
        snug_creator_texture_string(list + 2, 2, SNUG_SAMPLING_NEAREST, SNUG_WRAP_MIRROR, TRUE, TRUE);
    g_assert_cmpstr(usual, ==, "7@34_4,9729,9729,33071,33071,0,0,1");
    g_assert_cmpstr(other, ==, "6@1026_0,9728,9728,33648,33648,1,1,1");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/write/geometry", test_geometry);
    g_test_add_func("/write/pivots-and-nine-slices", test_pivots_and_nine_slices);
    g_test_add_func("/write/clips", test_clips);
    g_test_add_func("/write/scale-and-sampler", test_scale_and_sampler);
    g_test_add_func("/write/blo-layout", test_blo_layout);
    g_test_add_func("/write/spelling", test_spelling);
    g_test_add_func("/write/unfit-names", test_unfit_names);
    g_test_add_func("/write/fonts-and-movieclips-have-limits", test_fonts_and_movieclips_have_limits);
    g_test_add_func("/textures/containers", test_containers);
    g_test_add_func("/textures/every-target-loads-png", test_every_target_loads_png);
    g_test_add_func("/textures/names", test_texture_names);
    return run_tests();
}
