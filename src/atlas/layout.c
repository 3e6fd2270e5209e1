/* Merges twin frames into regions, and has the regions packed. */
#include "atlas/stages.h"

#include "atlas/kept-layout.h"
#include "atlas/layout-file.h"
#include "pack/lattice.h"
#include "project/rules.h"

/* Frames that must share a page with different company cannot share a region. 0 is no wish. */
typedef struct {
    guint group, page;
} Wish;

typedef struct {
    SnugHash hash;
    Wish wish;
    int next_alike; /* another region with this hash, or -1 */
} Merged;

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    const SnugKeptLayout *kept; /* or NULL */
    GArray *merged;             /* Merged, one for each region */
    GArray *items;              /* SnugPackItem, likewise */
} Job;

void
snug_page_clear(SnugPage *page)
{
    g_array_unref(page->regions);
}

static int
common_multiple(int a, int b)
{
    return a / snug_common_divisor(a, MAX(b, 1)) * MAX(b, 1);
}

static int
largest_power_of_two(int limit)
{
    int power = 1;
    while (2 * power <= limit)
        power *= 2;
    return power;
}

static SnugPackOptions
choose_options(const SnugAtlas *atlas)
{
    const SnugSettings *settings = &atlas->plan->settings;
    SnugPackOptions options = {.max_size = snug_settings_max_size(settings, atlas->scale),
                               .page_rule = settings->page_rule,
                               .square = settings->square,
                               .multiple = {1, 1},
                               .padding = MAX(settings->padding, 2 * snug_settings_extrude(settings)),
                               .border = settings->border,
                               .block = atlas->textures.items[0].format->block,
                               .layout = settings->layout,
                               .effort = settings->effort};
    for (guint i = 0; i < atlas->textures.count; i++) {
        const SnugTextureFormat *format = atlas->textures.items[i].format;
        options.multiple.width = common_multiple(options.multiple.width, format->multiple.width);
        options.multiple.height = common_multiple(options.multiple.height, format->multiple.height);
        options.padding = MAX(options.padding, format->min_padding);
        options.border = MAX(options.border, format->min_padding / 2);
        options.square |= format->pot_square;
        if (format->pot_square && options.page_rule == SNUG_PAGE_ANY)
            options.page_rule = SNUG_PAGE_POT;
        if (format->pot_square)
            options.max_size.width = options.max_size.height =
                largest_power_of_two(MIN(options.max_size.width, options.max_size.height));
    }
    /* Between blocks, half of the padding goes to each side. */
    if (options.block.width * options.block.height > 1)
        options.padding = snug_round_up(options.padding, 2);
    options.halo = options.padding / 2;
    return options;
}

/* A sprite that is extruded further than the padding allows takes the extra room itself. */
static int
extra_room(const SnugAtlas *atlas, const SnugFrame *frame)
{
    return MAX(snug_settings_extrude(frame->settings) - atlas->pack_options.halo, 0);
}

SnugRect
snug_atlas_territory(const SnugAtlas *atlas, const SnugRegion *region)
{
    SnugSize block = atlas->pack_options.block, page = snug_atlas_page(atlas, region->page)->size;
    int reach = atlas->pack_options.halo + extra_room(atlas, snug_atlas_frame(atlas, region->frame));
    SnugRect whole = {0, 0, page.width, page.height};
    SnugRect halo = snug_rect_intersect(snug_rect_grow(region->rect, reach), whole);
    int x = halo.x - halo.x % block.width, y = halo.y - halo.y % block.height;
    return snug_rect_intersect((SnugRect){x, y, snug_round_up(halo.x + halo.width, block.width) - x,
                                          snug_round_up(halo.y + halo.height, block.height) - y},
                               whole);
}

static SnugPackItem
item_for(const SnugAtlas *atlas, const SnugFrame *frame)
{
    int room = 2 * extra_room(atlas, frame);
    return (SnugPackItem){.width = frame->kept.width + room,
                          .height = frame->kept.height + room,
                          .may_rotate = frame->settings->rotate && !snug_frame_is_rigid(frame)};
}

