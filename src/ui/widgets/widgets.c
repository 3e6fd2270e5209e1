#include "ui/widgets/widgets.h"

#include "project/settings.h"

GSettings *
snug_preferences(void)
{
    static GSettings *preferences;
    if (!preferences)
        preferences = g_settings_new(SNUG_APP_ID);
    return preferences;
}

const char *
snug_data_dir(void)
{
    const char *chosen = g_getenv("SNUG_DATA_DIR");
    g_autofree char *folder = g_canonicalize_filename(chosen ? chosen : SNUG_DATA_DIR, NULL);
    return g_intern_string(folder);
}

static void
set_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    /* What takes the focus in these is a button inside them. */
    if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
        set_name(gtk_widget_get_first_child(widget), name);
}

void
snug_widget_describe(GtkWidget *widget, const char *name, const char *help)
{
    gtk_widget_set_tooltip_text(widget, help ? help : name);
    set_name(widget, name);
}

void
snug_widget_name_after_tooltips(GtkWidget *widget)
{
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    gboolean is_icon = GTK_IS_BUTTON(widget) && gtk_button_get_icon_name(GTK_BUTTON(widget));
    if (tooltip && (is_icon || GTK_IS_MENU_BUTTON(widget)))
        set_name(widget, tooltip);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        snug_widget_name_after_tooltips(child);
}

void
snug_widget_set_class(GtkWidget *widget, const char *css_class, gboolean is_set)
{
    if (is_set)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

GtkWidget *
snug_label_new(const char *text, const char *classes)
{
    g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "css-classes", names, NULL);
}

GtkWidget *
snug_paragraph_new(const char *text, const char *classes)
{
    GtkWidget *label = snug_label_new(text, classes);
    g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand",
                 TRUE, NULL);
    return label;
}

void
snug_label_printf(GtkWidget *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gtk_label_set_label(GTK_LABEL(label), text);
}

gboolean
snug_label_change(GtkWidget *label, const char *text)
{
    gboolean is_new = !g_str_equal(gtk_label_get_label(GTK_LABEL(label)), text);
    gtk_label_set_label(GTK_LABEL(label), text);
    return is_new;
}

gboolean
snug_image_change_icon(GtkWidget *image, const char *icon)
{
    gboolean is_new = g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon) != 0;
    if (is_new)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
    return is_new;
}

GtkWidget *
snug_icon_button_new(const char *icon, const char *name, const char *action)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", action, "has-frame",
                                     FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    snug_widget_describe(button, name, NULL);
    return button;
}

GtkWidget *
snug_box_add(gpointer box, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

void
snug_box_clear(gpointer box)
{
    while (gtk_widget_get_first_child(box))
        gtk_box_remove(GTK_BOX(box), gtk_widget_get_first_child(box));
}

void
snug_stack_show(gpointer stack, GtkWidget *child)
{
    gtk_widget_set_visible(child, TRUE);
    gtk_stack_set_visible_child(GTK_STACK(stack), child);
    /* The stack has hidden the old page once already; see toolkit-faults.c. */
    GtkRoot *root = gtk_widget_get_root(stack);
    GtkWidget *focused_page = gtk_widget_get_focus_child(stack);
    if (root && focused_page && focused_page != child)
        gtk_root_set_focus(root, NULL);
    for (GtkWidget *other = gtk_widget_get_first_child(stack); other;
         other = gtk_widget_get_next_sibling(other))
        gtk_widget_set_visible(other, other == child);
}

GtkWidget *
snug_scroller_new(GtkWidget *child)
{
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                       "vexpand", TRUE, "child", child, NULL);
    if (!GTK_IS_SCROLLABLE(child))
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(child)), TRUE);
    return scroller;
}

GtkWidget *
snug_boxed_list_new(void)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(list, "boxed-list");
    return list;
}

char *
snug_format_memory(guint64 bytes)
{
    return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

char *
snug_format_scale(int scale)
{
    g_autofree char *number = snug_scale_to_text(scale);
    return g_strdup_printf(_("%s%%"), number);
}
