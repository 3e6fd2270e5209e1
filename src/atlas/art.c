#include "atlas/art.h"

#include "atlas/oversize.h"
#include "base/names.h"
#include "image/cutting.h"
#include "image/decode.h"
#include "image/nine-slice.h"
#include "sheet/emitter.h"

/* Browsers show a frame that has next to no delay for a tenth of a second, and artists expect that. */
enum { SHORTEST_DELAY = 20, USUAL_DELAY = 100 };

static gboolean
is_plist(const char *name)
{
    return g_ascii_strcasecmp(snug_name_extension(name), ".plist") == 0;
}

gboolean
snug_art_has_extension(const char *name)
{
    return snug_image_has_known_extension(name) || is_plist(name);
}

gboolean
snug_art_is_candidate(const char *path)
{
    if (!is_plist(path))
        return snug_image_has_known_extension(path);
    g_autoptr(GBytes) file = snug_read_document(path, NULL);
    return file && snug_emitter_sniff(file);
}

static void
clear_piece(gpointer data)
{
    g_clear_pointer(&((SnugArtPiece *)data)->image, snug_image_unref);
}

static SnugArt *
art_new(SnugHash content)
{
    SnugArt *art = g_atomic_rc_box_new0(SnugArt);
    art->content = content;
    art->pieces = g_array_new(FALSE, FALSE, sizeof(SnugArtPiece));
    g_array_set_clear_func(art->pieces, clear_piece);
    return art;
}

static void
clear_art(gpointer data)
{
    SnugArt *art = data;
    g_clear_error(&art->error);
    g_array_unref(art->pieces);
    g_clear_pointer(&art->drawing, g_bytes_unref);
    g_clear_pointer(&art->emitter, g_variant_unref);
}

void
snug_art_unref(SnugArt *art)
{
    g_atomic_rc_box_release_full(art, clear_art);
}

static SnugArt *
remember(SnugCache *cache, SnugHash key, SnugArt *art)
{
    gsize bytes = 0;
    if (art->error)
        g_array_set_size(art->pieces, 0);
    for (guint i = 0; i < art->pieces->len; i++) {
        SnugRect box = g_array_index(art->pieces, SnugArtPiece, i).box;
        bytes += sizeof(SnugArtPiece) + 4 * (gsize)box.width * (gsize)box.height;
    }
    art->bytes += bytes;
    snug_cache_put(cache, key, art, bytes, (GDestroyNotify)snug_art_unref);
    return art;
}

static gboolean
keeps_invisible_colour(const SnugSettings *settings)
{
    return settings->alpha == SNUG_ALPHA_MODE_KEEP;
}

/* `canvas` must be the caller's alone, since it may be changed and kept. */
static void
add_piece(SnugArt *art, SnugArtPiece piece, SnugImage *canvas, const SnugSettings *settings)
{
    piece.canvas = (SnugSize){canvas->width, canvas->height};
    piece.box =
        keeps_invisible_colour(settings) ? snug_image_bounds(canvas) : snug_image_visible_box(canvas, 0);
    piece.image = NULL;
    piece.hash = (SnugHash){};
    piece.is_opaque = FALSE;
    if (piece.box.width > 0) {
        gboolean is_whole = piece.box.width == canvas->width && piece.box.height == canvas->height;
        piece.image = is_whole ? snug_image_ref(canvas) : snug_image_crop(canvas, piece.box);
        piece.is_opaque = snug_image_is_opaque(piece.image);
        if (!piece.is_opaque && !keeps_invisible_colour(settings))
            snug_image_clear_invisible(piece.image);
        piece.hash = snug_image_hash(piece.image);
    }
    g_array_append_val(art->pieces, piece);
}

static void
add_unscaled(SnugArt *art, SnugImage *canvas, guint number, int delay, const SnugSettings *settings)
{
    add_piece(
        art,
        (SnugArtPiece){.original = {canvas->width, canvas->height}, .number = (int)number, .delay = delay},
        canvas, settings);
}

GArray *
snug_art_list_cells(const SnugImage *sheet, const SnugSettings *settings, GError **error)
{
    SnugGrid grid = {settings->cell, settings->cell_margin, settings->cell_spacing};
    return settings->cut == SNUG_CUT_GRID
               ? snug_cut_grid((SnugSize){sheet->width, sheet->height}, grid, error)
               : snug_cut_islands(sheet, 0, 1, error);
}

static void
add_cells(SnugArt *art, const SnugImage *sheet, const SnugSettings *settings)
{
    g_autoptr(GArray) cells = snug_art_list_cells(sheet, settings, &art->error);
    if (cells && cells->len == 0)
        snug_fail(&art->error, SNUG_ERROR_INVALID, _("it is blank, so there is nothing to cut out"));
    for (guint i = 0; cells && i < cells->len; i++) {
        g_autoptr(SnugImage) cell = snug_image_crop(sheet, g_array_index(cells, SnugRect, i));
        add_unscaled(art, cell, i + 1, 0, settings);
    }
}

