#include "ui/sprite/controls.h"

#include <math.h>

typedef struct {
    void (*call)(gpointer owner, GtkWidget *control);
    gpointer owner;
    gboolean is_showing;
    char *text;  /* of an entry, as it was last shown or submitted */
    guint index; /* of the option that is down */
} Control;

GtkWidget *
snug_empty_page_new(const char *icon, const char *title, const char *description)
{
    GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title, "description",
                                   description, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(page, "compact");
    return page;
}

GtkWidget *
snug_linked_new(void)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(box, "linked");
    return box;
}

GtkWidget *
snug_tool_bar_new(GtkOrientation orientation, const char *kind)
{
    GtkWidget *bar = gtk_box_new(orientation, 8);
    gtk_widget_add_css_class(bar, "tool-bar");
    gtk_widget_add_css_class(bar, kind);
    return bar;
}

GtkWidget *
snug_row_new(void)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
}

GtkWidget *
snug_row_add_captioned(GtkWidget *row, const char *caption, GtkWidget *control)
{
    GtkWidget *column = snug_box_add(row, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    gtk_widget_set_valign(column, GTK_ALIGN_END);
    GtkWidget *label = snug_box_add(column, snug_label_new(caption, "caption dim-label"));
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    return snug_box_add(column, control);
}

GtkWidget *
snug_button_new(const char *label, const char *help, GCallback clicked, gpointer owner)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", help, "valign", GTK_ALIGN_END, NULL);
    g_signal_connect_swapped(button, "clicked", clicked, owner);
    return button;
}

GtkWidget *
snug_tool_button_new(const char *icon, const char *name, GCallback clicked, gpointer owner)
{
    GtkWidget *button = snug_icon_button_new(icon, name, NULL);
    gtk_widget_set_focus_on_click(button, FALSE);
    g_signal_connect_swapped(button, "clicked", clicked, owner);
    return button;
}

static void
free_control(gpointer data)
{
    g_autofree Control *control = data;
    g_free(control->text);
}

static GtkWidget *
make_control(GtkWidget *widget, GCallback changed, gpointer owner)
{
    Control control = {(void (*)(gpointer, GtkWidget *))changed, owner, .text = g_strdup("")};
    g_object_set_data_full(G_OBJECT(widget), "snug-control", g_memdup2(&control, sizeof control),
                           free_control);
    return widget;
}

static Control *
control_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "snug-control");
}

static void
submit(GtkWidget *widget)
{
    const Control *control = control_of(widget);
    if (!control->is_showing && gtk_widget_get_root(widget))
        control->call(control->owner, widget);
}

static gboolean
write_number(GtkWidget *number)
{
    g_autofree char *text = g_strdup_printf("%.8g", snug_number_get(number));
    if (!g_str_equal(text, snug_text_get(number)))
        gtk_editable_set_text(GTK_EDITABLE(number), text);
    return TRUE;
}

GtkWidget *
snug_number_new(const SnugNumberField *field, GCallback changed, gpointer owner)
{
    GtkWidget *number = gtk_spin_button_new_with_range(field->minimum, field->maximum, 1);
    int width = field->has_fractions ? 5 : 4;
    g_object_set(number, "digits", field->has_fractions ? 2 : 0, "width-chars", width, "max-width-chars",
                 width, "update-policy", GTK_UPDATE_IF_VALID, NULL);
    snug_widget_describe(number, _(field->name), _(field->help));
    g_signal_connect(number, "output", G_CALLBACK(write_number), NULL);
    g_signal_connect(number, "value-changed", G_CALLBACK(submit), NULL);
    return make_control(number, changed, owner);
}

void
snug_number_show(GtkWidget *number, double value)
{
    /* Rounded as it is written, or losing the focus would count as an edit. */
    value = round(value * 100) / 100;
    control_of(number)->is_showing = TRUE;
    if (value != snug_number_get(number))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(number), value);
    control_of(number)->is_showing = FALSE;
}

