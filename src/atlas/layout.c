/* Has the frames merged and packed, and makes the pages. */
#include "atlas/stages.h"

#include "atlas/kept-layout.h"
#include "atlas/merge.h"
#include "atlas/spacing.h"
#include "pack/lattice.h"
#include "project/rules.h"

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    const SnugKeptLayout *kept; /* or NULL */
    GArray *items;              /* SnugPackItem, one for each region */
} Job;

void
snug_page_clear(SnugPage *page)
{
    g_array_unref(page->regions);
}

/* Settles which frames are loose and which are too large, and returns those left to pack. */
static GArray *
choose_frames(SnugAtlas *atlas)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < atlas->frames->len; i++) {
        SnugFrame *frame = snug_atlas_frame(atlas, i);
        SnugPackItem item = snug_frame_pack_item(atlas, frame);
        gboolean fits = snug_pack_fits(&item, &atlas->pack_options);
        frame->region = -1;
        frame->is_loose = frame->settings->loose == SNUG_LOOSE_ALWAYS || (frame->settings->loose && !fits);
        if (frame->is_loose)
            continue;
        if (fits)
            g_array_append_val(indices, i);
        else
            snug_atlas_report_oversize(atlas, frame->source->path, frame->key,
                                       (SnugSize){frame->kept.width, frame->kept.height},
                                       snug_lattice_new(&atlas->pack_options).limit);
    }
    return indices;
}

static const SnugKeptPlace *
former_place(const Job *job, const SnugFrame *frame)
{
    return frame->region < 0 ? NULL : g_tree_lookup(job->kept->places, frame->name);
}

/* The first pass gives places back to unchanged sprites, the second to those that only kept their size and
 * need no more room round it. */
static void
claim_places(const Job *job, SnugFormerPlace *former, gboolean must_look_alike, GHashTable *claimed)
{
    const SnugAtlas *atlas = job->atlas;
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        const SnugKeptPlace *old = former_place(job, frame);
        if (!old || former[frame->region].has_place)
            continue;
        SnugSize size = old->turned ? (SnugSize){old->rect.height, old->rect.width}
                                    : (SnugSize){old->rect.width, old->rect.height};
        int room = snug_frame_extra_room(atlas, frame);
        gboolean is_suited = must_look_alike ? old->look == (guint32)snug_frame_hash(frame).low : room == 0;
        if (!is_suited || size.width != frame->kept.width || size.height != frame->kept.height ||
            (old->turned && !g_array_index(job->items, SnugPackItem, frame->region).may_rotate) ||
            !g_hash_table_add(claimed, g_strdup_printf("%u %d %d", old->page, old->rect.x, old->rect.y)))
            continue;
        former[frame->region] = (SnugFormerPlace){
            (int)old->page, TRUE, {old->page, old->rect.x - room, old->rect.y - room, old->turned}};
    }
}

static SnugPacking *
pack_as_before(const Job *job, GCancellable *cancellable)
{
    g_autofree SnugFormerPlace *former = g_new0(SnugFormerPlace, job->items->len + 1);
    for (guint i = 0; i < job->items->len; i++)
        former[i].page = -1;
    for (guint i = 0; i < job->atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(job->atlas, i);
        const SnugKeptPlace *old = former_place(job, frame);
        if (old)
            former[frame->region].page = (int)old->page;
    }
    g_autofree char *rules = snug_atlas_layout_rules(job->atlas);
    if (g_str_equal(rules, job->kept->rules)) {
        g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        claim_places(job, former, TRUE, claimed);
        claim_places(job, former, FALSE, claimed);
    }
    return snug_pack_kept((const SnugPackItem *)job->items->data, former, job->items->len, job->kept->pages,
                          &job->atlas->pack_options, cancellable);
}

typedef struct {
    SnugPacking *packing;
} CachedPacking;

static void
clear_cached_packing(gpointer cached)
{
    snug_packing_free(((CachedPacking *)cached)->packing);
}

static void
release_cached_packing(gpointer cached)
{
    g_atomic_rc_box_release_full(cached, clear_cached_packing);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CachedPacking, release_cached_packing)

static CachedPacking *
pack(const Job *job, GCancellable *cancellable)
{
    const SnugPackOptions *options = &job->atlas->pack_options;
    gsize item_bytes = job->items->len * sizeof(SnugPackItem);
    SnugHash key = SNUG_STAGE_KEY(
        "pack", snug_hash_more(snug_hash(options, sizeof *options), job->items->data, item_bytes), 0);
    CachedPacking *cached = job->kept ? NULL : snug_cache_get(job->cache, key);
    if (cached)
        return cached;
    SnugPacking *packing =
        job->kept ? pack_as_before(job, cancellable)
                  : snug_pack((const SnugPackItem *)job->items->data, job->items->len, options, cancellable);
    if (!packing)
        return NULL;
    cached = g_atomic_rc_box_dup(sizeof *cached, &(CachedPacking){packing});
    if (!job->kept)
        snug_cache_put(job->cache, key, cached, item_bytes, release_cached_packing);
    return cached;
}

