#include "atlas/merge.h"

#include "atlas/spacing.h"
#include "atlas/stages.h"

/* What a region's frames have in common. */
typedef struct Likeness Likeness;
struct Likeness {
    SnugHash hash;
    guint group, page; /* that they must lie with and on, counted from 1; 0 for any */
    Likeness *next;    /* another region with this hash */
};

static guint
find_root(guint *parents, guint group)
{
    while (parents[group] != group)
        group = parents[group] = parents[parents[group]];
    return group;
}

guint *
snug_atlas_group_by_clip(const SnugAtlas *atlas)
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

static Likeness *
find_twin(const Likeness *wanted)
{
    Likeness *other = wanted->next;
    while (other && !(agree(wanted->group, other->group) && agree(wanted->page, other->page)))
        other = other->next;
    return other;
}

GArray *
snug_atlas_merge(SnugAtlas *atlas, const GArray *indices, const guint *groups, const SnugKeptLayout *kept)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(SnugPackItem));
    g_autofree Likeness *likenesses = g_new(Likeness, indices->len + 1);
    g_autoptr(GHashTable) newest = g_hash_table_new(snug_hash_bucket, snug_hash_equal);
    g_array_set_size(atlas->regions, 0);
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        SnugFrame *frame = snug_atlas_frame(atlas, index);
        SnugPackItem item = snug_frame_pack_item(atlas, frame);
        const SnugKeptPlace *place = kept ? g_tree_lookup(kept->places, frame->name) : NULL;
        Likeness own = {snug_frame_hash(frame), groups ? groups[index] : 0, place ? place->page + 1 : 0};
        own.next = g_hash_table_lookup(newest, &own.hash);

        Likeness *likeness = atlas->plan->settings.merge ? find_twin(&own) : NULL;
        if (!likeness) {
            likeness = &likenesses[items->len];
            *likeness = own;
            g_hash_table_insert(newest, &likeness->hash, likeness);
            g_array_append_vals(atlas->regions, &(SnugRegion){.frame = index}, 1);
            g_array_append_val(items, item);
        }
        likeness->group = MAX(likeness->group, own.group);
        likeness->page = MAX(likeness->page, own.page);
        frame->region = (int)(likeness - likenesses);
        snug_atlas_region(atlas, frame->region)->frame_count++;
        SnugPackItem *shared = &g_array_index(items, SnugPackItem, frame->region);
        shared->may_rotate &= item.may_rotate;
        shared->group = likeness->group;
    }
    return items;
}
