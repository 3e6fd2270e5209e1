#include "ui/views/close-ups.h"

#include "base/parallel.h"
#include "ui/session/job.h"

typedef struct {
    guint page;
    SnugHash hash; /* of the page, by which it is found again after an edit */
    SnugPicture *picture;
} CloseUp;

typedef struct {
    SnugAtlas *atlas;
    double zoom;
    GArray *close_ups;
} Request;

SnugPicture *
snug_close_ups_get(const SnugCloseUps *self, const SnugPreview *preview, guint page)
{
    gboolean is_whole = snug_picture_is_sharp_at(preview->pictures[page], 1);
    for (guint i = 0; !is_whole && self->made && i < self->made->len; i++) {
        const CloseUp *close_up = &g_array_index(self->made, CloseUp, i);
        if (snug_hash_equal(&close_up->hash, &snug_atlas_page(preview->atlas, page)->hash))
            return close_up->picture;
    }
    return preview->pictures[page];
}

static void
sharpen(guint index, gpointer data)
{
    const Request *request = data;
    CloseUp *close_up = &g_array_index(request->close_ups, CloseUp, index);
    if (snug_picture_is_sharp_at(close_up->picture, request->zoom))
        return;
    snug_picture_unref(close_up->picture);
    close_up->picture = snug_page_picture_new(request->atlas, close_up->page, request->zoom);
}

static void
run_request(gpointer data, GCancellable *cancellable)
{
    snug_parallel_for(((Request *)data)->close_ups->len, sharpen, data);
}

/* The request takes the old ones away with it. */
static void
show_request(gpointer owner, gpointer data)
{
    SnugCloseUps *self = owner;
    Request *request = data;
    GArray *old = self->made;
    self->made = request->close_ups;
    request->close_ups = old;
    gtk_widget_queue_draw(self->canvas);
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    snug_atlas_unref(request->atlas);
    g_clear_pointer(&request->close_ups, g_array_unref);
}

static void
clear_close_up(gpointer close_up)
{
    snug_picture_unref(((CloseUp *)close_up)->picture);
}

void
snug_close_ups_request(SnugCloseUps *self, const SnugPreview *preview, const GArray *pages, double zoom)
{
    static const SnugJob job = {run_request, show_request, free_request};
    g_autoptr(GArray) close_ups = g_array_new(FALSE, FALSE, sizeof(CloseUp));
    g_array_set_clear_func(close_ups, clear_close_up);
    gboolean are_sharp = TRUE;
    for (guint i = 0; i < pages->len; i++) {
        guint page = g_array_index(pages, guint, i);
        CloseUp close_up = {page, snug_atlas_page(preview->atlas, page)->hash,
                            snug_picture_ref(snug_close_ups_get(self, preview, page))};
        g_array_append_val(close_ups, close_up);
        are_sharp &= snug_picture_is_sharp_at(close_up.picture, zoom);
    }
    /* One under way is left to end, since it redraws, and that asks again. */
    if (are_sharp || self->making)
        return;
    Request request = {snug_atlas_ref(preview->atlas), zoom, g_steal_pointer(&close_ups)};
    snug_job_start(&self->making, &job, self, g_memdup2(&request, sizeof request));
}

void
snug_close_ups_clear(SnugCloseUps *self)
{
    snug_job_cancel(&self->making);
    g_clear_pointer(&self->made, g_array_unref);
}
