#include "ui/widgets/sprite-menu.h"

#include "ui/widgets/context-menu.h"

static GMenuModel *
menu_new(void)
{
    GMenu *menu = g_menu_new();
    snug_menu_add_section(menu,
                          (const char *[]){_("E_dit Sprite"), "win.open-view::sprite",
                                           _("_Play or Make a Clip"), "win.open-view::animation", NULL});
    snug_menu_add_section(menu, (const char *[]){_("Re_name Frame…"), "win.rename-frame",
                                                 _("_Move to Atlas…"), "win.move", NULL});
    snug_menu_add_section(menu, (const char *[]){_("_Exclude"), "win.exclude", _("_Include"), "win.include",
                                                 _("_Remove"), "win.remove", NULL});
    snug_menu_add_section(menu, (const char *[]){_("_Show in File Manager"), "win.show-file", NULL});
    return G_MENU_MODEL(menu);
}

void
snug_add_sprite_menu(GtkWidget *box, void (*pick)(GtkWidget *box, double x, double y))
{
    snug_add_context_menu(box, menu_new, pick);
    snug_add_key(box, "Delete|KP_Delete", "win.remove");
    snug_add_key(box, "F2", "win.rename-frame");
    snug_add_key(box, "Escape", "win.select-none");
}
