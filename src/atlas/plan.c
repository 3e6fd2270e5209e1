#include "atlas/plan.h"

#include "atlas/egret-resources.h"
#include "atlas/scan.h"
#include "base/names.h"
#include "project/rules.h"

/* One spec's plans while they are made: its own, and with `each-folder` one for each subfolder. */
typedef struct {
    SnugScanner *scanner;
    SnugPlan *own;
    GPtrArray *subfolder_plans;
} Family;

static SnugPlan *
plan_new(SnugProject *project, SnugWhere where, const char *name)
{
    SnugPlan *plan = g_atomic_rc_box_new0(SnugPlan);
    plan->project = snug_project_ref(project);
    plan->where = (SnugWhere){where.atlas, g_strdup(where.key)};
    plan->name = g_strdup(name);
    snug_project_resolve(project, where, &plan->settings);
    snug_settings_constrain(&plan->settings);
    plan->sources = g_ptr_array_new_with_free_func((GDestroyNotify)snug_source_free);
    plan->left_out = g_ptr_array_new_with_free_func((GDestroyNotify)snug_source_free);
    plan->problems = snug_problems_new();
    plan->folders = g_ptr_array_new_with_free_func(g_free);
    plan->owned = g_ptr_array_new_with_free_func(g_free);
    return plan;
}

SnugPlan *
snug_plan_ref(SnugPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

static void
clear_plan(gpointer data)
{
    SnugPlan *plan = data;
    g_ptr_array_unref(plan->sources);
    g_ptr_array_unref(plan->left_out);
    g_ptr_array_unref(plan->problems);
    g_ptr_array_unref(plan->folders);
    g_ptr_array_unref(plan->owned);
    g_clear_pointer(&plan->whole, snug_plan_unref);
    g_free((char *)plan->where.key);
    g_free(plan->name);
    snug_project_unref(plan->project);
}

void
snug_plan_unref(SnugPlan *plan)
{
    g_atomic_rc_box_release_full(plan, clear_plan);
}

const SnugSettings *
snug_plan_settings_at(const SnugPlan *plan, const SnugSettings *outer, const char *key, GPtrArray *owner)
{
    if (!g_hash_table_contains(snug_project_atlas(plan->project, plan->where.atlas)->edits, key))
        return outer;
    SnugSettings *settings = g_memdup2(outer, sizeof *outer);
    snug_project_apply_edits(plan->project, (SnugWhere){plan->where.atlas, key}, settings);
    snug_settings_constrain(settings);
    g_ptr_array_add(owner, settings);
    return settings;
}

/* The name of the first rule, as in `common=icons+shared*`, that takes this folder; or NULL. */
static char *
joined_name(const char *rules_text, const char *folder_name)
{
    g_auto(GStrv) rules = g_strsplit(rules_text, ",", -1);
    for (char **rule = rules; *rule; rule++) {
        g_auto(GStrv) words = g_strsplit_set(*rule, "=+", -1);
        for (guint i = 1; words[0] && words[i]; i++)
            if (g_pattern_match_simple(g_strstrip(words[i]), folder_name))
                return g_strdup(g_strstrip(words[0]));
    }
    return NULL;
}

static gboolean
has_name(gconstpointer plan, gconstpointer name)
{
    return g_str_equal(((const SnugPlan *)plan)->name, name);
}

static gboolean
plan_subfolder(const char *path, const char *folder_name, gpointer data)
{
    Family *family = data;
    SnugProject *project = family->own->project;
    g_autofree char *key = snug_key_for_path(path);
    SnugWhere where = {family->own->where.atlas, key};
    g_autofree char *name = joined_name(family->own->settings.join, folder_name);
    if (!name)
        name = g_strdup(snug_project_get_own(project, where, "name"));
    if (!name || !*name) {
        g_free(name);
        name = snug_atlas_name_for_folder(path);
    }
    guint index = family->subfolder_plans->len;
    if (!g_ptr_array_find_with_equal_func(family->subfolder_plans, name, has_name, &index))
        g_ptr_array_add(family->subfolder_plans, plan_new(project, where, name));
    snug_scan(family->scanner, family->subfolder_plans->pdata[index], path, NULL, NULL);
    return TRUE;
}

static int
compare_sources(gconstpointer first, gconstpointer second)
{
    const SnugSource *a = *(SnugSource *const *)first, *b = *(SnugSource *const *)second;
    int order = snug_name_compare(a->name, b->name);
    return order ? order : strcmp(a->path, b->path);
}

/* A file that was added both by itself and with a folder counts once, as part of the outermost folder. */
static void
drop_repeats(GPtrArray *sources)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sources->len; i++) {
        SnugSource *source = sources->pdata[i];
        const SnugSource *rival = g_hash_table_lookup(chosen, source->path);
        if (!rival || strlen(source->inner_name) > strlen(rival->inner_name))
            g_hash_table_replace(chosen, source->path, source);
    }
    for (guint i = sources->len; i-- > 0;)
        if (g_hash_table_lookup(chosen, ((SnugSource *)sources->pdata[i])->path) != sources->pdata[i])
            g_ptr_array_remove_index_fast(sources, i);
}

