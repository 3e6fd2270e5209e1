/* The editors for values that are picked from a list: one choice, or several separated by commas. */
#include "ui/inspector/setting-row.h"

typedef struct {
    const char *id, *label, *help;
} Option;

static const char *const usual_scales[] = {"50", "100", "200"};

static void
add_option(GArray *options, const char *id, const char *label, const char *help)
{
    g_array_append_vals(options, &(Option){id, label, help}, 1);
}

static GArray *
list_options(const SnugSetting *setting)
{
    static const char *const sizes[] = {"256", "512", "1024", "2048", "4096", "8192"};
    GArray *options = g_array_new(FALSE, FALSE, sizeof(Option));
    if (setting->type == SNUG_TYPE_TEXTURES || setting->type == SNUG_TYPE_SIZE_LIMITS)
        add_option(options, "auto", _("Automatic"), NULL);
    for (guint i = 0; setting->type == SNUG_TYPE_TARGETS && i < snug_target_count(); i++)
        add_option(options, snug_target_at(i)->id, _(snug_target_at(i)->label), _(snug_target_at(i)->help));
    for (guint i = 0; setting->type == SNUG_TYPE_TEXTURES && i < snug_texture_format_count(); i++) {
        const SnugTextureFormat *format = snug_texture_format_at(i);
        add_option(options, format->id, format->label, _(format->runs_on));
    }
    for (guint i = 0; setting->type == SNUG_TYPE_SIZE_LIMITS && i < G_N_ELEMENTS(sizes); i++)
        add_option(options, sizes[i], sizes[i], NULL);
    for (const SnugChoice *choice = setting->choices; choice && choice->id; choice++)
        add_option(options, choice->id, _(choice->label), NULL);
    return options;
}

static gboolean
takes_several(const SnugSetting *setting)
{
    return setting->type != SNUG_TYPE_CHOICE && setting->type != SNUG_TYPE_SIZE_LIMITS;
}

/* A texture may name its container after a colon. */
static gboolean
is_item(const char *item, const char *id)
{
    return g_str_has_prefix(item, id) && (item[strlen(id)] == '\0' || item[strlen(id)] == ':');
}

static gboolean
lists(const char *value, const char *id)
{
    g_auto(GStrv) items = g_strsplit(value, ",", -1);
    for (char **item = items; *item; item++)
        if (is_item(*item, id))
            return TRUE;
    return FALSE;
}

/* `value` with `id` taken out or put last. The only item stays, and `auto` stands alone. */
static char *
toggle_item(const char *value, const char *id)
{
    if (!*value || g_str_equal(value, "auto") || g_str_equal(id, "auto"))
        return g_strdup(id);
    if (!lists(value, id))
        return g_strconcat(value, ",", id, NULL);
    g_auto(GStrv) items = g_strsplit(value, ",", -1);
    g_autoptr(GString) rest = g_string_new(NULL);
    for (char **item = items; *item; item++)
        if (!is_item(*item, id))
            g_string_append_printf(rest, rest->len ? ",%s" : "%s", *item);
    return g_strdup(rest->len ? rest->str : value);
}

static void
toggled(GtkWidget *button, SnugSettingRow *row)
{
    g_autofree char *value = toggle_item(snug_setting_row_get_value(row), gtk_widget_get_name(button));
    snug_setting_row_submit(row, value);
}

static void
picked(GtkWidget *widget, SnugSettingRow *row, const char *value)
{
    g_autofree char *copy = g_strdup(value);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER)));
    snug_setting_row_submit(row, copy);
}

static void
option_clicked(GtkWidget *button, SnugSettingRow *row)
{
    picked(button, row, gtk_widget_get_name(button));
}

static void
other_entered(GtkWidget *entry, SnugSettingRow *row)
{
    picked(entry, row, gtk_editable_get_text(GTK_EDITABLE(entry)));
}

/* Clicking its name picks an option alone; its check box adds it to the others. */
static GtkWidget *
option_new(SnugSettingRow *row, const Option *option)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_set_hexpand(snug_box_add(content, snug_label_new(option->label, NULL)), TRUE);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "name", option->id, "has-frame", FALSE, NULL);
    snug_widget_describe(button, option->label, option->help);
    g_signal_connect(button, "clicked", G_CALLBACK(option_clicked), row);

    GtkWidget *mark = NULL;
    if (takes_several(snug_setting_row_get_setting(row))) {
        g_autofree char *name = g_strdup_printf(_("Also use %s"), option->label);
        mark = snug_box_add(box, gtk_check_button_new());
        snug_widget_describe(mark, name, NULL);
        g_signal_connect(mark, "toggled", G_CALLBACK(toggled), row);
    } else {
        mark = snug_box_add(content, gtk_image_new_from_icon_name("object-select-symbolic"));
    }
    gtk_widget_set_name(mark, option->id);
    snug_box_add(box, button);
    return box;
}

