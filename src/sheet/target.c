#include "sheet/target.h"

#include "sheet/formats.h"
#include "sheet/loaders.h"
#include "sheet/snb.h"
#include "sheet/spelling.h"

/* Browsers, Flash and Cocos2d-x expand any PNG and premultiply it as they load it. */
#define DECODES_PNG_FULLY (SNUG_TARGET_PREMULTIPLIES | SNUG_TARGET_LOADS_REDUCED_PNG)
#define USUAL (SNUG_TARGET_TRIMS | DECODES_PNG_FULLY)
#define STORES_EDITS (SNUG_TARGET_STORES_PIVOT | SNUG_TARGET_STORES_NINE_SLICE)
#define COCOS_2                                                                                              \
    (USUAL | SNUG_TARGET_NAMES_ARE_GLOBAL | SNUG_TARGET_STORES_CLIPS | SNUG_TARGET_STORES_EMITTERS)
#define COCOS_3 (COCOS_2 | SNUG_TARGET_STORES_PIVOT | SNUG_TARGET_READS_MARKERS)
#define FIXED_LAYOUT (SNUG_TARGET_NEEDS_SQUARE | DECODES_PNG_FULLY)
#define BINARY                                                                                               \
    (SNUG_TARGET_TRIMS | SNUG_TARGET_LISTS_TEXTURES | SNUG_TARGET_STORES_SAMPLER | STORES_EDITS |            \
     SNUG_TARGET_STORES_CLIPS | SNUG_TARGET_STORES_EMITTERS)

static const SnugTarget targets[] = {
    {"cocos2d", N_("Cocos2d-x"), N_("A plist for Cocos2d-x 3 and 4, and for Cocos2d-JS"), ".plist",
     SNUG_TURN_CLOCKWISE, COCOS_3, snug_spell_plain, snug_cocos_write_3, &snug_loader_cocos2d},
    {"cocos2d-2", N_("Cocos2d-x 2"), N_("The older plist, for Cocos2d-x 2 and Cocos2d-html5"), ".plist",
     SNUG_TURN_CLOCKWISE, COCOS_2, snug_spell_plain, snug_cocos_write_2, &snug_loader_cocos2d_2},
    {"axmol", N_("Axmol"), N_("A plist for Axmol, the successor of Cocos2d-x"), ".plist", SNUG_TURN_CLOCKWISE,
     COCOS_3, snug_spell_plain, snug_cocos_write_3, &snug_loader_axmol},
    {"creator", N_("Cocos Creator"), N_("A plist to import into Cocos Creator 2 or 3"), ".plist",
     SNUG_TURN_CLOCKWISE,
     SNUG_TARGET_TRIMS | SNUG_TARGET_LOADS_REDUCED_PNG | SNUG_TARGET_LISTS_TEXTURES |
         SNUG_TARGET_STACKS_ALPHA | SNUG_TARGET_STORES_SAMPLER,
     snug_spell_plain, snug_creator_write, &snug_loader_creator, .fold = snug_spell_flat},
    {"egret", N_("Egret"), N_("A sprite sheet for Egret"), ".json", SNUG_TURN_NONE,
     USUAL | SNUG_TARGET_STORES_NINE_SLICE | SNUG_TARGET_NAMES_ARE_GLOBAL, snug_spell_egret, snug_egret_write,
     &snug_loader_egret, .unspell = snug_unspell_egret},
    {"egret-movieclip", N_("Egret MovieClip"), N_("Animations for Egret, with their labels and events"),
     ".json", SNUG_TURN_NONE,
     USUAL | SNUG_TARGET_STORES_PIVOT | SNUG_TARGET_STORES_CLIPS | SNUG_TARGET_CLIP_ON_ONE_PAGE,
     snug_spell_egret, snug_movieclip_write, &snug_loader_egret, .unspell = snug_unspell_egret},
    {"egret-font", N_("Egret font"), N_("A bitmap font for Egret"), ".fnt", SNUG_TURN_NONE,
     USUAL | SNUG_TARGET_IS_FONT, snug_spell_plain, snug_egret_font_write, &snug_loader_egret},
    {"bmfont", N_("BMFont"), N_("A bitmap font for Cocos and many other engines"), ".fnt", SNUG_TURN_NONE,
     SNUG_TARGET_TRIMS | SNUG_TARGET_IS_FONT, snug_spell_plain, snug_bmfont_write, &snug_loader_axmol},
    {"pixi", N_("PixiJS"), N_("A sprite sheet for PixiJS, also known as JSON hash"), ".json",
     SNUG_TURN_CLOCKWISE,
     USUAL | STORES_EDITS | SNUG_TARGET_STORES_CLIPS | SNUG_TARGET_CLIP_ON_ONE_PAGE |
         SNUG_TARGET_NAMES_ARE_GLOBAL,
     snug_spell_plain, snug_pixi_write, &snug_loader_pixi},
    {"phaser", N_("Phaser"), N_("A multi-atlas for Phaser 3 and 4"), ".json", SNUG_TURN_NONE,
     USUAL | STORES_EDITS, snug_spell_plain, snug_phaser_write, &snug_loader_phaser},
    {"json-array", N_("JSON array"), N_("The list of frames that many engines and tools read"), ".json",
     SNUG_TURN_CLOCKWISE, SNUG_TARGET_TRIMS | STORES_EDITS, snug_spell_plain, snug_json_array_write,
     &snug_loader_anything},
    {"libgdx", N_("libGDX"), N_("A texture atlas for libGDX"), ".atlas", SNUG_TURN_ANTICLOCKWISE,
     SNUG_TARGET_TRIMS | SNUG_TARGET_STORES_SAMPLER | SNUG_TARGET_STORES_NINE_SLICE, snug_spell_atlas,
     snug_libgdx_write, &snug_loader_libgdx, .fold = snug_fold_libgdx},
    {"spine", N_("Spine"), N_("An atlas for the Spine runtimes"), ".atlas", SNUG_TURN_ANTICLOCKWISE,
     SNUG_TARGET_TRIMS | SNUG_TARGET_STORES_SAMPLER, snug_spell_atlas, snug_spine_write,
     &snug_loader_web_images},
    {"starling", N_("Starling"), N_("The XML that Starling, Sparrow and HaxeFlixel read"), ".xml",
     SNUG_TURN_CLOCKWISE, USUAL | SNUG_TARGET_STORES_PIVOT, snug_spell_bare, snug_starling_write,
     &snug_loader_png_and_jpeg},
    {"godot", N_("Godot"), N_("A texture resource for each sprite, and their animations, for Godot 4"),
     ".tres", SNUG_TURN_NONE, SNUG_TARGET_TRIMS | SNUG_TARGET_STORES_CLIPS, snug_spell_file, snug_godot_write,
     &snug_loader_web_images, .fold = snug_fold_case},
    {"unity", N_("Unity"), N_("A sheet for Unity’s TexturePacker Importer package"), ".tpsheet",
     SNUG_TURN_NONE, SNUG_TARGET_TRIMS | STORES_EDITS, snug_spell_flat, snug_unity_write,
     &snug_loader_png_and_jpeg},
    {"css", N_("CSS"), N_("A style sheet with a class for each sprite"), ".css", SNUG_TURN_NONE,
     DECODES_PNG_FULLY, snug_spell_class, snug_css_write, &snug_loader_web_images},
    {"binary", N_("Snugsheet binary"),
     N_("A compact sheet for your own engine, with a small C library to read it"), ".snb",
     SNUG_TURN_CLOCKWISE, BINARY, snug_spell_plain, snug_snb_write, &snug_loader_runtime},
    {"c-header", N_("C header"), N_("Constants for the frames and animations of the binary sheet"), ".h",
     SNUG_TURN_CLOCKWISE, BINARY, snug_spell_plain, snug_c_header_write, &snug_loader_runtime,
     .fold = snug_fold_c_header},
    {"blo", N_("BLO"), N_("The binary layout of old Cocos2d-x games, with a list of names"), ".blo",
     SNUG_TURN_CLOCKWISE, FIXED_LAYOUT, snug_spell_plain, snug_blo_write, &snug_loader_cocos2d_2},
    {"ini", N_("INI"), N_("The text layout of old Cocos2d-x games, with a list of names"), ".ini",
     SNUG_TURN_CLOCKWISE, FIXED_LAYOUT, snug_spell_plain, snug_ini_write, &snug_loader_cocos2d_2},
    {"template", N_("Template"), N_("Your own format, from a Mustache file"), ".txt", SNUG_TURN_CLOCKWISE,
     SNUG_TARGET_TRIMS | STORES_EDITS | SNUG_TARGET_STORES_CLIPS, snug_spell_plain, snug_template_write,
     &snug_loader_anything},
};

