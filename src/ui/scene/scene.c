#include "ui/scene/scene.h"

#include "runtime/snugrt.h"

#include <math.h>

/* The first is the colour of a scene that takes one call. */
static const guint8 tints[][3] = {
    {53, 132, 228}, {246, 211, 45}, {224, 27, 36},  {51, 209, 122},
    {145, 65, 172}, {255, 120, 0},  {38, 190, 200}, {240, 110, 170},
};
static constexpr guint32 BACKDROP = 0x382d29; /* blue, green, red */

/* What stands in for the GPU. */
typedef struct {
    const SnugCast *cast;
    const SnugScenePlan *plan;
    const GArray *page_bytes;
    const guint *order; /* the actor of each quad */
    guint quads_drawn;
    SnugSceneResult result;
} Device;

static bool
load_texture(void *user, const SnugrtLoad *request, SnugrtGpuTexture *loaded)
{
    Device *device = user;
    loaded->colour = ++device->result.texture_count;
    loaded->bytes = g_array_index(device->page_bytes, guint64, request->page);
    return true;
}

static void
unload_texture(void *user, const SnugrtGpuTexture *loaded)
{
}

/* A tint keeps the art's shading: dark parts darken it, and the brightest pale it. */
static void
blend(guint8 *target, const guint8 *source, const guint8 *tint)
{
    int light = (source[0] * 77 + source[1] * 150 + source[2] * 29) >> 8;
    for (int channel = 0; channel < 3; channel++) {
        int value = source[channel];
        if (tint && light < 160)
            value = tint[channel] * (light + 80) / 240;
        else if (tint)
            value = tint[channel] + (255 - tint[channel]) * (light - 160) / 170;
        target[channel] = (guint8)((value * source[3] + target[channel] * (255 - source[3])) / 255);
    }
}

static void
paint(SnugImage *screen, const SnugImage *likeness, int left, int top, const guint8 *tint)
{
    SnugRect box = snug_image_clip(screen, (SnugRect){left, top, likeness->width, likeness->height});
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            if (snug_image_at(likeness, x - left, y - top)[3])
                blend(snug_image_at(screen, x, y), snug_image_at(likeness, x - left, y - top), tint);
}

static void
draw_batch(void *user, const SnugrtGpuTexture *texture, const SnugrtVertex *vertices, size_t quad_count)
{
    Device *device = user;
    const guint8 *tint = device->plan->tints ? tints[device->result.draw_calls % G_N_ELEMENTS(tints)] : NULL;
    for (const SnugrtVertex *corner = vertices; corner < vertices + 4 * quad_count; corner += 4) {
        guint actor = device->order[device->quads_drawn++];
        const SnugImage *likeness = g_array_index(device->cast->actors, SnugActor, actor).likeness;
        if (likeness)
            paint(device->result.image, likeness, (int)floorf(corner->x), (int)floorf(corner->y), tint);
    }
    device->result.draw_calls++;
}

/* The first `count` of the actors, repeated as often as it takes and shuffled. */
static guint *
deal(GRand *chance, guint actor_count, guint count)
{
    guint deck_size = MAX(count, actor_count);
    guint *deck = g_new(guint, deck_size);
    for (guint i = 0; i < deck_size; i++)
        deck[i] = i % actor_count;
    for (guint i = 0; i < count; i++) {
        guint other = (guint)g_rand_int_range(chance, (int)i, (int)deck_size), card = deck[other];
        deck[other] = deck[i];
        deck[i] = card;
    }
    return deck;
}

static void
scatter(Device *device, SnugrtAtlas *atlas)
{
    const SnugScenePlan *plan = device->plan;
    g_autoptr(GRand) chance = g_rand_new_with_seed(plan->seed);
    g_autofree guint *order = deal(chance, device->cast->actors->len, plan->sprite_count);
    g_autofree SnugrtVertex *vertices = g_new(SnugrtVertex, 4 * plan->sprite_count);
    SnugrtBatch batch = {vertices, plan->sprite_count, draw_batch, device};
    device->order = order;
    for (guint i = 0; i < plan->sprite_count; i++) {
        float x = (float)g_rand_double(chance), y = (float)g_rand_double(chance);
        SnugrtPose pose = snugrt_pose_at(x * (float)plan->size.width, y * (float)plan->size.height);
        pose.xx = pose.yy = g_array_index(device->cast->actors, SnugActor, order[i]).zoom;
        snugrt_batch_add_sprite(&batch, (SnugrtSprite){atlas, order[i]}, &pose);
    }
    snugrt_batch_flush(&batch);
    device->order = NULL;
}

SnugSceneResult
snug_scene_draw(const SnugCast *cast, SnugSupply supply, const SnugScenePlan *plan)
{
    Device device = {cast, plan, cast->page_bytes[supply],
                     .result.image = snug_image_new(plan->size.width, plan->size.height)};
    for (gsize i = 0; i < snug_image_area(device.result.image); i++)
        snug_image_row(device.result.image, 0)[i] = GUINT32_TO_LE(BACKDROP) | SNUG_ALPHA_BITS;

    SnugrtLibrary *library =
        snugrt_library_new(&(SnugrtDevice){&device, NULL, load_texture, unload_texture}, (SnugrtPolicy){});
    SnugrtAtlas *atlas = NULL;
    gsize size = 0;
    const void *sheet = g_bytes_get_data(cast->sheets[supply], &size);
    if (library && cast->actors->len > 0 &&
        snugrt_library_add(library, sheet, size, NULL, &atlas) == SNUGRT_OK) {
        scatter(&device, atlas);
        device.result.texture_bytes = snugrt_library_bytes(library);
    }
    snugrt_library_free(library);
    return device.result;
}
