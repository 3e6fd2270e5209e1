#include "ui/scene/cast.h"

#include "base/parallel.h"
#include "project/rules.h"
#include "sheet/target.h"

typedef struct {
    SnugCast *cast;
    GPtrArray *frames; /* the SnugFrame of each actor */
    SnugSheet *sheets[SNUG_SUPPLY_COUNT];
    int side, typical_side; /* of a likeness, and of a frame */
    GCancellable *cancellable;
} Making;

static guint
add_page(const Making *making, SnugSupply supply, const SnugAtlas *atlas, const SnugTextureFormat *format,
         SnugSize size)
{
    guint64 bytes = snug_texture_gpu_bytes(format, size, atlas->plan->settings.mipmaps);
    g_array_append_val(making->cast->page_bytes[supply], bytes);
    snug_sheet_page_add_texture(snug_sheet_add_page(making->sheets[supply], "page", size), "page")->texture =
        (SnugTextureChoice){format, snug_container_default(format)};
    return making->sheets[supply]->pages->len - 1;
}

/* Frames go by number, since two atlases may have the same name in them. */
static SnugSheetFrame *
add_frame(SnugSheet *sheet, const SnugFrame *frame)
{
    g_autofree char *name = g_strdup_printf("%u", sheet->frames->len);
    SnugSheetFrame *added = snug_sheet_add_frame(sheet, name);
    added->source = frame->canvas;
    added->rect = frame->kept;
    added->trim_x = frame->kept.x;
    added->trim_y = frame->kept.y;
    return added;
}

static void
add_loose_frame(const Making *making, SnugSupply supply, const SnugAtlas *atlas, const SnugFrame *frame)
{
    add_frame(making->sheets[supply], frame)->page =
        add_page(making, supply, atlas, snug_texture_format_find("png"), frame->canvas);
}

static void
add_atlas(Making *making, const SnugAtlas *atlas)
{
    SnugSheet *packed = making->sheets[SNUG_SUPPLY_ATLASES];
    guint first_page = packed->pages->len;
    for (guint i = 0; i < atlas->pages->len; i++)
        add_page(making, SNUG_SUPPLY_ATLASES, atlas, atlas->textures.items[0].format,
                 snug_atlas_page(atlas, i)->size);
    for (guint i = 0; i < atlas->frames->len; i++) {
        SnugFrame *frame = snug_atlas_frame(atlas, i);
        if (frame->region < 0 && !frame->is_loose)
            continue;
        g_ptr_array_add(making->frames, frame);
        add_loose_frame(making, SNUG_SUPPLY_LOOSE, atlas, frame);
        if (frame->is_loose) {
            add_loose_frame(making, SNUG_SUPPLY_ATLASES, atlas, frame);
            continue;
        }
        const SnugRegion *region = snug_atlas_region(atlas, frame->region);
        SnugSheetFrame *added = add_frame(packed, frame);
        added->page = first_page + region->page;
        added->rect.x = region->rect.x;
        added->rect.y = region->rect.y;
        added->turn = region->turn;
    }
}

static int
long_side(const SnugFrame *frame)
{
    return MAX(frame->kept.width, frame->kept.height);
}

static int
compare_sides(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static int
find_typical_side(const GPtrArray *frames)
{
    g_autofree int *sides = g_new0(int, frames->len + 1);
    for (guint i = 0; i < frames->len; i++)
        sides[i] = long_side(frames->pdata[i]);
    qsort(sides, frames->len, sizeof(int), compare_sides);
    return sides[frames->len / 2];
}

/* Sprites keep their sizes against each other, except that none may hide the whole scene. */
static void
make_actor(guint index, gpointer data)
{
    const Making *making = data;
    const SnugFrame *frame = making->frames->pdata[index];
    SnugRatio factor = {making->side, MAX(MAX(making->typical_side, making->side), long_side(frame) / 2)};
    SnugActor *actor = &g_array_index(making->cast->actors, SnugActor, index);
    actor->zoom = (float)factor.numerator / (float)factor.denominator;
    if (!frame->image || g_cancellable_is_cancelled(making->cancellable))
        return;
    actor->likeness = snug_image_scale(frame->image, factor, SNUG_FILTER_SMOOTH);
}

static void
clear_actor(gpointer actor)
{
    g_clear_pointer(&((SnugActor *)actor)->likeness, snug_image_unref);
}

static GBytes *
write_sheet(const SnugSheet *sheet)
{
    g_autoptr(GPtrArray) files =
        snug_target_write(snug_target_find("binary"), sheet, &(SnugWriteOptions){}, NULL);
    return files ? g_bytes_ref(((SnugDataFile *)files->pdata[0])->bytes) : g_bytes_new(NULL, 0);
}

static SnugCast *
cast_new(void)
{
    SnugCast *cast = g_atomic_rc_box_new0(SnugCast);
    cast->actors = g_array_new(FALSE, TRUE, sizeof(SnugActor));
    g_array_set_clear_func(cast->actors, clear_actor);
    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++)
        cast->page_bytes[supply] = g_array_new(FALSE, FALSE, sizeof(guint64));
    return cast;
}

SnugCast *
snug_cast_new(SnugCache *cache, const GPtrArray *plans, int scale, int side, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) atlases = g_ptr_array_new_with_free_func((GDestroyNotify)snug_atlas_unref);
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    g_autoptr(SnugSheet) loose = snug_sheet_new("loose");
    g_autoptr(SnugSheet) packed = snug_sheet_new("atlases");
    g_autoptr(SnugCast) cast = cast_new();
    Making making = {cast, frames, {loose, packed}, side, .cancellable = cancellable};
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        SnugAtlas *atlas =
            snug_atlas_build(cache, plan, snug_settings_nearest_scale(&plan->settings, scale), cancellable);
        if (!atlas)
            return NULL;
        g_ptr_array_add(atlases, atlas);
        add_atlas(&making, atlas);
    }

    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++)
        cast->sheets[supply] = write_sheet(making.sheets[supply]);
    g_array_set_size(cast->actors, frames->len);
    making.typical_side = find_typical_side(frames);
    snug_parallel_for(frames->len, make_actor, &making);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&cast);
}

SnugCast *
snug_cast_ref(SnugCast *cast)
{
    return g_atomic_rc_box_acquire(cast);
}

static void
clear_cast(gpointer data)
{
    SnugCast *cast = data;
    g_array_unref(cast->actors);
    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++) {
        g_bytes_unref(cast->sheets[supply]);
        g_array_unref(cast->page_bytes[supply]);
    }
}

void
snug_cast_unref(SnugCast *cast)
{
    g_atomic_rc_box_release_full(cast, clear_cast);
}
