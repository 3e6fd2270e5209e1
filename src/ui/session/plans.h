/* A project's plans as the window lists them. */
#pragma once

#include "atlas/plan.h"

gboolean snug_where_equal(SnugWhere a, SnugWhere b);

/* The plan at `where`, or NULL. */
SnugPlan *snug_plans_find(const GPtrArray *plans, SnugWhere where);

/* Whether it is the plan of an `each-folder` rule itself, which holds only the files at the top. */
gboolean snug_plan_is_rule(const SnugPlan *plan);

/* All but a rule that has no files at the top. */
gboolean snug_plan_is_atlas(const SnugPlan *plan);

/* Whether it is listed under a rule: one that the rule made, or one that has left it with its folder. */
gboolean snug_plan_is_nested(const SnugPlan *plan);

/* Puts the atlases that have left a rule back among its others, so that they keep their place in the list. */
void snug_plans_arrange(GPtrArray *plans);
