#include "support.h"

#define KEY(key, value) "<key>" key "</key>" value
#define STRING(key, value) KEY(key, "<string>" value "</string>")
#define NUMBER(key, value) KEY(key, "<real>" #value "</real>")
#define DICT(key, members) KEY(key, "<dict>" members "</dict>")
#define PLIST(members) "<?xml version=\"1.0\"?>\n<plist><dict>" members "</dict></plist>"
#define ONE_FRAME(name, members) PLIST(DICT("frames", DICT(name, members)))
#define SQUARE STRING("frame", "{{0,0},{4,4}}")
#define EGRET(members) "{\"file\":\"ui.png\",\"frames\":{\"a\":{" members "}}}"

static void
assert_reads(const char *path, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugSheet) sheet = snug_sheet_load(path, &error);
    g_assert_no_error(error);
    g_autofree char *description = describe_sheet(sheet);
    g_assert_cmpstr(description, ==, expected);
}

static void
assert_refused(const char *path, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_sheet_load(path, &error));
    assert_contains(error->message, reason);
    assert_contains(error->message, scratch_folder());
}

/* As other tools write them: a file, its text, and what it holds. */
static const char *const foreign[][3] = {
    {"zero.plist",
     ONE_FRAME("gem.png",
               NUMBER("x", 12) NUMBER("y", 2) NUMBER("width", 6) STRING("height", "4") NUMBER("offsetX", -1.5)
                   NUMBER("offsetY", 2) NUMBER("originalWidth", 13) NUMBER("originalHeight", -10)),
     "zero.png\ngem.png: page 0 at 12,2 6x4, 2,1 in 13x10\n"},
    {"one.plist",
     ONE_FRAME("a&amp;b", STRING("frame", "{{12, 2}, {6, 4}}") STRING("offset", "{-1.5, 2}")
                              STRING("sourceSize", "{13, 10}")),
     "one.png\na&b: page 0 at 12,2 6x4, 2,1 in 13x10\n"},
    {"zwoptex.plist",
     ONE_FRAME("gem", STRING("textureRect", "{{12,2},{4,6}}") STRING("spriteSize", "{6,4}")
                          KEY("textureRotated", "<true/>")
                              KEY("aliases", "<array><string>jewel</string><string>gem</string></array>")),
     "zwoptex.png\ngem: page 0 at 12,2 6x4 clockwise, 0,0 in 6x4\njewel: page 0 at 12,2 6x4 clockwise, 0,0 "
     "in 6x4\n"},
    {"polygon.plist",
     ONE_FRAME("gem", STRING("textureRect", "{{0,0},{4,4}}") STRING("anchor", "{0.5,0}")
                          STRING("vertices", "0 0 4 0 0 4") STRING("triangles", "2 0 1")),
     "polygon.png\ngem: page 0 at 0,0 4x4, 0,0 in 4x4, pivot 2,4, triangle 0,4 0,0 4,0\n"},
    {"overhang.plist",
     ONE_FRAME("a", STRING("textureRect", "{{0,0},{4,4}}") STRING("spriteOffset", "{-1,0}")
                        STRING("vertices", "-1 0 3 0 3 4") STRING("triangles", "0 1 2")
                            KEY("aliases", "<array><string>b</string></array>")),
     "overhang.png\na: page 0 at 0,0 4x4, 0,0 in 5x4, triangle 0,0 4,0 4,4\n"
     "b: page 0 at 0,0 4x4, 0,0 in 5x4, triangle 0,0 4,0 4,4\n"},
    {"slip.json",
     EGRET("\"x\":1,\"y\":1,\n\"w\":6,\"h\":4,\"offX\":\"2\",\"offY\":-1,\"sourceW\":6,\"sourceH\":4"),
     "ui.png\na: page 0 at 1,1 6x4, 2,0 in 8x5\n"},
    {"digits.fnt",
     "{\"file\":\"d.png\",\"frames\":{\n\"/\":{\"x\":1,\"y\":1,\"w\":6,\"h\":4,\"xadvance\":9}}}",
     "d.png\nU+002F.png: page 0 at 1,1 6x4, 0,0 in 9x4, glyph 47\n"},
    {"run.json",
     "{\"mc\":{\"run\":{\"labels\":[{\"name\":\"go\",\"frame\":3}],\"frames\":[\n"
     "{\"res\":\"A\",\"x\":-3,\"y\":-4,\"duration\":2},{\"res\":\"A\",\"x\":1},{},{\"frame\":2}]}},\n"
     "\"res\":{\"A\":{\"x\":2,\"y\":2,\"w\":6,\"h\":4},\"B\":{\"x\":9,\"y\":9,\"w\":1,\"h\":1}}}",
     "run.png\nB: page 0 at 9,9 1x1, 0,0 in 1x1\nrun_1: page 0 at 2,2 6x4, 0,0 in 10x8, pivot 3,4\n"
     "run_2: page 0 at 2,2 6x4, 4,4 in 10x8, pivot 3,4\nrun_3: page 0 at 0,0 0x0, 0,0 in 10x8, pivot 3,4\n"
     "clip run at 24, loop: run_1*2 run_2*1[go] run_3*1 run_1*1\n"},
    {"old.atlas",
     "\nold.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\nrun\n\trotate: true\n\txy: 20, "
     "2\n\tsize: 6, 4\n"
     "\torig: 13, 10\n\toffset: 2, 5\n\tindex: 3\nhead\n  rotate: false\n  xy: 0, 0\n  size: 1, 1\n  index: "
     "-1\n",
     "old.png\nhead: page 0 at 0,0 1x1, 0,0 in 1x1\nrun_3: page 0 at 20,2 6x4 anticlockwise, 2,1 in 13x10\n"},
    {"big.ini",
     "; made in 2012\n[BigTexture]\nName = \"Big_0\" ; the page\nBlockSize=1\n[Block]\nblock0 = 12, 2, 16, "
     "8, 1, -1, 2\n",
     "Big_0.png\nbig_0: page 0 at 12,2 6x4 clockwise, 0,0 in 8x8\n"},
    {"mesh.tpsheet",
     "# a comment\n:format=40300\n:texture=art\\m.png\n:size=32x32\n\na%3Bb;2;26;6;4; 0.5;0.5; 0;0;0;0; "
     "3;0;0;6;0;0;4; 1;0;1;2\n",
     "art/m.png\na;b: page 0 at 2,2 6x4, 0,0 in 6x4, triangle 0,4 6,4 0,0\n"},
    {"arial.fnt",
     "info face=\"Arial\"\ncommon lineHeight=12 base=9\npage id=0 file=\"a b.png\"\nchars count=2\n"
     "char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=9 xadvance=4 page=0\n"
     "char id=106  x=5 y=0 width=4 height=9 xoffset=-1 yoffset=2 xadvance=3 page=0\nkerning first=1 second=2 "
     "amount=1\n",
     "a b.png\nU+0020.png: page 0 at 0,0 0x0, 0,9 in 4x12, glyph 32\nU+006A.png: page 0 at 5,0 4x9, 0,2 in "
     "4x12, glyph 106\n"},
    {"site.css",
     "/* icons */\nbody { color: red }\n.gem{max-width:99px;width:6px;height:4px;\nbackground:url(ui.png) "
     "-2px 0 no-repeat}",
     "ui.png\ngem: page 0 at 2,0 6x4, 0,0 in 6x4\n"},
    {"gem.tres",
     "[gd_resource type=\"AtlasTexture\" format=3]\n[ext_resource type=\"Texture2D\" uid=\"uid://b\" "
     "path=\"res://ui.png\" id=\"1_a\"]\n"
     "[resource]\natlas = ExtResource(\"1_a\")\nregion = Rect2(2, 2, 6, 4)\nmargin = Rect2(2, 1, 7, 6)\n",
     "ui.png\ngem: page 0 at 2,2 6x4, 2,1 in 13x10\n"},
};

