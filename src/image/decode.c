/* Picks the decoder by the file's first bytes. */
#include "image/decoders.h"

#include "base/names.h"

typedef struct {
    const char *name;
    const char *magic; /* `?` stands for any byte */
    SnugImage *(*decode)(SnugReader *reader, GError **error);
} Signature;

#define PNG_MAGIC "\x89PNG"
#define JPEG_MAGIC "\xff\xd8\xff"

static const Signature signatures[] = {
    {"PNG", PNG_MAGIC, snug_decode_png},
    {"JPEG", JPEG_MAGIC, snug_decode_jpeg},
    {"WebP", "RIFF????WEBP", snug_decode_webp},
    {"GIF", "GIF8", snug_decode_gif},
    {"BMP", "BM", snug_decode_bmp},
    {"TIFF", "II*", snug_decode_tiff},
    {"TIFF", "MM?*", snug_decode_tiff},
    {"TIFF", "II+", snug_decode_tiff},
    {"TIFF", "MM?+", snug_decode_tiff},
};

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

static SnugReader
reader_of(GBytes *file)
{
    return (SnugReader){.data = g_bytes_get_data(file, NULL), .size = g_bytes_get_size(file)};
}

static gboolean
starts_with(const SnugReader *reader, const char *magic)
{
    for (gsize i = 0; magic[i]; i++)
        if (i == reader->size || (magic[i] != '?' && (guint8)magic[i] != reader->data[i]))
            return FALSE;
    return TRUE;
}

static const char *
why_not_an_image(const SnugReader *reader)
{
    if (reader->size == 0)
        return _("the file is empty");
    if (starts_with(reader, "version https://git-lfs"))
        return _("the file is a Git LFS pointer, not an image; “git lfs pull” fetches the image");
    return _("the file is not a PNG, JPEG, WebP, GIF, BMP, TGA, TIFF or SVG image");
}

static SnugImage *
decode(SnugReader *reader, GError **error)
{
    for (guint i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (starts_with(reader, signatures[i].magic)) {
            reader->format_name = signatures[i].name;
            return signatures[i].decode(reader, error);
        }
    if (snug_looks_like_svg(reader))
        return snug_decode_svg(reader, (SnugRatio){1, 1}, error);
    if (snug_looks_like_tga(reader))
        return snug_decode_tga(reader, error);
    snug_fail(error, SNUG_ERROR_INVALID, "%s", why_not_an_image(reader));
    return NULL;
}

SnugImage *
snug_image_decode(GBytes *file, GError **error)
{
    SnugReader reader = reader_of(file);
    return decode(&reader, error);
}

gboolean
snug_image_read_size(GBytes *file, SnugSize *size, GError **error)
{
    SnugReader reader = reader_of(file);
    *size = (SnugSize){};
    reader.size_wanted = size;
    decode(&reader, error);
    return size->width > 0;
}

SnugSize
snug_image_glance_at_size(GBytes *file)
{
    SnugReader reader = reader_of(file);
    SnugSize size = {};
    if (starts_with(&reader, PNG_MAGIC) || starts_with(&reader, JPEG_MAGIC))
        snug_image_read_size(file, &size, NULL);
    return size;
}

gboolean
snug_image_spans_more_than(GBytes *file, int threshold, int length)
{
    SnugReader reader = reader_of(file);
    if (starts_with(&reader, PNG_MAGIC))
        return snug_png_spans_more_than(&reader, threshold, length);
    SnugSize opaque = snug_image_glance_at_size(file);
    return threshold < 255 && MAX(opaque.width, opaque.height) > length;
}

static void
clear_frame(gpointer frame)
{
    snug_image_unref(((SnugTimedImage *)frame)->image);
}

GArray *
snug_image_decode_frames(GBytes *file, GError **error)
{
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(SnugTimedImage));
    g_array_set_clear_func(frames, clear_frame);
    SnugReader reader = reader_of(file);
    reader.frames = frames;
    g_autoptr(SnugImage) image = decode(&reader, error);
    if (!image)
        return NULL;
    if (frames->len == 0)
        g_array_append_vals(frames, &(SnugTimedImage){snug_image_ref(image), 0}, 1);
    return g_steal_pointer(&frames);
}

gboolean
snug_image_is_drawing(GBytes *file)
{
    SnugReader reader = reader_of(file);
    return snug_looks_like_svg(&reader);
}

SnugImage *
snug_image_render_drawing(GBytes *file, SnugRatio factor, GError **error)
{
    SnugReader reader = reader_of(file);
    return snug_decode_svg(&reader, factor, error);
}
