#include "ui/animation/reel.h"

G_DEFINE_FINAL_TYPE(SnugReel, snug_reel, G_TYPE_OBJECT)

static void
announce(gpointer self)
{
    g_signal_emit_by_name(self, "changed");
}

void
snug_reel_follow(SnugReel *self, const char *signal, GCallback update, gpointer object)
{
    g_signal_connect_object(self, signal, update, object, G_CONNECT_SWAPPED);
}

/* Returns the frames that play. */
static GArray *
take_clip(SnugReel *self, SnugClipSpec *clip)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
    g_clear_pointer(&self->clip, snug_clip_spec_unref);
    g_array_set_size(self->played, 0);
    for (guint i = 0; clip && i < clip->steps->len; i++) {
        const SnugNode *node = snug_preview_find_node(preview, snug_spec_step(clip, i)->key);
        if (snug_spec_step(clip, i)->hold > 0 && node && node->frame >= 0) {
            g_array_append_val(self->played, i);
            g_array_append_val(frames, node->frame);
        }
    }
    self->clip = frames->len > 0 ? snug_clip_spec_ref(clip) : NULL;
    self->is_playing = self->is_playing && self->clip;
    self->step = MIN(self->step, MAX(frames->len, 1) - 1);
    self->shown = self->is_playing ? MIN(self->shown, frames->len - 1) : self->step;
    return frames;
}

static void
set_base(SnugReel *self, SnugProject *project, const SnugClipSpec *stored)
{
    g_autoptr(SnugProject) old = self->base;
    self->base = snug_project_ref(project);
    self->stored = stored;
}

static void
read_clip(SnugReel *self, const SnugAtlas *atlas, const SnugClip *clip)
{
    g_autoptr(SnugClipSpec) spec = snug_clip_spec_for(atlas, clip);
    g_autoptr(GArray) frames = take_clip(self, spec);
    set_base(self, atlas->plan->project, clip->spec);
    self->texture = self->texture < atlas->textures.count ? self->texture : 0;
    snug_cutter_start(&self->cutter, self->session, frames, self->texture);
}

/* Undo may have given the open clip another name, but it follows the same files or begins as it did. */
static guint
find_again(SnugReel *self, const SnugAtlas *atlas)
{
    int named = self->clip ? snug_atlas_find_clip(atlas, self->clip->name) : 0;
    for (guint i = 0; named < 0 && i < atlas->clips->len; i++) {
        const SnugClip *clip = snug_atlas_clip(atlas, i);
        guint first = g_array_index(clip->played.steps, SnugSheetStep, 0).frame;
        gboolean begins_alike =
            g_str_equal(snug_atlas_frame(atlas, first)->key, snug_reel_step(self, 0)->key);
        if (g_strcmp0(clip->automatic, self->clip->follows) == 0 && (clip->automatic || begins_alike))
            return i;
    }
    return (guint)MAX(named, 0);
}

void
snug_reel_reload(SnugReel *self)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    if (preview && preview->atlas->clips->len > 0) {
        read_clip(self, preview->atlas, snug_atlas_clip(preview->atlas, find_again(self, preview->atlas)));
    } else {
        g_array_unref(take_clip(self, NULL));
        snug_cutter_stop(&self->cutter);
    }
    announce(self);
}

void
snug_reel_rest(SnugReel *self)
{
    snug_cutter_stop(&self->cutter);
}

static void
open_at(SnugReel *self, guint clip, guint step)
{
    const SnugAtlas *atlas = snug_session_get_preview(self->session)->atlas;
    self->step = self->shown = step;
    self->is_returning = FALSE;
    read_clip(self, atlas, snug_atlas_clip(atlas, clip));
    announce(self);
}

void
snug_reel_open(SnugReel *self, guint clip)
{
    open_at(self, clip, 0);
}

/* The open clip is searched first. */
void
snug_reel_open_at_frame(SnugReel *self, guint frame)
{
    const SnugAtlas *atlas = snug_session_get_preview(self->session)->atlas;
    guint first = find_again(self, atlas);
    for (guint i = 0; i < atlas->clips->len; i++) {
        guint clip = (first + i) % atlas->clips->len;
        const GArray *steps = snug_atlas_clip(atlas, clip)->played.steps;
        for (guint step = 0; step < steps->len; step++) {
            if (g_array_index(steps, SnugSheetStep, step).frame == frame) {
                open_at(self, clip, step);
                return;
            }
        }
    }
}

void
snug_reel_set_texture(SnugReel *self, guint texture)
{
    self->texture = texture;
    snug_reel_reload(self);
}