static void
test_other_tools(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(foreign); i++)
        assert_reads(put_text(foreign[i][0], foreign[i][1]), foreign[i][2]);
}

static void
test_saved_on_windows(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(foreign); i++) {
        g_autoptr(GString) text = g_string_prepend(g_string_new(foreign[i][1]), "\xEF\xBB\xBF");
        g_string_replace(text, "\n", "\r\n", 0);
        assert_reads(put_text(foreign[i][0], text->str), foreign[i][2]);
    }
}

static void
test_damaged(void)
{
    static const char *const rows[][2] = {
        {"", "the file is empty"},
        {"{\"name\":\"package\"}", "not a sprite sheet"},
        {"{\"file\":\"ui.png\",\"frames\":{}}", "no frames"},
        {"{\"file\":\"ui.png\",\n\"frames\":{\"a\":{\"x\":", "line 2"},
        {EGRET("\"x\":0,\"y\":0,\"w\":-4,\"h\":4"), "place or size of “a”"},
        {EGRET("\"x\":0,\"y\":0,\"w\":4"), "place or size of “a”"},
        {EGRET("\"x\":1e300,\"y\":0,\"w\":4,\"h\":4"), "place or size of “a”"},
        {EGRET("\"x\":0,\"y\":0,\"w\":4,\"h\":4,\"sourceW\":4294967300"), "place or size of “a”"},
        {EGRET("\"x\":16383,\"y\":0,\"w\":4,\"h\":4"), "outside its page"},
        {EGRET("\"x\":0,\"y\":0,\"w\":4,\"h\":4,\"scale9grid\":\"3,3,9,9\""), "nine-slice"},
        {EGRET("\"x\":0,\"y\":0,\"w\":4,\"h\":4,\"offX\":\"n/a\""), "place or size of “a”"},
        {ONE_FRAME("../a.png", SQUARE), "leads out of its folder"},
        {ONE_FRAME("C:\\a.png", SQUARE), "leads out of its folder"},
        {ONE_FRAME("a&#10;b", SQUARE), "not plain"},
        {ONE_FRAME("a", SQUARE STRING("vertices", "0 0 1 1") STRING("triangles", "0 1 2")), "outline of “a”"},
        {ONE_FRAME("a", KEY("x", "<real>1,5</real>")), "line 2: “1,5” is not a number"},
        {PLIST(DICT("frames", DICT("a", SQUARE)) DICT("metadata", STRING("size", "{3,4}"))),
         "outside its page"},
        {"<plist><dict><key>frames</key>\n<dict><key>a</ke", "line 2"},
        {"<!DOCTYPE plist [<!ENTITY a \"aaaa\"><!ENTITY b "
         "\"&a;&a;&a;\">]>\n<plist><string>&b;</string></plist>",
         "not valid XML"},
        {"<TextureAtlas><SubTexture name='a' x='0' y='0' width='1' height='1'/>"
         "<SubTexture name='a' x='1' y='0' width='1' height='1'/></TextureAtlas>",
         "two frames are named “a”"},
        {"[BigTexture]\nBlockSize=2000000000\n[Block]\nBlock0=0,0,1,1,0,0,0\n", "block 1 is missing"},
        {"[BigTexture]\nBlockSize=1\n[Block]\nBlock0=8,8,0,0,1,0,1,1,0,1\n", "ten values"},
        {":format=40300\n:size=8x8\na;0;0", "line 3"},
        {"a.png\nsize: 8,8\na\n bounds: 0,0,1,1\n rotate: 180\n", "turned by other than a quarter"},
        {"common lineHeight=9\npage id=0 file=\"a.png\"\nchars count=2\n"
         "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1\n",
         "cut short"},
        {"{\"mc\":{\"a\":{\"frameRate\":-1,\"frames\":[{}]}},\"res\":{}}", "timing"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_refused(put_text("sheet", rows[i][0]), rows[i][1]);
}

static void
test_nesting(void)
{
    static const char *const rows[][2] = {
        {"<plist>", "<array>"}, {"<TextureAtlas>", "<a>"}, {"{\"a\":", "["}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GString) text = g_string_new(rows[i][0]);
        for (int depth = 0; depth < 100000; depth++)
            g_string_append(text, rows[i][1]);
        assert_refused(put_text("deep", text->str), "limit of 64 levels");
    }
}

static void
test_numbered_pages(void)
{
    const char *first = put_text("hd/ui@2x.plist", ONE_FRAME("a", SQUARE));
    put_text("hd/ui-1@2x.plist", ONE_FRAME("b", SQUARE));
    put_text("hd/ui-2@2x.plist", ONE_FRAME("c", SQUARE));
    assert_reads(first, "ui@2x.png\na: page 0 at 0,0 4x4, 0,0 in 4x4\n");

    save_manifest(scratch_folder(), "ui", (const char *[]){"hd/ui@2x.plist", "hd/ui-1@2x.plist", NULL});
    save_manifest(scratch_folder(), "ui-2", (const char *[]){"hd/ui-2@2x.plist", NULL});
    assert_reads(
        first,
        "ui@2x.png\nui-1@2x.png\na: page 0 at 0,0 4x4, 0,0 in 4x4\nb: page 1 at 0,0 4x4, 0,0 in 4x4\n");
    put_text("hd/ui-1@2x.plist", "<plist><dict>");
    assert_refused(first, "ui-1@2x.plist: not valid XML");
}

#define PIXI(name, related)                                                                                  \
    "{\"frames\":{\"" name "\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}},\"animations\":{\"" name       \
    "\":[\"a\",\"b\",\"b\"]},\"meta\":{\"image\":\"p.png\",\"related_multi_packs\":[" related "]}}"

static void
test_related_pages(void)
{
    const char *first = put_text("a.json", PIXI("a", "\"more/b.json\",\"a.json\",\"more/b.json\""));
    assert_refused(first, "b.json");
    put_text("more/b.json", PIXI("b", "\"../a.json\""));
    assert_reads(first,
                 "p.png\nmore/p.png\na: page 0 at 0,0 1x1, 0,0 in 1x1\nb: page 1 at 0,0 1x1, 0,0 in 1x1\n"
                 "clip a at 12, loop: a*1 b*2\nclip b at 12, loop: a*1 b*2\n");
}

static void
test_animation_cache(void)
{
    const char *version_1 = put_text(
        "old.plist",
        PLIST(DICT("animations",
                   DICT("idle", NUMBER("delay", 0.2) KEY(
                                    "frames", "<array><string>a</string><string>lost</string></array>")))));
    assert_refused(version_1, "only animations");
    put_text("hero.plist", ONE_FRAME("a", SQUARE));
    put_text("other.plist", ONE_FRAME("z", SQUARE));
    assert_reads(version_1, "hero.png\na: page 0 at 0,0 4x4, 0,0 in 4x4\nclip idle at 5, loop: a*1\n");

    const char *version_2 = put_text(
        "new.plist",
        PLIST(DICT("properties", KEY("spritesheets", "<array><string>hero.plist</string></array>")) DICT(
            "animations",
            DICT("idle", NUMBER("delayPerUnit", 0.2)
                             KEY("frames",
                                 "<array><dict>" STRING("spriteframe", "a") NUMBER("delayUnits", 1)
                                     DICT("notification", KEY("blink", "<true/>")) "</dict><dict>" STRING(
                                         "spriteframe", "a") NUMBER("delayUnits", 0.5) "</dict></array>")))));
    assert_reads(version_2,
                 "hero.png\na: page 0 at 0,0 4x4, 0,0 in 4x4\nclip idle at 10, loop: a*2(blink) a*1\n");
}

static void
test_blo_name_list(void)
{
    static const guint8 blo[76 + 28] = {3, 0,    0,        0,        0xB0,     0xB4,
                                        0, 0xCC, [72] = 1, [84] = 6, [88] = 4, [101] = 0xCC};
    const char *path = put_bytes("big.blo", blo, sizeof blo);
    assert_reads(path, "big.png\nbig_0: page 0 at 0,0 6x4, 0,0 in 6x4\n");
    put_text("big.blo.txt", "\xEF\xBB\xBFgem.png\r\n\r\n");
    assert_reads(path, "big.png\ngem.png: page 0 at 0,0 6x4, 0,0 in 6x4\n");
    put_text("big.blo.txt", "gem.png\ncoin.png\n");
    assert_refused(path, "one name for each frame");
    assert_refused(put_bytes("big.blo", blo, sizeof blo - 1), "damaged");
}

static void
test_file_names(void)
{
    static const char *const rows[][3] = {
        {"egret", "icons/gem_png", "icons/gem.png"},
        {"egret", "sky_JPG", "sky.JPG"},
        {"egret", "gem_blue", "gem_blue.png"},
        {"egret", "_png", "_png.png"},
        {"cocos2d", "a.b.c.png", "a.b.c.png"},
        {"cocos2d", "icons\\gem_png", "icons/gem_png.png"},
        {"libgdx", "v1.2", "v1.2.png"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(SnugSheet) sheet = new_sheet(1);
        sheet->target = rows[i][0];
        g_autofree char *name = snug_sheet_file_name(sheet, snug_sheet_add_frame(sheet, rows[i][1]));
        g_assert_cmpstr(name, ==, rows[i][2]);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/read/other-tools", test_other_tools);
    g_test_add_func("/read/saved-on-windows", test_saved_on_windows);
    g_test_add_func("/read/damaged", test_damaged);
    g_test_add_func("/read/nesting", test_nesting);
    g_test_add_func("/read/numbered-pages", test_numbered_pages);
    g_test_add_func("/read/related-pages", test_related_pages);
    g_test_add_func("/read/animation-cache", test_animation_cache);
    g_test_add_func("/read/blo-name-list", test_blo_name_list);
    g_test_add_func("/read/file-names", test_file_names);
    return run_tests();
}
