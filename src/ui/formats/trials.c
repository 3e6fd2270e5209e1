#include "ui/formats/trials-private.h"

#include "ui/session/job.h"

static constexpr gsize ASIDE_BYTES = (gsize)256 << 20;

G_DEFINE_FINAL_TYPE(SnugTrials, snug_trials, G_TYPE_OBJECT)

SnugSession *
snug_trials_get_session(SnugTrials *self)
{
    return self->session;
}

void
snug_trials_follow(SnugTrials *self, const char *signal, GCallback update, gpointer object)
{
    g_signal_connect_object(self, signal, update, object, G_CONNECT_SWAPPED);
    ((void (*)(gpointer))update)(object);
}

SnugAtlas *
snug_trials_get_atlas(SnugTrials *self)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    return preview && !snug_session_is_busy(self->session) ? preview->atlas : NULL;
}

const SnugTrial *
snug_trials_get_row(SnugTrials *self, guint index)
{
    return &self->rows[index];
}

SnugTrial *
snug_trials_find(SnugTrials *self, const SnugTextureFormat *format)
{
    return &self->rows[format - snug_texture_format_at(0)];
}

const SnugTrial *
snug_trials_get_actual(SnugTrials *self)
{
    return &self->actual;
}

const SnugTrial *
snug_trials_get_chosen(SnugTrials *self)
{
    return self->chosen;
}

gboolean
snug_trials_is_measuring(SnugTrials *self, const SnugTrial *row)
{
    return row == self->measuring;
}

SnugCache *
snug_trials_get_cache(SnugTrials *self, const SnugTrial *row)
{
    return row->is_aside ? self->aside : snug_session_get_cache(self->session);
}

long
snug_trials_get_saving(SnugTrials *self, const SnugTrial *row)
{
    guint64 plain = snug_trials_find(self, snug_texture_format_find("png"))->cost.gpu_bytes;
    return plain > 0 && row->cost.fits ? lround(100 - 100 * (double)row->cost.gpu_bytes / (double)plain) : 0;
}

void
snug_trials_choose(SnugTrials *self, const SnugTextureFormat *format)
{
    if (format == self->chosen->format)
        return;
    self->chosen = snug_trials_find(self, format);
    snug_trials_stop(self);
    snug_trials_go_on(self);
    g_signal_emit_by_name(self, "chosen");
    g_signal_emit_by_name(self, "changed");
}

static void
rest_or_go_on(SnugTrials *self)
{
    if (self->holds || !snug_trials_get_atlas(self))
        snug_trials_stop(self);
    else
        snug_trials_go_on(self);
}

void
snug_trials_hold(SnugTrials *self, SnugHold reason, gboolean holds)
{
    self->holds = holds ? self->holds | reason : self->holds & ~reason;
    rest_or_go_on(self);
}

static const SnugFrame *
find_transparent_frame(const SnugAtlas *atlas)
{
    for (guint i = 0; i < atlas->frames->len; i++)
        if (!snug_atlas_frame(atlas, i)->is_opaque)
            return snug_atlas_frame(atlas, i);
    return NULL;
}

static void
judge(SnugTrial *row, const SnugSettings *settings, const SnugFrame *transparent)
{
    g_clear_pointer(&row->remark, g_free);
    row->obstacle = SNUG_OBSTACLE_NONE;
    if (transparent && row->format->alpha == SNUG_ALPHA_NONE) {
        row->obstacle = SNUG_OBSTACLE_ALPHA;
        row->remark = g_strdup_printf(_("%s cannot store transparency, and “%s” has some."),
                                      row->format->label, transparent->name);
    }
    for (guint i = 0; i < settings->targets.count && !row->obstacle; i++) {
        const char *caveat = NULL;
        g_autoptr(GError) error = NULL;
        if (!snug_target_choose_container(settings->targets.items[i], &(SnugTextureChoice){row->format},
                                          settings->mipmaps, &caveat, &error))
            row->obstacle = SNUG_OBSTACLE_TARGET;
        if (error || caveat) {
            g_free(row->remark);
            row->remark = g_strdup(error ? error->message : caveat);
        }
    }
}

static void
outdate(SnugTrial *row, SnugFigureState best)
{
    row->cost_state = MIN(row->cost_state, best);
    row->measure_state = MIN(row->measure_state, best);
    row->is_aside = FALSE;
    g_clear_pointer(&row->failure, g_free);
}

static void
start_over(SnugTrials *self)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    SnugFigureState best = preview ? SNUG_FIGURE_STALE : SNUG_FIGURE_UNKNOWN;
    const SnugFrame *transparent = preview ? find_transparent_frame(preview->atlas) : NULL;
    snug_trials_stop(self);
    outdate(&self->actual, best);
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        outdate(&self->rows[i], best);
        if (preview)
            judge(&self->rows[i], &preview->plan->settings, transparent);
    }
    const SnugTextureFormat *in_use =
        preview && !preview->is_choosing ? preview->atlas->textures.items[0].format : NULL;
    if (in_use && in_use != self->actual.format) {
        self->actual.format = in_use;
        snug_trials_choose(self, in_use);
    }
    snug_trials_go_on(self);
    g_signal_emit_by_name(self, "changed");
}

static void
clear_row(SnugTrial *row)
{
    g_free(row->remark);
    g_free(row->failure);
    g_free(row->worst_name);
    g_free(row->worst_key);
}

static void
snug_trials_finalize(GObject *object)
{
    SnugTrials *self = SNUG_TRIALS(object);
    snug_trials_stop(self);
    for (guint i = 0; i < snug_texture_format_count(); i++)
        clear_row(&self->rows[i]);
    clear_row(&self->actual);
    g_free(self->rows);
    snug_release_in_background(self->aside, (GDestroyNotify)snug_cache_unref);
    g_object_unref(self->session);
    G_OBJECT_CLASS(snug_trials_parent_class)->finalize(object);
}

static void
snug_trials_class_init(SnugTrialsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_trials_finalize;
    g_signal_new("changed", SNUG_TYPE_TRIALS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("chosen", SNUG_TYPE_TRIALS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_trials_init(SnugTrials *self)
{
    self->aside = snug_cache_new(ASIDE_BYTES);
    self->holds = SNUG_HOLD_HIDDEN;
    self->chosen = self->rows = g_new0(SnugTrial, snug_texture_format_count());
    for (guint i = 0; i < snug_texture_format_count(); i++)
        self->rows[i].format = snug_texture_format_at(i);
}

SnugTrials *
snug_trials_new(SnugSession *session)
{
    SnugTrials *self = g_object_new(SNUG_TYPE_TRIALS, NULL);
    self->session = g_object_ref(session);
    snug_session_follow(session, "preview-changed", G_CALLBACK(start_over), self);
    snug_session_follow(session, "status-changed", G_CALLBACK(rest_or_go_on), self);
    return self;
}
