#include "ui/formats/loupe-private.h"

#include "ui/session/job.h"

enum { MAX_CLOSE_UP = 8, CLOSE_UP_MARGIN = 32 };

typedef struct {
    SnugCache *cache, *page_cache;
    SnugAtlas *atlas;
    const SnugTextureFormat *format;
    char *key; /* of a sprite that the page must have; failing that, `page` says which it is */
    guint page;
    SnugComparison *comparison;
} Request;

G_DEFINE_FINAL_TYPE(SnugLoupe, snug_loupe, SNUG_TYPE_VIEWPORT)

const SnugRegion *
snug_loupe_get_region(SnugLoupe *self, int index)
{
    const SnugAtlas *atlas = self->comparison->atlas;
    const GArray *regions = snug_atlas_page(atlas, self->comparison->page)->regions;
    return snug_atlas_region(atlas, g_array_index(regions, guint, index));
}

int
snug_loupe_find_nearest(SnugLoupe *self, SnugPoint point, double *distance)
{
    int nearest = -1;
    const SnugComparison *shown = self->comparison;
    *distance = INFINITY;
    for (guint i = 0; shown && i < snug_atlas_page(shown->atlas, shown->page)->regions->len; i++) {
        SnugRect rect = snug_loupe_get_region(self, (int)i)->rect;
        double away = fabs(point.x - CLAMP(point.x, rect.x, rect.x + rect.width)) +
                      fabs(point.y - CLAMP(point.y, rect.y, rect.y + rect.height));
        if (away < *distance) {
            *distance = away;
            nearest = (int)i;
        }
    }
    return nearest;
}

static const char *
key_of(SnugLoupe *self, const SnugRegion *region)
{
    return snug_atlas_frame(self->comparison->atlas, region->frame)->key;
}

static SnugPoint
centre_of(SnugRect rect)
{
    return (SnugPoint){rect.x + rect.width / 2.0, rect.y + rect.height / 2.0};
}

static SnugRect
bounds_of(SnugLoupe *self)
{
    return (SnugRect){0, 0, gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))};
}

static SnugPoint
get_middle(SnugLoupe *self)
{
    return snug_viewport_to_content(SNUG_VIEWPORT(self), centre_of(bounds_of(self)));
}

static void
set_middle(SnugLoupe *self, SnugPoint wanted)
{
    SnugPoint middle = get_middle(self);
    double zoom = snug_viewport_get_zoom(SNUG_VIEWPORT(self));
    snug_viewport_pan(SNUG_VIEWPORT(self), (middle.x - wanted.x) * zoom, (middle.y - wanted.y) * zoom);
}

static const SnugRegion *
region_in_middle(SnugLoupe *self)
{
    double distance = 0;
    int index = snug_loupe_find_nearest(self, get_middle(self), &distance);
    return index < 0 ? NULL : snug_loupe_get_region(self, index);
}

/* NULL unless it is on the page that is shown. */
static const SnugRegion *
find_shown(SnugLoupe *self, const char *key)
{
    const SnugRegion *region = self->comparison ? snug_find_region(self->comparison->atlas, key) : NULL;
    return region && region->page == self->comparison->page ? region : NULL;
}

static const char *
get_selected_key(SnugLoupe *self)
{
    const GPtrArray *keys = snug_session_get_selection(snug_trials_get_session(self->trials));
    return keys->len == 1 ? keys->pdata[0] : NULL;
}

static void
close_in(SnugLoupe *self, SnugRect rect)
{
    SnugRect bounds = bounds_of(self);
    int zoom =
        MIN((bounds.width - CLOSE_UP_MARGIN) / rect.width, (bounds.height - CLOSE_UP_MARGIN) / rect.height);
    snug_viewport_set_zoom(SNUG_VIEWPORT(self), CLAMP(zoom, 1, MAX_CLOSE_UP));
    set_middle(self, centre_of(rect));
    self->wipe = 0.5;
}

/* Damage cannot be judged below the actual size, so that is the least that a page starts at. */
static void
place_afresh(SnugLoupe *self)
{
    self->needs_placing = bounds_of(self).width == 0;
    snug_viewport_fit(SNUG_VIEWPORT(self));
    if (self->needs_placing || snug_viewport_get_zoom(SNUG_VIEWPORT(self)) >= 1)
        return;
    snug_viewport_set_zoom(SNUG_VIEWPORT(self), 1);
    const SnugRegion *region = self->selected ? self->selected : region_in_middle(self);
    if (region)
        set_middle(self, centre_of(region->rect));
}

