#include "ui/widgets/rows.h"

enum { ROWS_AT_ONCE = 4 };

typedef struct {
    GtkListBox *list;
    const SnugRowMaker *maker;
    gpointer owner;
    guint wanted, made;
    guint idle;
} Rows;

static gboolean
make_more(gpointer data)
{
    Rows *rows = data;
    for (guint i = 0; i < ROWS_AT_ONCE && rows->made < rows->wanted; i++) {
        GtkWidget *row = rows->maker->create(rows->owner);
        gtk_list_box_append(rows->list, row);
        rows->maker->show(rows->owner, row, rows->made++);
    }
    if (rows->made < rows->wanted)
        return G_SOURCE_CONTINUE;
    rows->idle = 0;
    return G_SOURCE_REMOVE;
}

static void
stop(Rows *rows)
{
    g_clear_handle_id(&rows->idle, g_source_remove);
}

static Rows *
rows_of(GtkWidget *list)
{
    Rows *rows = g_object_get_data(G_OBJECT(list), "snug-rows");
    if (!rows) {
        rows = g_new0(Rows, 1);
        rows->list = GTK_LIST_BOX(list);
        g_object_set_data_full(G_OBJECT(list), "snug-rows", rows, g_free);
        g_signal_connect_swapped(list, "destroy", G_CALLBACK(stop), rows);
    }
    return rows;
}

void
snug_rows_show(GtkWidget *list, guint count, const SnugRowMaker *maker, gpointer owner)
{
    Rows *rows = rows_of(list);
    rows->maker = maker;
    rows->owner = owner;
    rows->wanted = count;
    while (rows->made > count)
        gtk_list_box_remove(rows->list,
                            GTK_WIDGET(gtk_list_box_get_row_at_index(rows->list, (int)--rows->made)));
    for (guint i = 0; i < rows->made; i++)
        maker->show(owner, GTK_WIDGET(gtk_list_box_get_row_at_index(rows->list, (int)i)), i);
    if (rows->made < count && !rows->idle)
        rows->idle = g_idle_add_full(GDK_PRIORITY_REDRAW, make_more, rows, NULL);
}

static gboolean
leave(GtkWidget *list, GVariant *direction, gpointer data)
{
    gtk_widget_set_can_focus(list, FALSE);
    g_signal_emit_by_name(gtk_widget_get_root(list), "move-focus", g_variant_get_int32(direction));
    gtk_widget_set_can_focus(list, TRUE);
    return TRUE;
}

static void
add_way_out(GtkWidget *list, const char *keys, GtkDirectionType direction)
{
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(shortcuts),
        gtk_shortcut_new_with_arguments(gtk_shortcut_trigger_parse_string(keys),
                                        gtk_callback_action_new(leave, NULL, NULL), "i", direction));
    gtk_widget_add_controller(list, shortcuts);
}

void
snug_rows_make_one_tab_stop(GtkWidget *list)
{
    add_way_out(list, "Tab", GTK_DIR_TAB_FORWARD);
    add_way_out(list, "<Shift>Tab", GTK_DIR_TAB_BACKWARD);
}
