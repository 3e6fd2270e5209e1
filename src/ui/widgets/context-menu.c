#include "ui/widgets/context-menu.h"

typedef struct {
    GMenuModel *(*model_new)(void);
    void (*pick)(GtkWidget *box, double x, double y);
    GtkWidget *popover;
} ContextMenu;

static void
pop_up(ContextMenu *menu, GtkWidget *box, int x, int y)
{
    if (!menu->popover) {
        g_autoptr(GMenuModel) model = menu->model_new();
        menu->popover = snug_box_add(box, g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", model,
                                                       "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL));
    }
    gtk_popover_set_pointing_to(GTK_POPOVER(menu->popover), &(GdkRectangle){x, y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(menu->popover));
}

static void
pressed(GtkGesture *click, int press_count, double x, double y, ContextMenu *menu)
{
    GtkWidget *box = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    menu->pick(box, x, y);
    pop_up(menu, box, (int)x, (int)y);
}

static gboolean
menu_key_pressed(GtkWidget *box, GVariant *arguments, gpointer menu)
{
    pop_up(menu, box, gtk_widget_get_width(box) / 3, gtk_widget_get_height(box) / 3);
    return TRUE;
}

static void
add_shortcut(GtkWidget *widget, const char *keys, GtkShortcutAction *action)
{
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(shortcuts),
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
    gtk_widget_add_controller(widget, shortcuts);
}

void
snug_add_key(GtkWidget *widget, const char *keys, const char *action)
{
    add_shortcut(widget, keys, gtk_named_action_new(action));
}

void
snug_add_context_menu(GtkWidget *box, GMenuModel *(*model_new)(void),
                      void (*pick)(GtkWidget *box, double x, double y))
{
    ContextMenu *menu = g_memdup2(&(ContextMenu){model_new, pick}, sizeof(ContextMenu));
    g_object_set_data_full(G_OBJECT(box), "snug-context-menu", menu, g_free);

    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed), menu);
    gtk_widget_add_controller(box, click);
    add_shortcut(box, "Menu|<Shift>F10", gtk_callback_action_new(menu_key_pressed, menu, NULL));
}

void
snug_menu_add_section(GMenu *menu, const char *const *items)
{
    g_autoptr(GMenu) section = g_menu_new();
    for (; *items; items += 2)
        g_menu_append(section, items[0], items[1]);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

void
snug_close_popovers(GtkWidget *widget)
{
    if (GTK_IS_POPOVER(widget))
        gtk_popover_popdown(GTK_POPOVER(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child))
            snug_close_popovers(child);
}