/* Settles which frames are loose and which are too large, and returns those left to pack. */
static GArray *
choose_frames(SnugAtlas *atlas)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < atlas->frames->len; i++) {
        SnugFrame *frame = snug_atlas_frame(atlas, i);
        SnugPackItem item = item_for(atlas, frame);
        gboolean fits = snug_pack_fits(&item, &atlas->pack_options);
        frame->region = -1;
        frame->is_loose = frame->settings->loose == SNUG_LOOSE_ALWAYS || (frame->settings->loose && !fits);
        if (frame->is_loose)
            continue;
        if (fits) {
            g_array_append_val(indices, i);
            continue;
        }
        SnugSize limit = snug_lattice_new(&atlas->pack_options).limit;
        g_autofree char *percent = snug_scale_to_text(atlas->scale);
        SnugProblem *problem =
            snug_frame_problem(atlas, frame, SNUG_PROBLEM_OVERSIZED,
                               _("at %s%% it is %d×%d, too large for the max size of %d×%d"), percent,
                               frame->kept.width, frame->kept.height, limit.width, limit.height);
        snug_problem_add_fix(problem, _("Export as a Loose File"), frame->key, "loose", "oversized");
    }
    return indices;
}

static guint
find_root(guint *parents, guint group)
{
    while (parents[group] != group)
        group = parents[group] = parents[parents[group]];
    return group;
}

/* Each frame's group, counted from 1: clips that share a frame are one group. NULL if no clip needs one. */
static guint *
group_by_clip(const SnugAtlas *atlas)
{
    g_autofree guint *parents = g_new0(guint, atlas->clips->len + 1);
    guint *groups = NULL;
    for (guint clip = 1; clip <= atlas->clips->len; clip++) {
        const GArray *steps = snug_atlas_clip(atlas, clip - 1)->played.steps;
        parents[clip] = clip;
        for (guint i = 0; i < steps->len; i++) {
            guint frame = g_array_index(steps, SnugSheetStep, i).frame;
            if (!snug_atlas_frame(atlas, frame)->settings->clip_one_page)
                continue;
            groups = groups ? groups : g_new0(guint, atlas->frames->len);
            if (groups[frame])
                parents[find_root(parents, groups[frame])] = find_root(parents, clip);
            groups[frame] = clip;
        }
    }
    for (guint i = 0; groups && i < atlas->frames->len; i++)
        groups[i] = find_root(parents, groups[i]);
    return groups;
}

static gboolean
agree(guint a, guint b)
{
    return a == 0 || b == 0 || a == b;
}

static int
find_twin(const Job *job, int region, Wish wish)
{
    for (; region >= 0; region = g_array_index(job->merged, Merged, region).next_alike) {
        Wish other = g_array_index(job->merged, Merged, region).wish;
        if (agree(wish.group, other.group) && agree(wish.page, other.page))
            return region;
    }
    return -1;
}

static void
merge(Job *job, const GArray *indices, const guint *groups)
{
    SnugAtlas *atlas = job->atlas;
    g_array_set_size(atlas->regions, 0);
    g_array_set_size(job->items, 0);
    g_array_set_size(job->merged, indices->len); /* once, since the table points into it */
    g_autoptr(GHashTable) newest = g_hash_table_new(snug_hash_bucket, snug_hash_equal);
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        SnugFrame *frame = snug_atlas_frame(atlas, index);
        const SnugKeptPlace *place = job->kept ? g_tree_lookup(job->kept->places, frame->name) : NULL;
        Merged candidate = {snug_frame_hash(frame),
                            {groups ? groups[index] : 0, place ? place->page + 1 : 0}};
        candidate.next_alike = GPOINTER_TO_INT(g_hash_table_lookup(newest, &candidate.hash)) - 1;
        SnugPackItem item = item_for(atlas, frame);

        frame->region =
            atlas->plan->settings.merge ? find_twin(job, candidate.next_alike, candidate.wish) : -1;
        if (frame->region < 0) {
            frame->region = (int)atlas->regions->len;
            g_array_append_vals(atlas->regions, &(SnugRegion){.frame = index}, 1);
            g_array_append_val(job->items, item);
            Merged *added = &g_array_index(job->merged, Merged, frame->region);
            *added = candidate;
            g_hash_table_insert(newest, &added->hash, GINT_TO_POINTER(frame->region + 1));
        }
        Wish *wish = &g_array_index(job->merged, Merged, frame->region).wish;
        *wish = (Wish){MAX(wish->group, candidate.wish.group), MAX(wish->page, candidate.wish.page)};
        SnugPackItem *shared = &g_array_index(job->items, SnugPackItem, frame->region);
        shared->may_rotate &= item.may_rotate;
        shared->group = wish->group;
        snug_atlas_region(atlas, frame->region)->frame_count++;
    }
}