/* The point of `to` that shows what `point` of `from` does. */
static SnugPoint
carry_over(SnugPoint point, const SnugRegion *from, const SnugRegion *to)
{
    static const int quarter_turns[] = {[SNUG_TURN_CLOCKWISE] = 1, [SNUG_TURN_ANTICLOCKWISE] = 3};
    SnugPoint offset = {point.x - centre_of(from->rect).x, point.y - centre_of(from->rect).y};
    for (int i = 0; i < (4 + quarter_turns[to->turn] - quarter_turns[from->turn]) % 4; i++)
        offset = (SnugPoint){-offset.y, offset.x};
    return (SnugPoint){centre_of(to->rect).x + offset.x, centre_of(to->rect).y + offset.y};
}

static void
replace_comparison(SnugLoupe *self, SnugComparison *comparison)
{
    const SnugRegion *old = region_in_middle(self);
    SnugRegion anchor = old ? *old : (SnugRegion){};
    g_autofree char *anchor_key = old ? g_strdup(key_of(self, old)) : NULL;
    SnugPoint middle = get_middle(self);
    gboolean keeps_scale = old && comparison && self->comparison->atlas->scale == comparison->atlas->scale;

    snug_release_in_background(self->comparison, (GDestroyNotify)snug_comparison_free);
    self->comparison = comparison;
    self->selected = find_shown(self, get_selected_key(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!comparison)
        return;
    snug_viewport_set_content_size(SNUG_VIEWPORT(self),
                                   snug_atlas_page(comparison->atlas, comparison->page)->size);
    const SnugRegion *wanted = find_shown(self, self->wanted_key), *moved = find_shown(self, anchor_key);
    if (wanted && self->wants_close_up)
        close_in(self, wanted->rect);
    else if (wanted && old)
        set_middle(self, centre_of(wanted->rect));
    else if (moved)
        set_middle(self, keeps_scale ? carry_over(middle, &anchor, moved) : centre_of(moved->rect));
    else
        place_afresh(self);
}

static void
compare(gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    g_autoptr(SnugAtlas) atlas =
        snug_atlas_for_format(request->cache, request->atlas, request->format, cancellable);
    if (!atlas || atlas->pages->len == 0)
        return;
    const SnugRegion *region = snug_find_region(atlas, request->key);
    guint page = region ? region->page : MIN(request->page, atlas->pages->len - 1);
    request->comparison = snug_comparison_new(request->page_cache, atlas, page, cancellable);
}

static void
compared(gpointer owner, gpointer data)
{
    SnugLoupe *self = owner;
    replace_comparison(self, g_steal_pointer(&((Request *)data)->comparison));
    g_clear_pointer(&self->wanted_key, g_free);
    self->wanted_page = -1;
    self->wants_close_up = self->is_stale = FALSE;
    snug_trials_hold(self->trials, SNUG_HOLD_COMPARING, FALSE);
    g_signal_emit_by_name(self, "shown");
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    g_clear_pointer(&request->comparison, snug_comparison_free);
    g_free(request->key);
    snug_atlas_unref(request->atlas);
    snug_cache_unref(request->page_cache);
    snug_cache_unref(request->cache);
}

static void
start_comparing(SnugLoupe *self, SnugAtlas *atlas)
{
    static const SnugJob job = {compare, compared, free_request};
    const SnugTrial *row = snug_trials_get_chosen(self->trials);
    const SnugRegion *anchor = region_in_middle(self);
    const char *followed = anchor ? key_of(self, anchor) : get_selected_key(self);
    Request request = {
        .cache = snug_cache_ref(snug_session_get_cache(snug_trials_get_session(self->trials))),
        .page_cache = snug_cache_ref(snug_trials_get_cache(self->trials, row)),
        .atlas = snug_atlas_ref(atlas),
        .format = row->format,
        .key = g_strdup(self->wanted_key || self->wanted_page >= 0 ? self->wanted_key : followed),
        .page = (guint)MAX(self->wanted_page, 0),
    };
    snug_job_start(&self->comparing, &job, self, g_memdup2(&request, sizeof request));
}

static void
catch_up(SnugLoupe *self)
{
    SnugAtlas *atlas = snug_trials_get_atlas(self->trials);
    if (!atlas || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        snug_job_cancel(&self->comparing);
    else if (self->is_stale && !self->comparing)
        start_comparing(self, atlas);
    snug_trials_hold(self->trials, SNUG_HOLD_COMPARING, self->comparing != NULL);
    g_signal_emit_by_name(self, "shown");
}

static void
outdate(SnugLoupe *self)
{
    self->is_stale = TRUE;
    snug_job_cancel(&self->comparing);
    if (!snug_session_get_preview(snug_trials_get_session(self->trials)))
        replace_comparison(self, NULL);
    catch_up(self);
}

static void
ask_for(SnugLoupe *self, const char *key, int page, gboolean close_up)
{
    g_free(self->wanted_key);
    self->wanted_key = g_strdup(key);
    self->wanted_page = page;
    self->wants_close_up = close_up;
    outdate(self);
}

void
snug_loupe_turn_page(SnugLoupe *self, int direction)
{
    int count = (int)self->comparison->atlas->pages->len;
    int page = self->wanted_page >= 0 ? self->wanted_page : (int)self->comparison->page;
    ask_for(self, NULL, (page + direction + count) % count, FALSE);
}

void
snug_loupe_show_worst(SnugLoupe *self)
{
    g_autofree char *key = g_strdup(snug_trials_get_chosen(self->trials)->worst_key);
    if (!key)
        return;
    snug_session_select(snug_trials_get_session(self->trials), (const char *const *)&key, 1);
    if (self->selected && !self->is_stale)
        close_in(self, self->selected->rect);
    else
        ask_for(self, key, -1, TRUE);
}

static void
selection_changed(SnugLoupe *self)
{
    const char *key = get_selected_key(self);
    self->selected = find_shown(self, key);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->selected)
        snug_viewport_reveal(SNUG_VIEWPORT(self), self->selected->rect);
    else if (self->comparison && snug_find_region(self->comparison->atlas, key))
        ask_for(self, key, -1, FALSE);
}

static void
snug_loupe_clicked(SnugViewport *viewport, SnugPoint point, int press_count, GdkModifierType modifiers)
{
    SnugLoupe *self = SNUG_LOUPE(viewport);
    double distance = 0;
    int index = snug_loupe_find_nearest(self, point, &distance);
    const char *key = distance == 0 ? key_of(self, snug_loupe_get_region(self, index)) : NULL;
    snug_session_select(snug_trials_get_session(self->trials), &key, key ? 1 : 0);
}

static void
snug_loupe_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GTK_WIDGET_CLASS(snug_loupe_parent_class)->size_allocate(widget, width, height, baseline);
    if (SNUG_LOUPE(widget)->needs_placing)
        place_afresh(SNUG_LOUPE(widget));
}