double
snug_number_get(GtkWidget *number)
{
    return gtk_spin_button_get_value(GTK_SPIN_BUTTON(number));
}

static gboolean
remember_text(GtkWidget *entry, const char *text)
{
    Control *control = control_of(entry);
    if (g_str_equal(text, control->text))
        return FALSE;
    g_free(control->text);
    control->text = g_strdup(text);
    return TRUE;
}

static void
submit_text(GtkWidget *entry)
{
    if (remember_text(entry, snug_text_get(entry)))
        submit(entry);
}

GtkWidget *
snug_text_new(const char *name, const char *help, GCallback changed, gpointer owner)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, NULL);
    snug_widget_describe(entry, name, help);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(submit_text), entry);
    gtk_widget_add_controller(entry, focus);
    g_signal_connect(entry, "activate", G_CALLBACK(submit_text), NULL);
    return make_control(entry, changed, owner);
}

void
snug_text_show(GtkWidget *entry, const char *text)
{
    if (remember_text(entry, text ? text : ""))
        gtk_editable_set_text(GTK_EDITABLE(entry), control_of(entry)->text);
}

const char *
snug_text_get(GtkWidget *entry)
{
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static void
option_clicked(GtkWidget *button, gpointer index)
{
    GtkWidget *options = gtk_widget_get_parent(button);
    snug_options_show(options, GPOINTER_TO_UINT(index));
    submit(options);
}

GtkWidget *
snug_options_new(const SnugOption *options, guint count, GCallback changed, gpointer owner)
{
    GtkWidget *box = snug_linked_new();
    for (guint i = 0; i < count; i++) {
        GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(options[i].label), "tooltip-text",
                                         _(options[i].help), "active", i == 0, NULL);
        g_signal_connect(snug_box_add(box, button), "clicked", G_CALLBACK(option_clicked),
                         GUINT_TO_POINTER(i));
    }
    return make_control(box, changed, owner);
}

void
snug_options_show(GtkWidget *options, guint index)
{
    control_of(options)->index = index;
    guint place = 0;
    for (GtkWidget *button = gtk_widget_get_first_child(options); button;
         button = gtk_widget_get_next_sibling(button))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), place++ == index);
}

guint
snug_options_get(GtkWidget *options)
{
    return control_of(options)->index;
}

static void
bind_label(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *label = snug_label_new(gtk_string_object_get_string(gtk_list_item_get_item(item)), NULL);
    /* Only the button has this factory: it must fit its bar, while the list may be as wide as it likes. */
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_START);
    gtk_list_item_set_child(item, label);
}

GtkWidget *
snug_list_new(const char *name, const char *help, GCallback changed, gpointer owner)
{
    GtkWidget *list = gtk_drop_down_new_from_strings((const char *[]){NULL});
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "bind", G_CALLBACK(bind_label), NULL);
    gtk_drop_down_set_list_factory(GTK_DROP_DOWN(list), gtk_drop_down_get_factory(GTK_DROP_DOWN(list)));
    gtk_drop_down_set_factory(GTK_DROP_DOWN(list), factory);
    snug_widget_describe(list, name, help);
    g_signal_connect(list, "notify::selected", G_CALLBACK(submit), NULL);
    return make_control(list, changed, owner);
}

void
snug_list_show(GtkWidget *list, const char *const *labels, guint index)
{
    GListModel *model = gtk_drop_down_get_model(GTK_DROP_DOWN(list));
    guint same = 0;
    while (labels[same] &&
           g_strcmp0(labels[same], gtk_string_list_get_string(GTK_STRING_LIST(model), same)) == 0)
        same++;
    guint stale = g_list_model_get_n_items(model) - same;
    control_of(list)->is_showing = TRUE;
    if (stale > 0 || labels[same])
        gtk_string_list_splice(GTK_STRING_LIST(model), same, stale, labels + same);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), index);
    control_of(list)->is_showing = FALSE;
}

guint
snug_list_get(GtkWidget *list)
{
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(list));
}
