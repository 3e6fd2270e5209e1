/* One atlas at one scale: its frames, where they lie, and the pixels of its pages.
 * Everything here blocks, is cached, may run on any thread, and returns NULL only if cancelled. */
#pragma once

#include "atlas/cache.h"
#include "atlas/plan.h"

/* How far colour is bled: enough for the largest block, and for the first mipmaps. */
enum { SNUG_BLEED_REACH = 8 };

/* Sizes are in output pixels. The canvas is the sprite before trimming. */
typedef struct {
    char *name; /* before a target spells it */
    char *key;  /* where its edits go */
    const SnugSource *source;
    const SnugSettings *settings;
    int piece;         /* its number in a strip or GIF, from 1; else 0 */
    int delay;         /* in a GIF, how many milliseconds it shows for */
    SnugSize original; /* the canvas in the source's pixels, in which edits are measured */
    SnugSize canvas;
    SnugRect kept;      /* the part of the canvas that is packed */
    SnugImage *image;   /* all that is not clear in that part; NULL for a blank frame */
    SnugRect image_box; /* where the image lies on the canvas */
    SnugHash image_hash;
    gboolean is_opaque;              /* in all of the kept part */
    SnugBorders nine_slice;          /* in output pixels */
    SnugBorders original_nine_slice; /* in the source's pixels, whether set or read from markers */
    gboolean has_markers;            /* its canvas includes a ring of `.9.png` markers */
    GVariant *emitter;               /* for a particle plist, its properties; else NULL */
    SnugPivot pivot;                 /* as a share of the canvas, less any markers */
    gunichar glyph;                  /* in a font, its character; else 0 */
    int region;                      /* its index in the atlas; -1 if it is loose or too large */
    gboolean is_loose;
} SnugFrame;

/* A place on a page, which merged frames share. */
typedef struct {
    guint frame;       /* the first that uses it */
    guint frame_count; /* more than 1 if merged */
    guint page;
    SnugRect rect; /* the pixels that it covers, so with its sides swapped if it is turned */
    SnugTurn turn;
} SnugRegion;

typedef struct {
    SnugSize size;
    GArray *regions; /* guint indices */
    SnugHash hash;   /* equal for pages whose pixels are */
} SnugPage;

typedef struct {
    SnugSheetClip played;     /* its steps index the atlas's frames */
    char *automatic;          /* the name that it would have by itself; NULL if it was made by hand */
    const SnugClipSpec *spec; /* NULL if it is automatic and unedited */
} SnugClip;

/* Never changed once made, so threads may share it. */
typedef struct {
    SnugPlan *plan;
    int scale;
    GPtrArray *owned;         /* the settings of pieces */
    SnugHash inputs;          /* of the content and names of its sources */
    SnugTextureList textures; /* never `auto` */
    SnugPackOptions pack_options;
    GArray *frames;      /* SnugFrame, in natural order */
    GArray *clips;       /* SnugClip */
    GArray *regions;     /* SnugRegion */
    GArray *pages;       /* SnugPage */
    GPtrArray *problems; /* the plan's, and its own */
    gboolean is_kept;    /* its places follow the layout file, and go back into it on export */
    gpointer base;       /* the atlas whose frames it borrows, or NULL */
} SnugAtlas;

#define snug_atlas_frame(atlas, index) (&g_array_index((atlas)->frames, SnugFrame, index))
#define snug_atlas_clip(atlas, index) (&g_array_index((atlas)->clips, SnugClip, index))
#define snug_atlas_region(atlas, index) (&g_array_index((atlas)->regions, SnugRegion, index))
#define snug_atlas_page(atlas, index) (&g_array_index((atlas)->pages, SnugPage, index))

/* Sources that are broken or too large become problems, and the rest are packed. With the
 * texture `auto` this first waits for snug_recommend(). */
SnugAtlas *snug_atlas_build(SnugCache *cache, SnugPlan *plan, int scale, GCancellable *cancellable);

/* The first half of that: frames and clips, but no textures, regions or pages until it is rearranged. */
SnugAtlas *snug_atlas_load(SnugCache *cache, SnugPlan *plan, int scale, GCancellable *cancellable);

/* The same frames, laid out as choosing these textures would lay them out. */
SnugAtlas *snug_atlas_rearrange(SnugCache *cache, SnugAtlas *other, const SnugTextureList *textures,
                                GCancellable *cancellable);

SnugAtlas *snug_atlas_ref(SnugAtlas *atlas);
void snug_atlas_unref(SnugAtlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugAtlas, snug_atlas_unref)

/* The share of the pages that frames and their padding take, from 0 to 1. */
double snug_atlas_fill(const SnugAtlas *atlas);

/* The page's pixels, with invisible colour treated as `alpha` says (not `auto`). Each call makes a new image.
 */
SnugImage *snug_atlas_compose(const SnugAtlas *atlas, guint index, SnugAlphaMode alpha);

/* The part of the page that is this region's alone: its rectangle, and the padding and blocks round it. */
SnugRect snug_atlas_territory(const SnugAtlas *atlas, const SnugRegion *region);

/* That part of what snug_atlas_compose() would give. */
SnugImage *snug_atlas_compose_territory(const SnugAtlas *atlas, const SnugRegion *region,
                                        SnugAlphaMode alpha);

/* The frame on its whole canvas, upright. */
SnugImage *snug_frame_draw(const SnugFrame *frame);

/* Nine-slices and particles are neither trimmed nor turned. */
static inline gboolean
snug_frame_is_rigid(const SnugFrame *frame)
{
    return frame->nine_slice.is_set || frame->emitter;
}

/* The frame's name in that target's data files. */
char *snug_frame_spell(const SnugFrame *frame, const SnugTarget *target);

/* Adds a problem for each texture that a target cannot load, and a note for each that needs care. */
void snug_check_textures_load(const SnugSettings *settings, const SnugTextureList *textures,
                              GPtrArray *problems);
