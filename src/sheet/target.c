#include "sheet/target.h"

#include "sheet/formats.h"
#include "sheet/loaders.h"
#include "sheet/spelling.h"

/* Browsers, and Cocos2d-x, expand any PNG and premultiply it as they load it. */
#define DECODES_PNG_FULLY (SNUG_TARGET_PREMULTIPLIES | SNUG_TARGET_LOADS_REDUCED_PNG)
#define COCOS_2 (SNUG_TARGET_TRIMS | DECODES_PNG_FULLY | SNUG_TARGET_NAMES_ARE_GLOBAL)
#define COCOS_3 (COCOS_2 | SNUG_TARGET_STORES_PIVOT | SNUG_TARGET_READS_MARKERS)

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
     snug_spell_plain, snug_cocos_write_3, &snug_loader_creator, snug_fold_creator},
    {"egret", N_("Egret"), N_("A sprite sheet for Egret"), ".json", SNUG_TURN_NONE,
     SNUG_TARGET_TRIMS | DECODES_PNG_FULLY | SNUG_TARGET_STORES_NINE_SLICE | SNUG_TARGET_NAMES_ARE_GLOBAL,
     snug_spell_egret, snug_egret_write, &snug_loader_egret},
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
