/* What the font formats share. */
#include "sheet/formats.h"

gboolean
snug_font_check(const SnugSheet *sheet, gunichar highest, GError **error)
{
    if (sheet->pages->len > 1)
        return snug_fail(error, SNUG_ERROR_REFUSED,
                         _("A font must fit on one page. Raise the maximum size."));
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        const char *twin = g_hash_table_lookup(names, GUINT_TO_POINTER(frame->glyph));
        if (frame->glyph == 0)
            return snug_fail(error, SNUG_ERROR_REFUSED,
                             _("“%s” stands for no character. Name it after one, or type one for it."),
                             frame->name);
        if (frame->glyph > highest)
            return snug_fail(error, SNUG_ERROR_REFUSED, _("This engine cannot draw the character of “%s”."),
                             frame->name);
        if (twin)
            return snug_fail(error, SNUG_ERROR_REFUSED, _("“%s” and “%s” stand for the same character."),
                             twin, frame->name);
        g_hash_table_insert(names, GUINT_TO_POINTER(frame->glyph), frame->name);
    }
    return TRUE;
}

char *
snug_glyph_file_name(gunichar glyph)
{
    return g_strdup_printf("U+%04X.png", glyph);
}
