#include "image/decoders.h"

#include "base/names.h"

gsize
snug_reader_read(SnugReader *reader, void *to, gsize count)
{
    gsize left = reader->size - MIN(reader->position, reader->size);
    if (count > left) {
        reader->ran_out = TRUE;
        count = left;
    }
    if (count > 0)
        memcpy(to, reader->data + reader->position, count);
    reader->position += count;
    return count;
}

gpointer
snug_reader_fail(const SnugReader *reader, const char *format_name, GError **error)
{
    if (reader->ran_out)
        /* Translators: %s is a file format, such as PNG. */
        snug_fail(error, SNUG_ERROR_INVALID, _("The %s file is cut short"), format_name);
    else
        /* Translators: %s is a file format, such as PNG. */
        snug_fail(error, SNUG_ERROR_INVALID, _("The %s file is damaged"), format_name);
    return NULL;
}

gboolean
snug_image_has_known_extension(const char *name)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".webp", ".gif",
                                             ".bmp", ".tga", ".tif",  ".tiff", ".svg"};
    const char *extension = snug_name_extension(name);
    for (guint i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (g_ascii_strcasecmp(extension, extensions[i]) == 0)
            return TRUE;
    return FALSE;
}

SnugImage *
snug_image_decode(GBytes *file, GError **error)
{
    SnugReader reader = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    return snug_decode_png(&reader, error);
}

gboolean
snug_image_is_drawing(GBytes *file)
{
    return FALSE;
}

SnugImage *
snug_image_render_drawing(GBytes *file, SnugRatio factor, GError **error)
{
    snug_fail(error, SNUG_ERROR_INVALID, _("The file is not a drawing"));
    return NULL;
}
