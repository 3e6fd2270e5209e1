/* New projects, plain or from a preset. */
#include "project/rules.h"
#include "ui/window/window-private.h"

static void
show_preset(SnugWindow *self, const char *id)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "preset")),
                              g_variant_new_string(id));
}

static void
start_afresh(SnugWindow *self)
{
    g_autoptr(SnugProject) project = snug_project_new();
    for (const char *const *pair = self->preset ? self->preset->values : NULL; pair && *pair; pair += 2)
        snug_project_set(project, SNUG_WHOLE_PROJECT, pair[0], pair[1], NULL);
    snug_window_open(self, project, NULL);
    show_preset(self, self->preset ? self->preset->id : "");
}

static void
new_project(GSimpleAction *action, GVariant *id, gpointer window)
{
    SNUG_WINDOW(window)->preset = id ? snug_preset_find(g_variant_get_string(id, NULL)) : NULL;
    snug_window_when_safe(window, start_afresh);
}

static void
project_opened(SnugWindow *self)
{
    show_preset(self, "");
}

void
snug_window_init_new(SnugWindow *self)
{
    static const GActionEntry actions[] = {{"new", new_project}, {"preset", new_project, "s", "''"}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(self->session, "opened", G_CALLBACK(project_opened), self);
}