/* The scan of one folder mostly is. */
static gboolean
is_in_order(const GPtrArray *sources)
{
    for (guint i = 1; i < sources->len; i++)
        if (compare_sources(&sources->pdata[i - 1], &sources->pdata[i]) > 0)
            return FALSE;
    return TRUE;
}

static void
finish(SnugPlan *plan)
{
    GPtrArray *lists[] = {plan->sources, plan->left_out};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (snug_project_atlas(plan->project, plan->where.atlas)->sources->len > 1)
            drop_repeats(lists[i]);
        if (!is_in_order(lists[i]))
            g_ptr_array_sort(lists[i], compare_sources);
    }
}

static gboolean
is_empty(const SnugPlan *plan)
{
    return plan->sources->len == 0 && plan->left_out->len == 0 && plan->problems->len == 0;
}

static void
plan_spec(SnugScanner *scanner, SnugProject *project, guint atlas, GPtrArray *plans)
{
    g_autofree char *name = snug_project_atlas_name(project, atlas);
    g_autoptr(GPtrArray) subfolder_plans = g_ptr_array_new_with_free_func((GDestroyNotify)snug_plan_unref);
    Family family = {scanner, plan_new(project, (SnugWhere){(int)atlas}, name), subfolder_plans};
    const GPtrArray *roots = snug_project_atlas(project, atlas)->sources;
    for (guint i = 0; i < roots->len; i++)
        snug_scan(scanner, family.own, roots->pdata[i],
                  family.own->settings.each_folder ? plan_subfolder : NULL, &family);
    finish(family.own);
    g_ptr_array_add(plans, family.own);

    for (guint i = 0; i < subfolder_plans->len; i++) {
        SnugPlan *plan = subfolder_plans->pdata[i];
        finish(plan);
        if (!is_empty(plan))
            g_ptr_array_add(plans, snug_plan_ref(plan));
        else /* it is still watched, since art may arrive there */
            g_ptr_array_extend(family.own->folders, plan->folders, (GCopyFunc)(GCallback)g_strdup, NULL);
    }
}

static void
find_atlases_of_one_name(const GPtrArray *plans)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        if (plan->sources->len > 0 && !g_hash_table_add(names, g_utf8_casefold(plan->name, -1)))
            snug_problems_add(plan->problems, SNUG_PROBLEM_CLASH, NULL, _("Two atlases are named “%s”"),
                              plan->name);
    }
}

char *
snug_source_spell(const SnugSource *source, const SnugTarget *target)
{
    return source->egret_key && g_str_equal(target->id, "egret") ? g_strdup(source->egret_key)
                                                                 : target->spell(source->name);
}

static const SnugTarget *
find_target_with_global_names(const SnugPlan *plan)
{
    for (guint i = 0; i < plan->settings.targets.count; i++)
        if (plan->settings.targets.items[i]->flags & SNUG_TARGET_NAMES_ARE_GLOBAL)
            return plan->settings.targets.items[i];
    return NULL;
}

