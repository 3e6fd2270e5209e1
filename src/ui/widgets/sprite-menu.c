#include "ui/widgets/sprite-menu.h"

typedef struct {
    void (*pick)(GtkWidget *box, double x, double y);
    GtkWidget *popover; /* made on first use */
} SpriteMenu;

static GtkWidget *
popover_new(void)
{
    g_autoptr(GMenu) edits = g_menu_new();
    g_menu_append(edits, _("_Exclude"), "win.exclude");
    g_menu_append(edits, _("_Include"), "win.include");
    g_menu_append(edits, _("_Remove"), "win.remove");
    g_autoptr(GMenu) files = g_menu_new();
    g_menu_append(files, _("_Show in File Manager"), "win.show-file");
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(edits));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(files));
    return g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", menu, "has-arrow", FALSE, "halign",
                        GTK_ALIGN_START, NULL);
}

static void
pop_up(SpriteMenu *menu, GtkWidget *box, int x, int y)
{
    if (!menu->popover)
        menu->popover = snug_box_add(box, popover_new());
    gtk_popover_set_pointing_to(GTK_POPOVER(menu->popover), &(GdkRectangle){x, y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(menu->popover));
}

static void
pressed(GtkGesture *click, int press_count, double x, double y, SpriteMenu *menu)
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
add_shortcut(GtkEventController *shortcuts, const char *keys, GtkShortcutAction *action)
{
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(shortcuts),
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
}

void
snug_add_sprite_menu(GtkWidget *box, void (*pick)(GtkWidget *box, double x, double y))
{
    SpriteMenu *menu = g_new0(SpriteMenu, 1);
    menu->pick = pick;
    g_object_set_data_full(G_OBJECT(box), "snug-sprite-menu", menu, g_free);

    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                             "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed), menu);
    gtk_widget_add_controller(box, click);

    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    add_shortcut(shortcuts, "Menu|<Shift>F10", gtk_callback_action_new(menu_key_pressed, menu, NULL));
    add_shortcut(shortcuts, "Delete|KP_Delete", gtk_named_action_new("win.remove"));
    add_shortcut(shortcuts, "Escape", gtk_named_action_new("win.select-none"));
    gtk_widget_add_controller(box, shortcuts);
}
