#include "atlas/companions.h"

#include "atlas/art.h"
#include "atlas/layout-file.h"
#include "project/project-file.h"
#include "sheet/mustache.h"

static void
add_path(GPtrArray *paths, char *path)
{
    if (path)
        g_ptr_array_add(paths, path);
}

GPtrArray *
snug_plan_list_companions(const SnugPlan *plan)
{
    const SnugSettings *settings = &plan->settings;
    GPtrArray *paths = *settings->template_path ? snug_mustache_list_files(settings->template_path)
                                                : g_ptr_array_new_with_free_func(g_free);
    if (snug_plan_keeps_layout(plan))
        add_path(paths, snug_project_layout_path(plan->project));
    if (*settings->egret_resources)
        add_path(paths, g_strdup(settings->egret_resources));
    for (guint i = 0; i < plan->sources->len; i++)
        add_path(paths, snug_art_find_texture(plan->sources->pdata[i]));
    return paths;
}
