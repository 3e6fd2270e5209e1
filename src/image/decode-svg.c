/* SVG through librsvg, which is loaded with the first drawing: with Pango and cairo behind it, linking it
 * would slow the start of every export and add a third to a small one's memory. */
#include "image/decoders.h"

#include <gmodule.h>
#include <librsvg/rsvg.h>
#include <math.h>

#define FOR_EACH_FUNCTION(DO)                                                                                \
    DO(rsvg_handle_new_from_data)                                                                            \
    DO(rsvg_handle_set_dpi)                                                                                  \
    DO(rsvg_handle_get_intrinsic_size_in_pixels)                                                             \
    DO(rsvg_handle_get_intrinsic_dimensions)                                                                 \
    DO(rsvg_handle_render_document)                                                                          \
    DO(cairo_image_surface_create_for_data)                                                                  \
    DO(cairo_surface_destroy)                                                                                \
    DO(cairo_create)                                                                                         \
    DO(cairo_scale)                                                                                          \
    DO(cairo_destroy)

#define DECLARE(name) typeof(name) *(name);
static struct {
    FOR_EACH_FUNCTION(DECLARE)
} library;

/* Only newer versions of librsvg declare a cleanup of their own. */
typedef RsvgHandle Handle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handle, g_object_unref)

enum { CSS_DPI = 96 };

/* Sizes given in other units than pixels come out a hair beside a whole number. */
static constexpr double size_tolerance = 1e-3;

static gpointer
load_library(gpointer)
{
    GModule *module = g_module_open(SNUG_RSVG_LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    gboolean loaded = module != NULL;
#define LOAD(name) loaded &= module && g_module_symbol(module, #name, (gpointer *)&library.name);
    FOR_EACH_FUNCTION(LOAD)
    return loaded ? module : NULL;
}

static gboolean
contains(const SnugReader *reader, const char *text)
{
    return g_strstr_len((const char *)reader->data, (gssize)reader->size, text) != NULL;
}

gboolean
snug_looks_like_svg(const SnugReader *reader)
{
    gsize start = reader->size >= 3 && memcmp(reader->data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (start < reader->size && g_ascii_isspace(reader->data[start]))
        start++;
    return start < reader->size && reader->data[start] == '<' &&
           (contains(reader, "<svg") || contains(reader, ":svg"));
}

static gboolean
find_size(RsvgHandle *handle, RsvgRectangle *viewport)
{
    library.rsvg_handle_set_dpi(handle, CSS_DPI);
    if (library.rsvg_handle_get_intrinsic_size_in_pixels(handle, &viewport->width, &viewport->height))
        return TRUE;
    gboolean has_view_box = FALSE;
    RsvgLength width = {}, height = {};
    RsvgRectangle box = {};
    library.rsvg_handle_get_intrinsic_dimensions(handle, NULL, &width, NULL, &height, &has_view_box, &box);
    if (!has_view_box || box.width <= 0 || box.height <= 0)
        return FALSE;

    /* One side in pixels fixes the other, as in a browser. */
    double scale = 1;
    if (width.unit == RSVG_UNIT_PX)
        scale = width.length / box.width;
    else if (height.unit == RSVG_UNIT_PX)
        scale = height.length / box.height;
    *viewport = (RsvgRectangle){0, 0, box.width * scale, box.height * scale};
    return TRUE;
}

static int
canvas_length(double length, SnugRatio factor)
{
    return snug_scale_length((int)fmin(ceil(length - size_tolerance), G_MAXINT), factor);
}

static gboolean
render(RsvgHandle *handle, const RsvgRectangle *viewport, SnugRatio factor, SnugImage *image)
{
    cairo_surface_t *surface = library.cairo_image_surface_create_for_data(
        image->pixels, CAIRO_FORMAT_ARGB32, image->width, image->height, 4 * image->width);
    cairo_t *cr = library.cairo_create(surface);
    double scale = (double)factor.numerator / factor.denominator;
    library.cairo_scale(cr, scale, scale);
    gboolean drawn = library.rsvg_handle_render_document(handle, cr, viewport, NULL);
    library.cairo_destroy(cr);
    library.cairo_surface_destroy(surface);

    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0, count = snug_image_area(image); i < count; i++)
        pixels[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
    snug_image_unpremultiply(image);
    return drawn;
}

SnugImage *
snug_decode_svg(SnugReader *reader, SnugRatio factor, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    if (!g_once(&once, load_library, NULL)) {
        snug_fail(error, SNUG_ERROR_REFUSED, _("SVG files need the librsvg library, which is not installed"));
        return NULL;
    }
    reader->format_name = "SVG";

    /* With no address of its own, a drawing can load no other file. */
    g_autoptr(GError) cause = NULL;
    g_autoptr(Handle) handle = library.rsvg_handle_new_from_data(reader->data, reader->size, &cause);
    if (!handle) {
        reader->ran_out = !contains(reader, "svg>");
        return snug_reader_fail(reader, error);
    }
    RsvgRectangle viewport = {};
    if (!find_size(handle, &viewport)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("the drawing has no width and height, and no view box"));
        return NULL;
    }
    g_autoptr(SnugImage) image = snug_reader_new_image(reader, canvas_length(viewport.width, factor),
                                                       canvas_length(viewport.height, factor), error);
    if (image && !render(handle, &viewport, factor, image))
        return snug_reader_fail(reader, error);
    return g_steal_pointer(&image);
}
