/* The editors for switches, numbers, text and paths. */
#include "ui/inspector/setting-row.h"
#include "ui/widgets/dialogs.h"

static void
switched(GtkSwitch *toggle, GParamSpec *property, SnugSettingRow *row)
{
    snug_setting_row_submit(row, gtk_switch_get_active(toggle) ? "true" : "false");
}

static GtkWidget *
switch_new(SnugSettingRow *row)
{
    GtkWidget *toggle = gtk_switch_new();
    g_signal_connect(toggle, "notify::active", G_CALLBACK(switched), row);
    return toggle;
}

static void
show_switch(SnugSettingRow *row, GtkWidget *toggle, const char *value)
{
    gtk_switch_set_active(GTK_SWITCH(toggle), g_str_equal(value, "true"));
}

const SnugEditor snug_editor_switch = {switch_new, show_switch};

/* Where a number may be automatic, that is the step below its minimum. */
static gboolean
is_automatic(GtkSpinButton *spin, SnugSettingRow *row)
{
    return gtk_spin_button_get_value_as_int(spin) < snug_setting_row_get_setting(row)->minimum;
}

static gboolean
write_number(GtkSpinButton *spin, SnugSettingRow *row)
{
    if (is_automatic(spin, row))
        gtk_editable_set_text(GTK_EDITABLE(spin), _("Auto"));
    return is_automatic(spin, row);
}

static int
read_number(GtkSpinButton *spin, double *value, SnugSettingRow *row)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(spin));
    if (*text && !g_str_equal(text, _("Auto")))
        return FALSE;
    gtk_spin_button_get_range(spin, value, NULL);
    return TRUE;
}

static void
number_changed(GtkSpinButton *spin, SnugSettingRow *row)
{
    g_autofree char *number = g_strdup_printf("%d", gtk_spin_button_get_value_as_int(spin));
    snug_setting_row_submit(row, is_automatic(spin, row) ? "auto" : number);
}

/* The wheel scrolls the list, so that passing over a number never changes it. */
static void
ignore_wheel(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

static GtkWidget *
number_new(SnugSettingRow *row)
{
    const SnugSetting *setting = snug_setting_row_get_setting(row);
    GtkWidget *spin = gtk_spin_button_new_with_range(
        setting->minimum - g_str_equal(setting->fallback, "auto"), setting->maximum, 1);
    g_object_set(spin, "numeric", FALSE, "width-chars", 4, "max-width-chars", 4, "update-policy",
                 GTK_UPDATE_IF_VALID, NULL);
    ignore_wheel(spin);
    g_signal_connect(spin, "output", G_CALLBACK(write_number), row);
    g_signal_connect(spin, "input", G_CALLBACK(read_number), row);
    g_signal_connect(spin, "value-changed", G_CALLBACK(number_changed), row);
    return spin;
}

static void
show_number(SnugSettingRow *row, GtkWidget *spin, const char *value)
{
    int automatic = snug_setting_row_get_setting(row)->minimum - 1;
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin),
                              g_str_equal(value, "auto") ? automatic : g_ascii_strtod(value, NULL));
}

const SnugEditor snug_editor_number = {number_new, show_number};

/* Where a setting may be `none`, an empty entry stands for that. */
static gboolean
may_be_none(SnugSettingRow *row)
{
    return g_str_equal(snug_setting_row_get_setting(row)->fallback, "none");
}

static void
text_entered(GtkEditable *entry)
{
    SnugSettingRow *row = g_object_get_data(G_OBJECT(entry), "row");
    const char *text = gtk_editable_get_text(entry);
    g_autofree char *value = g_strdup(*text ? text : snug_setting_row_get_setting(row)->fallback);
    if (g_strcmp0(value, snug_setting_row_get_value(row)) != 0)
        snug_setting_row_submit(row, value);
}

static GtkWidget *
text_new(SnugSettingRow *row)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 11,
                                    "placeholder-text", may_be_none(row) ? _("None") : NULL, NULL);
    g_object_set_data(G_OBJECT(entry), "row", row);
    g_signal_connect(entry, "activate", G_CALLBACK(text_entered), NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(text_entered), entry);
    gtk_widget_add_controller(entry, focus);
    return entry;
}

static void
show_text(SnugSettingRow *row, GtkWidget *entry, const char *value)
{
    const char *text = may_be_none(row) && g_str_equal(value, "none") ? "" : value;
    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(entry))))
        gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

const SnugEditor snug_editor_text = {text_new, show_text};
const SnugEditor snug_editor_long_text = {text_new, show_text, .is_wide = TRUE};

static void
path_chosen(gpointer row, const char *const *paths)
{
    snug_setting_row_submit(row, paths[0]);
}

static void
choose_path(SnugSettingRow *row)
{
    const SnugSetting *setting = snug_setting_row_get_setting(row);
    SnugChooser chooser = {_(setting->label), _("_Select"),
                           setting->type == SNUG_TYPE_FOLDER ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                             : GTK_FILE_CHOOSER_ACTION_OPEN};
    snug_choose_files(row, &chooser, path_chosen);
}

static GtkWidget *
path_new(SnugSettingRow *row)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 12, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(choose_path), row);
    return button;
}

static void
show_path(SnugSettingRow *row, GtkWidget *button, const char *value)
{
    g_autofree char *name = g_filename_display_basename(value);
    gtk_label_set_label(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), *value ? name : _("Choose…"));
}

const SnugEditor snug_editor_path = {path_new, show_path};