/* Between an undo and its preview the open clip is out of date, and editing it would bring back the past. */
static gboolean
is_current(SnugReel *self)
{
    int atlas = snug_session_get_where(self->session).atlas;
    if (atlas != snug_session_get_preview(self->session)->plan->where.atlas ||
        atlas >= (int)self->base->atlases->len)
        return FALSE;
    const GPtrArray *then = snug_project_atlas(self->base, atlas)->clips;
    const GPtrArray *now = snug_project_atlas(snug_session_get_project(self->session), atlas)->clips;
    return then->len == now->len &&
           (now->len == 0 || memcmp(then->pdata, now->pdata, now->len * sizeof(gpointer)) == 0);
}

static void
put(SnugReel *self, const SnugClipSpec *old_clip, SnugClipSpec *clip, const char *gesture)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self->session);
    snug_project_put_clip(draft, (guint)snug_session_get_where(self->session).atlas, old_clip, clip);
    snug_session_commit(self->session, draft, gesture);
    if (snug_session_get_project(self->session) == draft)
        set_base(self, draft, clip);
    /* Otherwise the old one stays open until the preview says what follows it. */
    if (clip && !snug_clip_spec_is_deleted(clip))
        g_array_unref(take_clip(self, clip));
}

void
snug_reel_commit(SnugReel *self, SnugClipSpec *clip, guint step, const char *gesture)
{
    if (is_current(self)) {
        self->step = step;
        put(self, self->stored, clip, gesture);
    }
    announce(self);
}

void
snug_reel_add(SnugReel *self, SnugClipSpec *clip)
{
    self->step = self->shown = 0;
    put(self, NULL, clip, NULL);
    announce(self);
}

void
snug_reel_move_step(SnugReel *self, guint from, guint to)
{
    if (from == to || MAX(from, to) >= self->played->len)
        return;
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(self->clip);
    snug_clip_spec_move_step(clip, snug_reel_place(self, from), snug_reel_place(self, to));
    snug_reel_commit(self, clip, to, NULL);
}

void
snug_reel_go_to(SnugReel *self, int step)
{
    int count = (int)MAX(self->played->len, 1);
    self->step = self->shown = (guint)((step + count) % count);
    self->is_playing = FALSE;
    announce(self);
}

void
snug_reel_set_playing(SnugReel *self, gboolean is_playing)
{
    if (!is_playing || !self->clip) {
        snug_reel_go_to(self, (int)self->shown);
        return;
    }
    if (self->clip->playback == SNUG_PLAY_ONCE && self->shown + 1 == self->played->len)
        self->shown = 0;
    self->is_playing = TRUE;
    self->is_returning = FALSE;
    self->elapsed = 0;
    announce(self);
}

/* Returns FALSE at the end of a clip that plays once. */
static gboolean
show_next(SnugReel *self)
{
    guint last = self->played->len - 1;
    if (self->clip->playback == SNUG_PLAY_ONCE && self->shown == last)
        return FALSE;
    self->is_returning = self->clip->playback == SNUG_PLAY_PING_PONG && self->shown > 0 &&
                         (self->is_returning || self->shown == last);
    self->shown = self->is_returning ? self->shown - 1 : (self->shown + 1) % (last + 1);
    return TRUE;
}

void
snug_reel_advance(SnugReel *self, double seconds)
{
    guint before = self->shown;
    self->elapsed += seconds;
    while (self->is_playing && self->elapsed >= snug_reel_step(self, self->shown)->hold / self->clip->rate) {
        self->elapsed -= snug_reel_step(self, self->shown)->hold / self->clip->rate;
        if (!show_next(self))
            snug_reel_set_playing(self, FALSE);
    }
    if (self->shown != before)
        g_signal_emit_by_name(self, "advanced");
}

static void
snug_reel_finalize(GObject *object)
{
    SnugReel *self = SNUG_REEL(object);
    snug_cutter_stop(&self->cutter);
    g_clear_pointer(&self->clip, snug_clip_spec_unref);
    g_clear_pointer(&self->base, snug_project_unref);
    g_array_unref(self->played);
    g_object_unref(self->session);
    G_OBJECT_CLASS(snug_reel_parent_class)->finalize(object);
}

static void
snug_reel_class_init(SnugReelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_reel_finalize;
    g_signal_new("changed", SNUG_TYPE_REEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("advanced", SNUG_TYPE_REEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_reel_init(SnugReel *self)
{
    self->played = g_array_new(FALSE, FALSE, sizeof(guint));
    self->cutter = (SnugCutter){announce, self};
}

SnugReel *
snug_reel_new(SnugSession *session)
{
    SnugReel *self = g_object_new(SNUG_TYPE_REEL, NULL);
    self->session = g_object_ref(session);
    return self;
}
