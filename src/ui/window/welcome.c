#include "ui/window/welcome.h"

#include "project/rules.h"
#include "ui/window/recent.h"

enum { RECENT_SHOWN = 4 };

struct _SnugWelcome {
    AdwBin parent_instance;
    GtkWidget *presets, *recent_group, *recent;
};

G_DEFINE_FINAL_TYPE(SnugWelcome, snug_welcome, ADW_TYPE_BIN)

static GtkWidget *
recent_button_new(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = snug_describe_folder_of(path);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_label_set_ellipsize(GTK_LABEL(snug_box_add(box, snug_label_new(name, NULL))), PANGO_ELLIPSIZE_MIDDLE);
    g_object_set(snug_box_add(box, snug_label_new(folder, "caption dim-label")), "ellipsize",
                 PANGO_ELLIPSIZE_START, "hexpand", TRUE, "xalign", 1.0, "max-width-chars", 1, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "action-target",
                                     g_variant_new_string(path), "action-name", "win.open-recent", NULL);
    snug_widget_describe(button, name, path);
    return button;
}

static void
list_recent(SnugWelcome *self)
{
    g_auto(GStrv) paths = snug_recent_list();
    snug_box_clear(self->recent);
    for (guint i = 0; i < RECENT_SHOWN && paths[i]; i++)
        snug_box_add(self->recent, recent_button_new(paths[i]));
    gtk_widget_set_visible(self->recent_group, paths[0] != NULL);
}

static void
add_preset(SnugWelcome *self, const char *id, const char *label, const char *help)
{
    snug_box_add(self->presets, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", help,
                                             "has-frame", FALSE, "action-target", g_variant_new_string(id),
                                             "action-name", "win.preset", NULL));
}

static void
snug_welcome_class_init(SnugWelcomeClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/io/github/snugsheet/Snugsheet/window/welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, SnugWelcome, presets);
    gtk_widget_class_bind_template_child(widget_class, SnugWelcome, recent_group);
    gtk_widget_class_bind_template_child(widget_class, SnugWelcome, recent);
}

static void
snug_welcome_init(SnugWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_object(snug_preferences(), "changed::recent-projects", G_CALLBACK(list_recent), self,
                            G_CONNECT_SWAPPED);
    list_recent(self);
    add_preset(self, "", _("Any game"), _("The usual settings"));
    for (SnugPresetId i = 0; i < SNUG_PRESET_COUNT; i++)
        add_preset(self, snug_preset_get(i)->id, _(snug_preset_get(i)->label), _(snug_preset_get(i)->help));
}

GtkWidget *
snug_welcome_new(void)
{
    return g_object_new(SNUG_TYPE_WELCOME, NULL);
}
