/* One clip at a time: its player, its steps, and the controls that edit them. */
#include "ui/animation/parts.h"
#include "ui/sprite/tool.h"
#include "ui/views/views.h"

#define SNUG_TYPE_ANIMATION_VIEW (snug_animation_view_get_type())
G_DECLARE_FINAL_TYPE(SnugAnimationView, snug_animation_view, SNUG, ANIMATION_VIEW, SnugPanel)

struct _SnugAnimationView {
    SnugPanel parent_instance;
    SnugReel *reel;
    GtkWidget *work, *nothing, *warning;
    GPtrArray *followed; /* the selection that last opened a clip */
};

G_DEFINE_FINAL_TYPE(SnugAnimationView, snug_animation_view, SNUG_TYPE_PANEL)

static void
update(SnugAnimationView *self)
{
    gtk_widget_set_visible(self->work, self->reel->clip != NULL);
    gtk_widget_set_visible(self->nothing, self->reel->clip == NULL);
    guint count = 0;
    g_autofree char *targets =
        snug_list_targets_without(snug_panel_get_session(self), SNUG_TARGET_STORES_CLIPS, &count);
    gtk_widget_set_visible(self->warning, targets != NULL);
    if (targets)
        snug_label_printf(self->warning,
                          ngettext("%s has no place for clips, so it gets only their frames.",
                                   "%s have no place for clips, so they get only their frames.", count),
                          targets);
}

static void
reload(SnugAnimationView *self)
{
    snug_reel_reload(self->reel);
}

static void
follow_selection(SnugAnimationView *self)
{
    SnugSession *session = snug_panel_get_session(self);
    if (self->followed == snug_session_get_selection(session))
        return;
    g_clear_pointer(&self->followed, g_ptr_array_unref);
    self->followed = g_ptr_array_ref(snug_session_get_selection(session));
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    if (frames->len > 0)
        snug_reel_open_at_frame(self->reel, g_array_index(frames, guint, 0));
}

static void
snug_animation_view_dispose(GObject *object)
{
    SnugAnimationView *self = SNUG_ANIMATION_VIEW(object);
    g_clear_pointer(&self->followed, g_ptr_array_unref);
    g_clear_object(&self->reel);
    G_OBJECT_CLASS(snug_animation_view_parent_class)->dispose(object);
}

static void
snug_animation_view_class_init(SnugAnimationViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_animation_view_dispose;
}

static void
snug_animation_view_init(SnugAnimationView *self)
{
}

GtkWidget *
snug_animation_view_new(SnugSession *session)
{
    SnugAnimationView *self = snug_panel_new(SNUG_TYPE_ANIMATION_VIEW, session);
    self->reel = snug_reel_new(session);
    snug_box_add(self, snug_clip_bar_new(self->reel));
    self->nothing = snug_box_add(
        self,
        snug_empty_page_new("media-playback-start-symbolic", _("No Clips Yet"),
                            _("Numbered files such as run_1.png and run_2.png become a clip by themselves. "
                              "For any others, select them and press New Clip.")));
    self->work = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    snug_box_add(self->work, snug_player_new(self->reel));
    snug_box_add(self->work, snug_filmstrip_new(self->reel));
    GtkWidget *bar = snug_box_add(self->work, snug_tool_bar_new(GTK_ORIENTATION_VERTICAL, "slim"));
    snug_box_add(bar, snug_step_bar_new(self->reel));
    self->warning = snug_box_add(bar, snug_paragraph_new(NULL, "caption warning"));

    snug_reel_follow(self->reel, "changed", G_CALLBACK(update), self);
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(reload));
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(follow_selection));
    g_signal_connect_object(self, "unmap", G_CALLBACK(snug_reel_rest), self->reel, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
