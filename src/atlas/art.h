/* The stages that work on one source file: decode, cut and scale. Each is cached by the file's content. */
#pragma once

#include "atlas/cache.h"
#include "atlas/plan.h"

/* The whole image, or one cell of a strip or frame of a GIF. Clear margins are not stored. */
typedef struct {
    SnugImage *image; /* NULL if it is blank */
    SnugRect box;     /* where the image lies on the canvas */
    SnugSize canvas;
    SnugSize original; /* the canvas before scaling */
    SnugHash hash;
    gboolean is_opaque;
    int number; /* from 1; 0 for a whole image */
    int delay;
} SnugArtPiece;

typedef struct {
    SnugHash content;  /* of the file */
    GError *error;     /* the cause alone; if it is set there are no pieces */
    GArray *pieces;    /* SnugArtPiece */
    SnugSize oversize; /* see snug_art_load_for_packing(); otherwise zero */
    SnugBorders markers;
    GBytes *drawing; /* the file, if it can be rendered at any size */
    GVariant *emitter;
    gsize bytes; /* that it takes in the cache, with the art that it was scaled from */
} SnugArt;

/* The piece on its whole canvas. */
SnugImage *snug_art_piece_draw(const SnugArtPiece *piece);

/* The SnugRect of each piece that the settings, whose `cut` is not `none`, make of a sheet. */
GArray *snug_art_list_cells(const SnugImage *sheet, const SnugSettings *settings, GError **error);

/* Whether a file of this name could be a source. */
gboolean snug_art_has_extension(const char *name);

/* Whether a file inside a folder is taken for a source. */
gboolean snug_art_is_candidate(const char *path);

/* The file that a particle takes its texture from; NULL if that is embedded, and for any other source. */
char *snug_art_find_texture(const SnugSource *source);

/* The hash of what the source's art is made from, which is zero if it cannot be read. */
SnugHash snug_art_content(SnugCache *cache, const SnugSource *source);

SnugArt *snug_art_load(SnugCache *cache, const SnugSource *source, int scale);

/* The same, but a huge image that no page could hold gives only its `oversize` and no pieces, since a few of
 * them would fill the memory. */
SnugArt *snug_art_load_for_packing(SnugCache *cache, const SnugSource *source, int scale);

void snug_art_unref(SnugArt *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugArt, snug_art_unref)

static inline SnugRatio
snug_art_factor(const SnugSettings *settings, int scale)
{
    return (SnugRatio){scale, settings->source_scale};
}
