/* A C header that numbers the frames and clips of the .snb file beside it. */
#include "sheet/formats.h"
#include "sheet/spelling.h"

/* Every scale has the same frames, so any of their headers serves for all. */
static char *
make_prefix(const char *stem)
{
    const char *scale = strrchr(stem, '@');
    g_autofree char *name = g_strndup(stem, scale ? (gsize)(scale - stem) : strlen(stem));
    g_autofree char *identifier = snug_c_identifier(name);
    return g_strconcat(g_ascii_isalpha(identifier[0]) ? "" : "SHEET_", identifier, NULL);
}

static gboolean
put_clips(GString *text, const SnugSheet *sheet, const char *prefix, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sheet->clips->len; i++) {
        char *name = snug_sheet_clip(sheet, i)->name;
        g_autofree char *identifier = snug_c_identifier(name);
        const char *twin = g_hash_table_lookup(names, identifier);
        if (twin)
            return snug_fail(error, SNUG_ERROR_REFUSED,
                             _("The animations “%s” and “%s” would have the same name in C. Rename one."),
                             twin, name);
        snug_append(text, "    %s_CLIP_%s = %u,\n", prefix, identifier, i);
        g_hash_table_insert(names, g_steal_pointer(&identifier), name);
    }
    return TRUE;
}

gboolean
snug_c_header_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    g_autofree char *prefix = make_prefix(sheet->stem);
    g_autoptr(GString) text =
        g_string_new("/* Written by Snugsheet: the numbers of a sheet's frames and clips. */\n");
    snug_append(text, "#ifndef %s_SNB_H\n#define %s_SNB_H\n\nenum {\n", prefix, prefix);
    for (guint i = 0; i < sheet->frames->len; i++) {
        g_autofree char *identifier = snug_fold_c_header(snug_sheet_frame(sheet, i)->name);
        snug_append(text, "    %s_FRAME_%s = %u,\n", prefix, identifier, i);
    }
    snug_append(text, "    %s_NUM_FRAMES = %u\n};\n\nenum {\n", prefix, sheet->frames->len);
    if (!put_clips(text, sheet, prefix, error))
        return FALSE;
    snug_append(text, "    %s_NUM_CLIPS = %u\n};\n\n#endif\n", prefix, sheet->clips->len);
    snug_data_files_add(files, sheet->stem, ".h", g_string_free_to_bytes(g_steal_pointer(&text)));
    return TRUE;
}