/* Brings up to date every control in or below `widget`. Those that stand for an option are named after it. */
static void
mark_options(GtkWidget *widget, const char *value)
{
    if (GTK_IS_ENTRY(widget))
        gtk_editable_set_text(GTK_EDITABLE(widget), g_str_equal(value, "auto") ? "" : value);
    else if (GTK_IS_CHECK_BUTTON(widget))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(widget), lists(value, gtk_widget_get_name(widget)));
    else if (GTK_IS_IMAGE(widget))
        gtk_widget_set_opacity(widget, g_str_equal(value, gtk_widget_get_name(widget)));
    else
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            mark_options(child, value);
}

static void
mark_popover(GtkWidget *menu_button, const char *value)
{
    GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(menu_button));
    if (popover)
        mark_options(gtk_popover_get_child(popover), value);
}

static const char *
hint_for(const SnugSetting *setting)
{
    switch (setting->type) {
    case SNUG_TYPE_SCALES:
        return _("Any percentages, such as 25,75,150");
    case SNUG_TYPE_SIZE_LIMITS:
        return _("Another size, such as 2048x1024");
    case SNUG_TYPE_TEXTURES:
        return _("With containers, such as etc1:ktx,png");
    default:
        return NULL;
    }
}

static void
closed(SnugSettingRow *row)
{
    if (snug_setting_row_get_value(row))
        snug_setting_row_refresh(row);
}

/* Made when it is first opened, because there are many of these and some are long. */
static void
make_popover(GtkMenuButton *button, gpointer data)
{
    SnugSettingRow *row = data;
    const SnugSetting *setting = snug_setting_row_get_setting(row);
    if (gtk_menu_button_get_popover(button))
        return;
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_autoptr(GArray) options = list_options(setting);
    if (options->len > 0) {
        GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
        for (guint i = 0; i < options->len; i++)
            snug_box_add(list, option_new(row, &g_array_index(options, Option, i)));
        g_object_set(snug_box_add(content, snug_scroller_new(list)), "propagate-natural-height", TRUE,
                     "max-content-height", 380, NULL);
    }
    if (hint_for(setting)) {
        snug_box_add(content, snug_label_new(hint_for(setting), "caption dim-label hint"));
        GtkWidget *entry = snug_box_add(content, gtk_entry_new());
        snug_widget_describe(entry, hint_for(setting), NULL);
        g_signal_connect(entry, "activate", G_CALLBACK(other_entered), row);
    }
    GtkWidget *popover =
        g_object_new(GTK_TYPE_POPOVER, "child", content, "has-arrow", FALSE, "halign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(popover, "options");
    g_signal_connect_swapped(popover, "closed", G_CALLBACK(closed), row);
    gtk_menu_button_set_popover(button, popover);
    snug_setting_row_refresh(row);
}

static GtkWidget *
options_new(SnugSettingRow *row)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                     "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(button, "choice");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, row, NULL);
    return button;
}

static void
show_options(SnugSettingRow *row, GtkWidget *button, const char *value)
{
    g_autoptr(GArray) options = list_options(snug_setting_row_get_setting(row));
    g_auto(GStrv) items = g_strsplit(value, ",", -1);
    for (char **item = items; *item; item++) {
        for (guint i = 0; i < options->len; i++) {
            const Option *option = &g_array_index(options, Option, i);
            if (g_str_equal(*item, option->id)) {
                g_free(*item);
                *item = g_strdup(option->label);
                break;
            }
        }
    }
    g_autofree char *summary = g_strjoinv(", ", items);
    /* A button that grew would move its open list from under the pointer. */
    GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(button));
    if (!popover || !gtk_widget_get_visible(GTK_WIDGET(popover)))
        gtk_label_set_label(GTK_LABEL(gtk_menu_button_get_child(GTK_MENU_BUTTON(button))), summary);
    mark_popover(button, value);
}

const SnugEditor snug_editor_options = {options_new, show_options};

static GtkWidget *
scales_new(SnugSettingRow *row)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_set_css_classes(box, (const char *[]){"linked", "scales", NULL});
    for (guint i = 0; i < G_N_ELEMENTS(usual_scales); i++) {
        g_autofree char *label = g_strdup_printf(_("%s%%"), usual_scales[i]);
        g_autofree char *name = g_strdup_printf(_("Export at %s%%"), usual_scales[i]);
        GtkWidget *button = snug_box_add(box, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "name",
                                                           usual_scales[i], "hexpand", TRUE, NULL));
        snug_widget_describe(button, name, NULL);
        g_signal_connect(button, "toggled", G_CALLBACK(toggled), row);
    }
    GtkWidget *more =
        snug_box_add(box, g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", NULL));
    snug_widget_describe(more, _("Other Scales"), NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(more), make_popover, row, NULL);
    return box;
}

static void
show_scales(SnugSettingRow *row, GtkWidget *box, const char *value)
{
    g_auto(GStrv) items = g_strsplit(value, ",", -1);
    guint others = g_strv_length(items);
    GtkWidget *button = gtk_widget_get_first_child(box);
    for (; GTK_IS_TOGGLE_BUTTON(button); button = gtk_widget_get_next_sibling(button)) {
        gboolean is_listed = lists(value, gtk_widget_get_name(button));
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), is_listed);
        others -= (guint)is_listed;
    }
    snug_widget_set_class(button, "in-use", others > 0);
    mark_popover(button, value);
}

const SnugEditor snug_editor_scales = {scales_new, show_scales, .is_wide = TRUE};
