/* Gathers quads into as few draw calls as their order allows. */
#include "snugrt-private.h"

SnugrtPose
snugrt_pose_at(float x, float y)
{
    return (SnugrtPose){1, 0, 0, 1, x, y, {255, 255, 255, 255}};
}

void
snugrt_batch_flush(SnugrtBatch *batch)
{
    if (batch->quad_count == 0)
        return;
    batch->draw(batch->user, &batch->texture, batch->vertices, batch->quad_count);
    batch->draw_calls++;
    batch->quad_count = 0;
}

static bool
draw_alike(const SnugrtGpuTexture *a, const SnugrtGpuTexture *b)
{
    return a->colour == b->colour && a->alpha == b->alpha && a->premultiplied == b->premultiplied;
}

void
snugrt_batch_add(SnugrtBatch *batch, const SnugrtGpuTexture *texture, const SnugrtQuad *quads, size_t count,
                 const SnugrtPose *pose)
{
    SnugrtVertex vertex;
    memcpy(vertex.colour, pose->colour, sizeof vertex.colour);
    for (int i = 0; i < 3 && texture->premultiplied; i++)
        vertex.colour[i] = (uint8_t)((pose->colour[i] * pose->colour[3] + 127) / 255);

    for (const SnugrtQuad *quad = quads; quad < quads + count; quad++) {
        if (batch->quad_count == batch->capacity || !draw_alike(texture, &batch->texture))
            snugrt_batch_flush(batch);
        batch->texture = *texture;
        for (size_t i = 0; i < 4; i++) {
            SnugrtCorner corner = quad->corners[i];
            vertex.x = pose->xx * corner.x + pose->xy * corner.y + pose->x0;
            vertex.y = pose->yx * corner.x + pose->yy * corner.y + pose->y0;
            vertex.u = corner.u;
            vertex.v = corner.v;
            batch->vertices[4 * batch->quad_count + i] = vertex;
        }
        batch->quad_count++;
    }
}

bool
snugrt_batch_add_sprite(SnugrtBatch *batch, SnugrtSprite sprite, const SnugrtPose *pose)
{
    SnugrtFrame frame;
    SnugrtGpuTexture texture;
    if (!snugrt_sprite_use(sprite, &frame, &texture))
        return false;
    SnugrtQuad quad = snugrt_frame_quad(&frame);
    snugrt_batch_add(batch, &texture, &quad, 1, pose);
    return true;
}

bool
snugrt_batch_add_nine_slice(SnugrtBatch *batch, SnugrtSprite sprite, float width, float height,
                            const SnugrtPose *pose)
{
    SnugrtFrame frame;
    SnugrtGpuTexture texture;
    if (!snugrt_sprite_use(sprite, &frame, &texture))
        return false;
    SnugrtQuad quads[9];
    snugrt_batch_add(batch, &texture, quads, snugrt_frame_nine_slice(&frame, width, height, quads), pose);
    return true;
}
