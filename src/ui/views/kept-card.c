#include "ui/views/kept-card.h"

struct _SnugKeptCard {
    SnugPanel parent_instance;
    GtkWidget *label;
};

G_DEFINE_FINAL_TYPE(SnugKeptCard, snug_kept_card, SNUG_TYPE_PANEL)

static void
update(SnugKeptCard *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    gint64 waste = snug_session_get_waste_bytes(session);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           preview && preview->atlas->is_kept && preview->atlas->pages->len > 0);
    g_autofree char *size = snug_format_memory((guint64)MAX(waste, 0));
    if (waste > 0)
        snug_label_printf(self->label, _("Layout kept, wasting %s"), size);
    else
        gtk_label_set_label(GTK_LABEL(self->label),
                            waste == 0 ? _("Layout kept, with no waste") : _("Layout kept"));
}

static void
snug_kept_card_class_init(SnugKeptCardClass *class)
{
}

static void
snug_kept_card_init(SnugKeptCard *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_HORIZONTAL, "halign", GTK_ALIGN_END, "valign",
                 GTK_ALIGN_START, "spacing", 6, "css-classes", (const char *[]){"floating", "kept", NULL},
                 NULL);
    self->label = snug_box_add(self, snug_label_new(NULL, "numeric"));
    snug_box_add(
        self, g_object_new(GTK_TYPE_BUTTON, "label", _("Repack"), "action-name", "win.repack", "tooltip-text",
                           _("Pack afresh. Sprites move, so the next update is a large download"), NULL));
}

GtkWidget *
snug_kept_card_new(SnugSession *session)
{
    GtkWidget *self = snug_panel_new(SNUG_TYPE_KEPT_CARD, session);
    snug_session_follow(session, "status-changed", G_CALLBACK(update), self);
    return self;
}