static void
add_still(SnugArt *art, GBytes *file, SnugImage *image, const SnugSource *source)
{
    if (snug_nine_slice_is_marked_name(source->path)) {
        g_autoptr(SnugImage) picture = snug_nine_slice_strip_marks(image, &art->markers.borders, &art->error);
        art->markers.is_set = TRUE;
        if (picture)
            add_unscaled(art, picture, 0, 0, source->settings);
    } else if (source->settings->cut != SNUG_CUT_NONE && !art->emitter) {
        add_cells(art, image, source->settings);
    } else {
        add_unscaled(art, image, 0, 0, source->settings);
        if (source->settings->colour_key < 0 && snug_image_is_drawing(file))
            art->drawing = g_bytes_ref(file);
    }
}

static SnugArt *
decode(GBytes *file, SnugHash content, GVariant *emitter, const SnugSource *source)
{
    SnugArt *art = art_new(content);
    art->emitter = emitter ? g_variant_ref(emitter) : NULL;
    g_autoptr(GArray) frames = snug_image_decode_frames(file, &art->error);
    for (guint i = 0; frames && i < frames->len; i++) {
        const SnugTimedImage *frame = &g_array_index(frames, SnugTimedImage, i);
        if (source->settings->colour_key >= 0)
            snug_image_key_out(frame->image, (guint32)source->settings->colour_key);
        if (frames->len == 1)
            add_still(art, file, frame->image, source);
        else
            add_unscaled(art, frame->image, i + 1,
                         frame->delay_ms < SHORTEST_DELAY ? USUAL_DELAY : frame->delay_ms, source->settings);
    }
    return art;
}

SnugImage *
snug_art_piece_draw(const SnugArtPiece *piece)
{
    SnugRect whole = {-piece->box.x, -piece->box.y, piece->canvas.width, piece->canvas.height};
    return piece->image ? snug_image_crop(piece->image, whole) : snug_image_new(whole.width, whole.height);
}

static SnugImage *
scale_piece(const SnugArtPiece *piece, SnugRatio factor, SnugFilter filter)
{
    gboolean is_whole = piece->box.width == piece->canvas.width && piece->box.height == piece->canvas.height;
    g_autoptr(SnugImage) canvas = is_whole ? snug_image_ref(piece->image) : snug_art_piece_draw(piece);
    return snug_image_scale(canvas, factor, filter);
}

static SnugArt *
scale_art(const SnugArt *base, const SnugSettings *settings, SnugRatio factor)
{
    SnugArt *art = art_new(base->content);
    art->markers = base->markers;
    art->bytes = base->bytes;
    art->emitter = base->emitter ? g_variant_ref(base->emitter) : NULL;
    for (guint i = 0; i < base->pieces->len && !art->error; i++) {
        const SnugArtPiece *piece = &g_array_index(base->pieces, SnugArtPiece, i);
        int longest = snug_scale_length(MAX(piece->canvas.width, piece->canvas.height), factor);
        if (longest > SNUG_MAX_SIDE) {
            snug_fail(&art->error, SNUG_ERROR_LIMIT,
                      _("once scaled it has a side of %d pixels, over the limit of %d"), longest,
                      SNUG_MAX_SIDE);
            break;
        }
        g_autoptr(SnugImage) scaled = base->drawing
                                          ? snug_image_render_drawing(base->drawing, factor, &art->error)
                                          : scale_piece(piece, factor, settings->filter);
        if (scaled)
            add_piece(art, *piece, scaled, settings);
    }
    return art;
}

static SnugHash
stamp_key(const SnugSource *source)
{
    return SNUG_STAGE_KEY("content", source->stamp, 0);
}

static gboolean
recall_content(SnugCache *cache, const SnugSource *source, SnugHash *content)
{
    SnugHash *known = snug_cache_get(cache, stamp_key(source));
    if (!known)
        return FALSE;
    *content = *known;
    g_atomic_rc_box_release(known);
    return TRUE;
}

static GBytes *
read_file(const char *path, GError **error)
{
    char *data = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : NULL;
}