static void
find_shared_names(const GPtrArray *plans)
{
    g_autoptr(GHashTable) homes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plans->len && plans->len > 1; i++) {
        SnugPlan *plan = plans->pdata[i];
        const SnugTarget *target = find_target_with_global_names(plan);
        for (guint j = 0; target && j < plan->sources->len; j++) {
            const SnugSource *source = plan->sources->pdata[j];
            g_autofree char *spelled = snug_source_spell(source, target);
            const SnugPlan *home = g_hash_table_lookup(homes, spelled);
            if (!home)
                g_hash_table_insert(homes, g_steal_pointer(&spelled), plan);
            if (!home || home == plan)
                continue;
            g_autofree char *new_name = g_strconcat(plan->name, "_", source->name, NULL);
            SnugProblem *problem =
                snug_problems_add(plan->problems, SNUG_PROBLEM_SHARED_NAME, source->path,
                                  _("%s is in both “%s” and “%s”, and %s will find only one of them"),
                                  spelled, home->name, plan->name, _(target->label));
            snug_problem_add_fix(problem, _("Rename"), source->key, "frame-name", new_name);
        }
    }
}

GPtrArray *
snug_plan_project(SnugProject *project, GCancellable *cancellable)
{
    g_autoptr(SnugScanner) scanner = snug_scanner_new(project, cancellable);
    g_autoptr(GPtrArray) plans = g_ptr_array_new_with_free_func((GDestroyNotify)snug_plan_unref);
    for (guint i = 0; i < project->atlases->len; i++)
        plan_spec(scanner, project, i, plans);
    for (guint i = 0; i < plans->len; i++)
        snug_scanner_mark_if_stopped(scanner, plans->pdata[i]);
    snug_egret_adopt_entries(plans);
    find_atlases_of_one_name(plans);
    find_shared_names(plans);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&plans);
}

GPtrArray *
snug_plans_choose(const GPtrArray *plans, const char *const *names, GError **error)
{
    for (const char *const *name = names; name && *name; name++)
        if (!g_ptr_array_find_with_equal_func((GPtrArray *)plans, *name, has_name, NULL)) {
            snug_fail(error, SNUG_ERROR_USAGE, _("The project has no atlas named “%s”"), *name);
            return NULL;
        }
    g_autoptr(GPtrArray) chosen = g_ptr_array_new_with_free_func((GDestroyNotify)snug_plan_unref);
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        if ((!names || g_strv_contains(names, plan->name)) &&
            (plan->sources->len > 0 || snug_problems_block_export(plan->problems)))
            g_ptr_array_add(chosen, snug_plan_ref(plan));
    }
    if (chosen->len == 0)
        snug_fail(error, SNUG_ERROR_REFUSED, _("There are no sprites to pack"));
    return chosen->len > 0 ? g_steal_pointer(&chosen) : NULL;
}

SnugPlan *
snug_plan_head(SnugPlan *plan, guint count)
{
    SnugPlan *head = plan_new(plan->project, plan->where, plan->name);
    head->whole = snug_plan_ref(plan);
    g_ptr_array_set_free_func(head->sources, NULL);
    for (guint i = 0; i < MIN(count, plan->sources->len); i++)
        g_ptr_array_add(head->sources, plan->sources->pdata[i]);
    /* It is only a glimpse, and must not wait for a search. */
    head->settings.effort = SNUG_EFFORT_FAST;
    if (head->settings.textures.count == 0)
        head->settings.textures = snug_settings_defaults()->textures;
    return head;
}

gboolean
snug_plan_would_clash(SnugProject *project, guint atlas, const char *folder)
{
    g_autoptr(SnugScanner) scanner = snug_scanner_new(project, NULL);
    g_autoptr(SnugPlan) present = plan_new(project, (SnugWhere){(int)atlas}, "");
    g_autoptr(SnugPlan) added = plan_new(project, (SnugWhere){(int)atlas}, "");
    const GPtrArray *roots = snug_project_atlas(project, atlas)->sources;
    if (present->settings.each_folder || roots->len == 0)
        return FALSE;
    for (guint i = 0; i < roots->len; i++)
        snug_scan(scanner, present, roots->pdata[i], NULL, NULL);
    snug_scan(scanner, added, folder, NULL, NULL);

    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < present->sources->len; i++) {
        const SnugSource *source = present->sources->pdata[i];
        g_hash_table_insert(paths, source->name, source->path);
    }
    for (guint i = 0; i < added->sources->len; i++) {
        const SnugSource *source = added->sources->pdata[i];
        const char *other = g_hash_table_lookup(paths, source->name);
        if (other && !g_str_equal(other, source->path))
            return TRUE;
    }
    return FALSE;
}