static void
snug_loupe_finalize(GObject *object)
{
    SnugLoupe *self = SNUG_LOUPE(object);
    snug_job_cancel(&self->comparing);
    snug_release_in_background(self->comparison, (GDestroyNotify)snug_comparison_free);
    g_free(self->wanted_key);
    g_object_unref(self->trials);
    G_OBJECT_CLASS(snug_loupe_parent_class)->finalize(object);
}

static void
snug_loupe_class_init(SnugLoupeClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_loupe_finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = snug_loupe_size_allocate;
    SNUG_VIEWPORT_CLASS(class)->draw = snug_loupe_draw;
    SNUG_VIEWPORT_CLASS(class)->clicked = snug_loupe_clicked;
    g_signal_new("shown", SNUG_TYPE_LOUPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_loupe_init(SnugLoupe *self)
{
    self->wanted_page = -1;
    self->wipe = 0.5;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Decoded page"),
                                   -1);
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(catch_up), NULL);
}

SnugLoupe *
snug_loupe_new(SnugTrials *trials)
{
    SnugLoupe *self = g_object_new(SNUG_TYPE_LOUPE, NULL);
    SnugSession *session = snug_trials_get_session(trials);
    self->trials = g_object_ref(trials);
    snug_trials_follow(trials, "chosen", G_CALLBACK(outdate), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(outdate), self);
    snug_session_follow(session, "status-changed", G_CALLBACK(catch_up), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    return self;
}