guint
snug_target_count(void)
{
    return G_N_ELEMENTS(targets);
}

const SnugTarget *
snug_target_at(guint index)
{
    return &targets[index];
}

const SnugTarget *
snug_target_find(const char *id)
{
    for (guint i = 0; i < snug_target_count(); i++)
        if (g_str_equal(targets[i].id, id))
            return &targets[i];
    return NULL;
}

char *
snug_target_frame_key(const SnugTarget *target, const char *spelled)
{
    return target->fold ? target->fold(spelled) : g_strdup(spelled);
}

static gboolean
check_text(const char *text, GError **error)
{
    if (!text || snug_text_is_plain(text))
        return TRUE;
    g_autofree char *shown = snug_spell_plain(text);
    return snug_fail(error, SNUG_ERROR_REFUSED,
                     _("The name “%s” has an invisible character that data files cannot hold."), shown);
}

static gboolean
check_clip(const SnugSheetClip *clip, GError **error)
{
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, i);
        if (!check_text(step->label, error) || !check_text(step->event, error))
            return FALSE;
    }
    return check_text(clip->name, error);
}

/* Frames have been through the target's `spell`; the other names are as the user typed them. */
static gboolean
check_names(const SnugSheet *sheet, GError **error)
{
    for (guint i = 0; i < sheet->pages->len; i++)
        if (!check_text(snug_sheet_page(sheet, i)->stem, error))
            return FALSE;
    for (guint i = 0; i < sheet->clips->len; i++)
        if (!check_clip(snug_sheet_clip(sheet, i), error))
            return FALSE;
    return check_text(sheet->stem, error);
}

static void
free_data_file(gpointer element)
{
    SnugDataFile *file = element;
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file);
}

GPtrArray *
snug_target_write(const SnugTarget *target, const SnugSheet *sheet, const SnugWriteOptions *options,
                  GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_data_file);
    if (!check_names(sheet, error) || !target->write(sheet, options, files, error))
        return NULL;
    return g_steal_pointer(&files);
}

void
snug_data_files_add(GPtrArray *files, const char *stem, const char *suffix, GBytes *bytes)
{
    SnugDataFile *file = g_new(SnugDataFile, 1);
    *file = (SnugDataFile){g_strconcat(stem, suffix, NULL), bytes};
    g_ptr_array_add(files, file);
}
