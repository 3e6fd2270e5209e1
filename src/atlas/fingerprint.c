#include "atlas/fingerprint.h"

#include "atlas/art.h"
#include "base/parallel.h"
#include "image/nine-slice.h"
#include "sheet/mustache.h"

enum { FILES_IN_A_STEP = 16 };

typedef struct {
    SnugCache *cache;
    const SnugPlan *plan;
    SnugHash *contents;
} Job;

static SnugHash
add_text(SnugHash hash, const char *text)
{
    return text ? snug_hash_more(hash, text, strlen(text)) : snug_hash_more(hash, "", 1);
}

SnugHash
snug_inputs_add(SnugHash inputs, const SnugSource *source, SnugHash content)
{
    return add_text(snug_hash_more(inputs, &content, sizeof content), source->name);
}

static void
read_contents(guint step, gpointer data)
{
    const Job *job = data;
    for (guint i = step * FILES_IN_A_STEP; i < MIN((step + 1) * FILES_IN_A_STEP, job->plan->sources->len);
         i++)
        job->contents[i] = snug_art_content(job->cache, job->plan->sources->pdata[i]);
}

SnugHash
snug_plan_inputs(SnugCache *cache, const SnugPlan *plan)
{
    g_autofree SnugHash *contents = g_new(SnugHash, plan->sources->len + 1);
    snug_parallel_for(plan->sources->len / FILES_IN_A_STEP + 1, read_contents, &(Job){cache, plan, contents});
    SnugHash inputs = {};
    for (guint i = 0; i < plan->sources->len; i++)
        inputs = snug_inputs_add(inputs, plan->sources->pdata[i], contents[i]);
    return inputs;
}

static SnugHash
hash_settings(const SnugSettings *settings)
{
    SnugHash hash = {};
    for (guint i = 0; i < snug_setting_count(); i++) {
        const SnugSetting *setting = snug_setting_at(i);
        if (setting->group == SNUG_GROUP_ENGINE || setting->offset == offsetof(SnugSettings, name))
            continue;
        g_autofree char *text = snug_settings_format(settings, setting);
        hash = add_text(hash, text);
    }
    return hash;
}

/* Names a source or one of its pieces with no absolute path; NULL if the key is not one of this plan's. */
static char *
portable_name(GHashTable *sources, const char *key, const SnugSource **owner)
{
    *owner = g_hash_table_lookup(sources, key);
    if (*owner)
        return g_strdup((*owner)->name);
    g_autofree char *file_key = g_path_get_dirname(key);
    *owner = g_hash_table_lookup(sources, file_key);
    return *owner ? g_strconcat((*owner)->name, "/", key + strlen(file_key) + 1, NULL) : NULL;
}

/* A sum, since the table has no order. */
static SnugHash
hash_piece_edits(const SnugPlan *plan, const SnugAtlasSpec *spec, GHashTable *sources)
{
    SnugHash sum = {};
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) keys = g_hash_table_get_keys(spec->edits);
    for (GList *key = keys; key; key = key->next) {
        const SnugSource *source = NULL;
        g_autofree char *name = portable_name(sources, key->data, &source);
        if (!name || g_str_equal(source->key, key->data))
            continue;
        SnugHash hash =
            add_text(hash_settings(snug_plan_settings_at(plan, source->settings, key->data, owned)), name);
        sum = (SnugHash){sum.low + hash.low, sum.high + hash.high};
    }
    return sum;
}

static SnugHash
add_clip(SnugHash hash, const SnugClipSpec *clip, GHashTable *sources)
{
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugStepSpec *step = &g_array_index(clip->steps, SnugStepSpec, i);
        const SnugSource *source = NULL;
        g_autofree char *name = portable_name(sources, step->key, &source);
        if (!name)
            continue;
        hash =
            add_text(add_text(add_text(add_text(hash, clip->name), clip->follows), step->label), step->event);
        hash = SNUG_STAGE_KEY(name, hash, step->hold, clip->playback, (int)(clip->rate * 1000000 + 0.5));
    }
    return hash;
}

static SnugHash
add_template(SnugHash hash, const char *path)
{
    g_autoptr(SnugMustache) mustache = *path ? snug_mustache_load(path, NULL) : NULL;
    if (!mustache)
        return hash;
    SnugHash content = snug_mustache_hash(mustache);
    g_autofree char *extension = snug_template_extension(path);
    return add_text(snug_hash_more(hash, &content, sizeof content), extension);
}

SnugHash
snug_plan_settings_hash(const SnugPlan *plan)
{
    const SnugAtlasSpec *spec = snug_project_atlas(plan->project, plan->where.atlas);
    SnugHash hash = add_text(add_text(hash_settings(&plan->settings), SNUG_VERSION), plan->name);
    hash = add_template(hash, plan->settings.template_path);

    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean has_edits = g_hash_table_size(spec->edits) > 0 || spec->clips->len > 0;
    const SnugSettings *hashed = NULL;
    for (guint i = 0; i < plan->sources->len; i++) {
        SnugSource *source = plan->sources->pdata[i];
        if (has_edits)
            g_hash_table_insert(sources, source->key, source);
        if (snug_nine_slice_is_marked_name(source->path))
            hash = SNUG_STAGE_KEY("markers", hash, (int)i);
        SnugRect grid = source->egret_grid;
        if (source->egret_key || grid.width || grid.height)
            hash = SNUG_STAGE_KEY("egret", add_text(hash, source->egret_key), (int)i, grid.x, grid.y,
                                  grid.width, grid.height);
        if (source->settings == hashed) /* neighbours mostly share theirs */
            continue;
        hashed = source->settings;
        SnugHash own = SNUG_STAGE_KEY("from", hash_settings(hashed), (int)i);
        hash = snug_hash_more(hash, &own, sizeof own);
    }
    SnugHash pieces = hash_piece_edits(plan, spec, sources);
    hash = snug_hash_more(hash, &pieces, sizeof pieces);
    for (guint i = 0; i < spec->clips->len; i++)
        hash = add_clip(hash, spec->clips->pdata[i], sources);
    return hash;
}