static SnugHash
add_bytes(SnugHash hash, GBytes *bytes)
{
    return snug_hash_more(hash, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* As in Cocos, a texture file beside the plist goes before the embedded one. NULL if that one is used. */
static char *
find_texture(const SnugEmitterFile *emitter, const char *plist_path)
{
    g_autofree char *folder = g_path_get_dirname(plist_path);
    g_autofree char *path = emitter->texture_file ? snug_path_resolve(emitter->texture_file, folder) : NULL;
    return path && (!emitter->image || g_file_test(path, G_FILE_TEST_IS_REGULAR)) ? g_steal_pointer(&path)
                                                                                  : NULL;
}

char *
snug_art_find_texture(const SnugSource *source)
{
    g_autoptr(GBytes) plist = is_plist(source->path) ? read_file(source->path, NULL) : NULL;
    g_autoptr(SnugEmitterFile) emitter = plist ? snug_emitter_parse(plist, NULL) : NULL;
    return emitter ? find_texture(emitter, source->path) : NULL;
}

static GBytes *
read_emitter(const char *path, SnugHash *content, GVariant **properties, GError **error)
{
    g_autoptr(GBytes) plist = read_file(path, error);
    g_autoptr(SnugEmitterFile) emitter = plist ? snug_emitter_parse(plist, error) : NULL;
    if (!emitter)
        return NULL;
    g_autofree char *texture_path = find_texture(emitter, path);
    if (texture_path && !g_file_test(texture_path, G_FILE_TEST_IS_REGULAR)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("its texture, %s, is missing"), texture_path);
        return NULL;
    }
    GBytes *image = texture_path ? read_file(texture_path, error) : g_bytes_ref(emitter->image);
    if (image) {
        *content = add_bytes(add_bytes((SnugHash){}, plist), image);
        *properties = g_variant_ref(emitter->properties);
    }
    return image;
}

/* The image file's bytes. An emitter's stamp says nothing of its texture, so its content is not remembered.
 */
static GBytes *
read_source(SnugCache *cache, const SnugSource *source, SnugHash *content, GVariant **emitter, GError **error)
{
    if (is_plist(source->path))
        return read_emitter(source->path, content, emitter, error);
    GBytes *file = read_file(source->path, error);
    if (!file)
        return NULL;
    *content = snug_hash(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    if (source->stamp.low || source->stamp.high) {
        SnugHash *known = g_atomic_rc_box_dup(sizeof *content, content);
        snug_cache_put(cache, stamp_key(source), known, sizeof *known, g_atomic_rc_box_release);
        g_atomic_rc_box_release(known);
    }
    return file;
}

SnugHash
snug_art_content(SnugCache *cache, const SnugSource *source)
{
    SnugHash content = {};
    g_autoptr(GVariant) emitter = NULL;
    if (!recall_content(cache, source, &content))
        g_bytes_unref(read_source(cache, source, &content, &emitter, NULL));
    return content;
}

static SnugHash
decode_key(const SnugSource *source, SnugHash content)
{
    const SnugSettings *settings = source->settings;
    return SNUG_STAGE_KEY("decode", content, keeps_invisible_colour(settings),
                          snug_nine_slice_is_marked_name(source->path), settings->colour_key, settings->cut,
                          settings->cell.width, settings->cell.height, settings->cell_margin,
                          settings->cell_spacing);
}

static SnugArt *
oversized_art_new(SnugHash content, SnugSize size)
{
    SnugArt *art = art_new(content);
    art->oversize = size;
    return art;
}

/* `packed_scale` is 0 unless the art is wanted only if it may fit on a page at that scale. */
static SnugArt *
load_unscaled(SnugCache *cache, const SnugSource *source, int packed_scale)
{
    SnugHash content = {};
    SnugArt *art =
        recall_content(cache, source, &content) ? snug_cache_get(cache, decode_key(source, content)) : NULL;
    if (art)
        return art;
    GError *error = NULL;
    g_autoptr(GVariant) emitter = NULL;
    g_autoptr(GBytes) file = read_source(cache, source, &content, &emitter, &error);
    if (!file) {
        art = art_new(content);
        art->error = error;
        return art;
    }
    SnugHash key = decode_key(source, content);
    art = snug_cache_get(cache, key);
    if (art)
        return art;
    SnugSize oversize =
        packed_scale ? snug_oversize_of_file(file, source->settings, packed_scale) : (SnugSize){};
    return oversize.width > 0 ? oversized_art_new(content, oversize)
                              : remember(cache, key, decode(file, content, emitter, source));
}

static SnugArt *
load_scaled(SnugCache *cache, const SnugSource *source, SnugArt *base, int scale)
{
    SnugRatio factor = snug_art_factor(source->settings, scale);
    if (base->error || factor.numerator == factor.denominator)
        return g_atomic_rc_box_acquire(base);

    SnugHash key = SNUG_STAGE_KEY("scale", decode_key(source, base->content), factor.numerator,
                                  factor.denominator, source->settings->filter);
    SnugArt *art = snug_cache_get(cache, key);
    return art ? art : remember(cache, key, scale_art(base, source->settings, factor));
}

SnugArt *
snug_art_load(SnugCache *cache, const SnugSource *source, int scale)
{
    g_autoptr(SnugArt) base = load_unscaled(cache, source, 0);
    return load_scaled(cache, source, base, scale);
}

SnugArt *
snug_art_load_for_packing(SnugCache *cache, const SnugSource *source, int scale)
{
    g_autoptr(SnugArt) base = load_unscaled(cache, source, scale);
    if (base->oversize.width > 0)
        return g_steal_pointer(&base);
    SnugSize oversize = snug_oversize_of_art(base, source->settings, scale);
    return oversize.width > 0 ? oversized_art_new(base->content, oversize)
                              : load_scaled(cache, source, base, scale);
}