static void
place_regions(const Job *job, const SnugPacking *packing)
{
    SnugAtlas *atlas = job->atlas;
    const SnugPackOptions *options = &atlas->pack_options;
    for (guint i = 0; i < packing->page_count && atlas->regions->len > 0; i++) {
        SnugSize size = packing->pages[i];
        SnugPage page = {size, g_array_new(FALSE, FALSE, sizeof(guint)),
                         SNUG_STAGE_KEY("page", (SnugHash){}, size.width, size.height, options->halo,
                                        options->block.width, options->block.height)};
        g_array_append_val(atlas->pages, page);
    }
    for (guint i = 0; i < atlas->regions->len; i++) {
        SnugRegion *region = snug_atlas_region(atlas, i);
        const SnugFrame *frame = snug_atlas_frame(atlas, region->frame);
        SnugPlace place = packing->places[i];
        int room = snug_frame_extra_room(atlas, frame);
        region->page = place.page;
        region->turn = place.rotated ? snug_settings_turn(&atlas->plan->settings) : SNUG_TURN_NONE;
        region->rect =
            (SnugRect){place.x + room, place.y + room, place.rotated ? frame->kept.height : frame->kept.width,
                       place.rotated ? frame->kept.width : frame->kept.height};
        SnugPage *page = snug_atlas_page(atlas, place.page);
        g_array_append_val(page->regions, i);
        SnugHash look = snug_frame_hash(frame);
        guint64 facts[] = {look.low, look.high, (guint64)region->rect.x, (guint64)region->rect.y,
                           region->turn};
        page->hash = snug_hash_more(page->hash, facts, sizeof facts);
    }
}

static gboolean
may_fit_one_page(const Job *job)
{
    SnugSize limit = job->atlas->pack_options.max_size;
    gint64 area = 0;
    for (guint i = 0; i < job->items->len; i++)
        area += (gint64)g_array_index(job->items, SnugPackItem, i).width *
                g_array_index(job->items, SnugPackItem, i).height;
    return area <= (gint64)limit.width * limit.height;
}

/* A fresh start keeps nothing, unless it is an engine that needs frames to stay on their pages. */
static const SnugKeptLayout *
choose_kept_layout(const SnugAtlas *atlas, const SnugLayoutFile *file)
{
    const SnugKeptLayout *kept = file ? snug_layout_file_find(file, atlas->plan->name, atlas->scale) : NULL;
    g_autofree char *rules = snug_atlas_layout_rules(atlas);
    gboolean pins_pages = snug_settings_has_target(&atlas->plan->settings, "creator");
    return kept && (pins_pages || g_str_equal(rules, kept->rules)) ? kept : NULL;
}

gboolean
snug_stage_layout(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable)
{
    atlas->pack_options = snug_atlas_choose_pack_options(atlas);
    atlas->is_kept = snug_plan_keeps_layout(atlas->plan);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugLayoutFile) file =
        atlas->is_kept ? snug_layout_file_load(cache, atlas->plan->project, &error) : NULL;
    if (error)
        snug_problems_add(atlas->problems, SNUG_PROBLEM_SETTINGS, NULL, "%s", error->message);
    if (atlas->plan->settings.keep_layout && !atlas->is_kept)
        snug_problems_add(
            atlas->problems, SNUG_PROBLEM_NOTE, NULL,
            _("The layout is kept beside the project, so it will be kept once the project is saved"));

    g_autoptr(GArray) indices = choose_frames(atlas);
    g_autofree guint *groups = snug_atlas_group_by_clip(atlas);
    Job job = {cache, atlas, choose_kept_layout(atlas, file)};

    /* Groups keep twins apart, so they are used only once one page has proved too few. */
    g_autoptr(GArray) items = job.items = snug_atlas_merge(atlas, indices, NULL, job.kept);
    g_autoptr(CachedPacking) result = !groups || may_fit_one_page(&job) ? pack(&job, cancellable) : NULL;
    if (groups && (!result || result->packing->page_count > 1)) {
        g_clear_pointer(&result, release_cached_packing);
        g_array_unref(items);
        items = snug_atlas_merge(atlas, indices, groups, job.kept);
        job.items = items;
        result = pack(&job, cancellable);
    }
    if (result)
        place_regions(&job, result->packing);
    return result != NULL;
}
