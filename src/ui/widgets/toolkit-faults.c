#include "ui/widgets/toolkit-faults.h"

#include <gtk/gtk.h>

/* A tooltip takes the clicks meant for what it covers, and a drag that starts on it uses freed memory. */
static gboolean
let_pointer_through_tooltip(GSignalInvocationHint *hint, guint count, const GValue *arguments, gpointer)
{
    GtkWidget *widget = g_value_get_object(arguments);
    if (GTK_IS_NATIVE(widget) && g_str_equal(gtk_widget_get_css_name(widget), "tooltip")) {
        cairo_region_t *nowhere = cairo_region_create();
        gdk_surface_set_input_region(gtk_native_get_surface(GTK_NATIVE(widget)), nowhere);
        cairo_region_destroy(nowhere);
    }
    return TRUE;
}

/* The focus leaves a hidden widget only at the next frame. If a second widget round it is hidden before that,
 * GTK never lets go of the first, and so a closed window's art would stay in memory. */
static gboolean
take_focus_from_hidden(GSignalInvocationHint *hint, guint count, const GValue *arguments, gpointer)
{
    GtkWidget *widget = g_value_get_object(arguments);
    GtkRoot *root = GTK_IS_NATIVE(widget) ? NULL : gtk_widget_get_root(widget);
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && (focus == widget || gtk_widget_is_ancestor(focus, widget)))
        gtk_root_set_focus(root, NULL);
    return TRUE;
}

void
snug_guard_against_toolkit_faults(void)
{
    g_autoptr(GTypeClass) widgets = g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, let_pointer_through_tooltip, NULL,
                               NULL);
    g_signal_add_emission_hook(g_signal_lookup("hide", GTK_TYPE_WIDGET), 0, take_focus_from_hidden, NULL,
                               NULL);
}
