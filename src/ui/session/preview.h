/* All that the window shows of one atlas at one scale. A worker makes it, and it never changes. */
#pragma once

#include "atlas/cost.h"
#include "ui/session/picture.h"
#include "ui/session/tree.h"

typedef struct {
    GPtrArray *plans; /* every SnugPlan of the project */
    SnugPlan *plan;   /* the current one */
    SnugAtlas *atlas;
    gboolean is_partial;    /* the atlas holds only the first sprites, and the rest are on their way */
    gboolean is_choosing;   /* the texture is `auto`, and the atlas has a stand-in until one is chosen */
    SnugPicture **pictures; /* one for each page; of a huge atlas, not sharp at every zoom */
    SnugTree *tree;
    double fill;
    guint64 gpu_bytes;
    SnugLooseCost loose;
} SnugPreview;

/* Pages that `earlier` (or NULL) has too are not composed again. Returns NULL only if cancelled. */
SnugPreview *snug_preview_new(GPtrArray *plans, SnugPlan *plan, SnugAtlas *atlas, const SnugPreview *earlier,
                              GCancellable *cancellable);
SnugPreview *snug_preview_ref(SnugPreview *preview);
void snug_preview_unref(SnugPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugPreview, snug_preview_unref)

/* For the main thread: makes `*field` hold `preview`, or NULL, and lets go of the old one in the background.
 */
void snug_preview_replace(SnugPreview **field, SnugPreview *preview);

SnugPicture *snug_page_picture_new(const SnugAtlas *atlas, guint page, double zoom);

/* NULL if there is no such sprite or folder. */
const SnugNode *snug_preview_find_node(const SnugPreview *preview, const char *key);