/* The first pass gives places back to unchanged sprites, the second to those that only kept their size. */
static void
claim_places(const Job *job, SnugFormerPlace *former, gboolean must_look_alike, GHashTable *claimed)
{
    const SnugAtlas *atlas = job->atlas;
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        const SnugKeptPlace *old = frame->region < 0 ? NULL : g_tree_lookup(job->kept->places, frame->name);
        if (!old || former[frame->region].has_place)
            continue;
        SnugSize size = old->turned ? (SnugSize){old->rect.height, old->rect.width}
                                    : (SnugSize){old->rect.width, old->rect.height};
        if (size.width != frame->kept.width || size.height != frame->kept.height ||
            (old->turned && !g_array_index(job->items, SnugPackItem, frame->region).may_rotate) ||
            (must_look_alike &&
             old->look != (guint32)g_array_index(job->merged, Merged, frame->region).hash.low) ||
            !g_hash_table_add(claimed, g_strdup_printf("%u %d %d", old->page, old->rect.x, old->rect.y)))
            continue;
        int room = extra_room(atlas, frame);
        former[frame->region] = (SnugFormerPlace){
            (int)old->page, TRUE, {old->page, old->rect.x - room, old->rect.y - room, old->turned}};
    }
}

static SnugPacking *
pack_as_before(const Job *job, GCancellable *cancellable)
{
    g_autofree SnugFormerPlace *former = g_new0(SnugFormerPlace, job->items->len + 1);
    for (guint i = 0; i < job->items->len; i++)
        former[i].page = (int)g_array_index(job->merged, Merged, i).wish.page - 1;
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
                         SNUG_STAGE_KEY("page", (SnugHash){0}, size.width, size.height, options->halo,
                                        options->block.width, options->block.height)};
        g_array_append_val(atlas->pages, page);
    }
    for (guint i = 0; i < atlas->regions->len; i++) {
        SnugRegion *region = snug_atlas_region(atlas, i);
        const SnugFrame *frame = snug_atlas_frame(atlas, region->frame);
        SnugPlace place = packing->places[i];
        int room = extra_room(atlas, frame);
        region->page = place.page;
        region->turn = place.rotated ? snug_settings_turn(&atlas->plan->settings) : SNUG_TURN_NONE;
        region->rect =
            (SnugRect){place.x + room, place.y + room, place.rotated ? frame->kept.height : frame->kept.width,
                       place.rotated ? frame->kept.width : frame->kept.height};
        SnugPage *page = snug_atlas_page(atlas, place.page);
        g_array_append_val(page->regions, i);
        SnugHash look = g_array_index(job->merged, Merged, i).hash;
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
    atlas->pack_options = choose_options(atlas);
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

    g_autoptr(GArray) merged = g_array_new(FALSE, FALSE, sizeof(Merged));
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(SnugPackItem));
    g_autoptr(GArray) indices = choose_frames(atlas);
    g_autofree guint *groups = group_by_clip(atlas);
    Job job = {cache, atlas, choose_kept_layout(atlas, file), merged, items};

    /* Groups keep twins apart, so they are used only once one page has proved too few. */
    merge(&job, indices, NULL);
    g_autoptr(CachedPacking) result = !groups || may_fit_one_page(&job) ? pack(&job, cancellable) : NULL;
    if (groups && (!result || result->packing->page_count > 1)) {
        g_clear_pointer(&result, release_cached_packing);
        merge(&job, indices, groups);
        result = pack(&job, cancellable);
    }
    if (result)
        place_regions(&job, result->packing);
    return result != NULL;
}
