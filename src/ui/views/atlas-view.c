/* The canvas, with a card that names the sprite under the pointer. */
#include "ui/views/canvas.h"
#include "ui/views/kept-card.h"
#include "ui/views/views.h"
#include "ui/widgets/sprite-menu.h"

#define SNUG_TYPE_ATLAS_VIEW (snug_atlas_view_get_type())
G_DECLARE_FINAL_TYPE(SnugAtlasView, snug_atlas_view, SNUG, ATLAS_VIEW, SnugPanel)

struct _SnugAtlasView {
    SnugPanel parent_instance;
    GtkWidget *canvas, *nothing;
    GtkWidget *card, *name, *size, *turned, *merged;
};

G_DEFINE_FINAL_TYPE(SnugAtlasView, snug_atlas_view, SNUG_TYPE_PANEL)

static void
show_hovered(SnugAtlasView *self)
{
    const SnugFrame *frame = snug_canvas_get_hovered(SNUG_CANVAS(self->canvas));
    gtk_widget_set_visible(self->card, frame != NULL);
    if (!frame)
        return;
    const SnugAtlas *atlas = snug_session_get_preview(snug_panel_get_session(self))->atlas;
    const SnugRegion *region = snug_atlas_region(atlas, frame->region);
    SnugSize canvas = frame->canvas;
    guint twins = region->frame_count - 1;

    gtk_label_set_label(GTK_LABEL(self->name), frame->name);
    if (frame->kept.width == canvas.width && frame->kept.height == canvas.height)
        snug_label_printf(self->size, _("%d × %d"), canvas.width, canvas.height);
    else
        snug_label_printf(self->size, _("%d × %d, trimmed to %d × %d"), canvas.width, canvas.height,
                          frame->kept.width, frame->kept.height);
    gtk_widget_set_visible(self->turned, region->turn != SNUG_TURN_NONE);
    gtk_widget_set_visible(self->merged, twins > 0);
    snug_label_printf(self->merged, ngettext("Merged with %u twin", "Merged with %u twins", twins), twins);
}

static void
show_whether_empty(SnugAtlasView *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    gboolean is_empty = preview && !preview->is_partial && preview->atlas->pages->len == 0 &&
                        (preview->plans->len > 1 || snug_project_has_sources(preview->plan->project));
    gtk_widget_set_visible(self->nothing, is_empty);
    if (!is_empty)
        return;
    gboolean is_rule = snug_plan_is_rule(preview->plan);
    g_object_set(
        self->nothing, "icon-name", is_rule ? "snug-split-symbolic" : "image-x-generic-symbolic", "title",
        is_rule ? _("One Atlas per Subfolder") : _("Nothing to Pack"), "description",
        is_rule ? _("Each subfolder is an atlas of its own. Those that you left out are listed at the left.")
                : _("Drop images or folders here to add them."),
        NULL);
}

static void
pick_for_menu(GtkWidget *view, double x, double y)
{
    SnugSession *session = snug_panel_get_session(view);
    const SnugFrame *frame = snug_canvas_get_frame_at(SNUG_CANVAS(SNUG_ATLAS_VIEW(view)->canvas), x, y);
    if (frame && !snug_session_is_selected(session, frame->key))
        snug_session_select(session, (const char *const *)&frame->key, 1);
}

static GtkWidget *
card_new(SnugAtlasView *self)
{
    self->card =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "halign", GTK_ALIGN_START,
                     "valign", GTK_ALIGN_END, "can-target", FALSE, "visible", FALSE, NULL);
    gtk_widget_set_css_classes(self->card, (const char *[]){"floating", "hover-card", NULL});
    self->name = snug_box_add(self->card, snug_label_new(NULL, "caption-heading"));
    gtk_label_set_ellipsize(GTK_LABEL(self->name), PANGO_ELLIPSIZE_START);
    GtkWidget *facts = snug_box_add(self->card, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    self->size = snug_box_add(facts, snug_label_new(NULL, "caption dim-label numeric"));
    self->turned = snug_box_add(facts, snug_label_new(_("Turned"), "caption-heading turned"));
    self->merged = snug_box_add(facts, snug_label_new(NULL, "caption-heading merged"));
    return self->card;
}

static void
snug_atlas_view_class_init(SnugAtlasViewClass *class)
{
}

static void
snug_atlas_view_init(SnugAtlasView *self)
{
    self->nothing = g_object_new(ADW_TYPE_STATUS_PAGE, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(self->nothing, "compact");
}

GtkWidget *
snug_atlas_view_new(SnugSession *session)
{
    SnugAtlasView *self = snug_panel_new(SNUG_TYPE_ATLAS_VIEW, session);
    self->canvas = snug_canvas_new(session);
    GtkWidget *overlay = snug_box_add(self, snug_viewport_with_controls(SNUG_VIEWPORT(self->canvas)));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->nothing);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), card_new(self));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), snug_kept_card_new(session));
    snug_add_sprite_menu(GTK_WIDGET(self), pick_for_menu);
    g_signal_connect_swapped(self->canvas, "hovered", G_CALLBACK(show_hovered), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(show_whether_empty), self);
    return GTK_WIDGET(self);
}
