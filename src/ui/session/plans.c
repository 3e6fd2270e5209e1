#include "ui/session/plans.h"

#include "base/names.h"

gboolean
snug_where_equal(SnugWhere a, SnugWhere b)
{
    return a.atlas == b.atlas && g_strcmp0(a.key, b.key) == 0;
}

SnugPlan *
snug_plans_find(const GPtrArray *plans, SnugWhere where)
{
    for (guint i = 0; i < plans->len; i++)
        if (snug_where_equal(((SnugPlan *)plans->pdata[i])->where, where))
            return plans->pdata[i];
    return NULL;
}

gboolean
snug_plan_is_rule(const SnugPlan *plan)
{
    return plan->settings.each_folder && !plan->where.key;
}

gboolean
snug_plan_is_atlas(const SnugPlan *plan)
{
    return !snug_plan_is_rule(plan) || plan->sources->len > 0;
}

static const char *
first_source(const SnugPlan *plan)
{
    const GPtrArray *sources = snug_project_atlas(plan->project, (guint)plan->where.atlas)->sources;
    return sources->len > 0 ? sources->pdata[0] : NULL;
}

/* The index of an earlier rule whose folder directly holds the plan's first source; or -1. */
static int
find_former_rule(const SnugPlan *plan)
{
    const SnugProject *project = plan->project;
    const char *folder = plan->settings.each_folder ? NULL : first_source(plan);
    if (!folder)
        return -1;
    g_autofree char *parent = g_path_get_dirname(folder);
    for (int i = 0; i < plan->where.atlas; i++)
        if (snug_project_get_own(project, (SnugWhere){i}, "each-folder") &&
            g_ptr_array_find_with_equal_func(snug_project_atlas(project, (guint)i)->sources, parent,
                                             g_str_equal, NULL))
            return i;
    return -1;
}

gboolean
snug_plan_is_nested(const SnugPlan *plan)
{
    return plan->where.key || find_former_rule(plan) >= 0;
}

static gboolean
comes_before(const SnugPlan *other, const SnugPlan *plan)
{
    return snug_plan_is_nested(other) &&
           snug_name_compare(other->where.key ? other->where.key : first_source(other), first_source(plan)) <=
               0;
}

void
snug_plans_arrange(GPtrArray *plans)
{
    for (guint i = 0; i < plans->len; i++) {
        const SnugPlan *plan = plans->pdata[i];
        int rule = find_former_rule(plan);
        guint place = 0;
        if (rule < 0 || !g_ptr_array_find(plans, snug_plans_find(plans, (SnugWhere){rule}), &place))
            continue;
        for (place++; place < i && comes_before(plans->pdata[place], plan);)
            place++;
        g_ptr_array_insert(plans, (int)place, g_ptr_array_steal_index(plans, i));
    }
}
