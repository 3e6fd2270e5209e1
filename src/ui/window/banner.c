#include "ui/window/banner.h"

static void
add_button(GtkWidget *banner, const char *label, const char *action)
{
    snug_box_add(banner, g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "action-name",
                                      action, "valign", GTK_ALIGN_CENTER, NULL));
}

GtkWidget *
snug_banner_new(const char *accept_label, const char *accept_action, const char *decline_label,
                const char *decline_action)
{
    GtkWidget *banner = g_object_new(GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
    gtk_widget_add_css_class(banner, "offer");
    gtk_widget_set_hexpand(snug_box_add(banner, snug_paragraph_new(NULL, "heading")), TRUE);
    add_button(banner, decline_label, decline_action);
    add_button(banner, accept_label, accept_action);
    gtk_widget_add_css_class(gtk_widget_get_last_child(banner), "suggested-action");
    return banner;
}

void
snug_banner_show(GtkWidget *banner, const char *text)
{
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(banner)), text);
    gtk_widget_set_visible(banner, text != NULL);
}
