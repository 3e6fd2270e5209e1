#include "ui/window/recent.h"

#include "base/names.h"

enum { MAX_RECENT = 8 };

GStrv
snug_recent_list(void)
{
    return g_settings_get_strv(snug_preferences(), "recent-projects");
}

static void
rewrite(const char *path, gboolean puts_first)
{
    g_auto(GStrv) old = snug_recent_list();
    const char *paths[MAX_RECENT + 1] = {NULL};
    guint count = 0;
    if (puts_first && g_utf8_validate(path, -1, NULL))
        paths[count++] = path;
    for (char **other = old; *other && count < MAX_RECENT; other++)
        if (!g_str_equal(*other, path))
            paths[count++] = *other;
    g_settings_set_strv(snug_preferences(), "recent-projects", paths);
}

void
snug_recent_add(const char *path)
{
    rewrite(path, TRUE);
}

void
snug_recent_remove(const char *path)
{
    rewrite(path, FALSE);
}

void
snug_recent_fill_menu(GMenu *menu)
{
    g_auto(GStrv) paths = snug_recent_list();
    g_menu_remove_all(menu);
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0); /* one alone would mark a mnemonic */
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.open-recent", "s", *path);
        g_menu_append_item(menu, item);
    }
    if (!paths[0])
        g_menu_append(menu, _("No Recent Projects"), "win.none");
}

char *
snug_describe_folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const char *below_home = snug_path_below(folder, g_get_home_dir());
    g_autofree char *shortened = below_home ? g_build_filename("~", below_home, NULL) : NULL;
    return g_filename_display_name(shortened ? shortened : folder);
}
