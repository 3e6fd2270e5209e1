#include "pack/sketch.h"

/* The bits and the counts lie together, to be copied at once. */
static gsize
stock_bytes(const SnugStock *stock)
{
    return (snug_stock_mask_words(stock) + stock->kind_count / 4 + 1) * sizeof(guint64);
}

SnugSketch *
snug_sketch_new(const SnugStock *stock, int ledge_count)
{
    SnugSketch *sketch = g_malloc(sizeof *sketch + stock_bytes(stock) + ledge_count * sizeof(SnugLedge));
    sketch->heirs = 0;
    sketch->in_stock = (guint64 *)(sketch + 1);
    sketch->left = (guint16 *)(sketch->in_stock + snug_stock_mask_words(stock));
    sketch->skyline.ledges = (gpointer)((guint8 *)sketch->in_stock + stock_bytes(stock));
    return sketch;
}

static void
flip_in_stock(SnugSketch *sketch, const SnugKind *kind)
{
    for (int turned = 0; turned < 2; turned++)
        if (kind->shapes[turned] >= 0)
            sketch->in_stock[kind->shapes[turned] / 64] ^= (guint64)1 << kind->shapes[turned] % 64;
}

void
snug_sketch_start(SnugSketch *sketch, const SnugStock *stock, SnugSize bin, const SnugPiece *fixed,
                  guint count)
{
    sketch->tally = (SnugTally){
        .waste = snug_skyline_trace(&sketch->skyline, bin, fixed, count) - snug_pieces_area(fixed, count),
        .extent = snug_pieces_extent(fixed, count),
        .last.y = G_MAXUINT16,
        .last_index = SNUG_NO_STEP,
    };
    memset(sketch->in_stock, 0, stock_bytes(stock));
    for (guint i = 0; i < stock->kind_count; i++) {
        sketch->left[i] = stock->kinds[i].count;
        flip_in_stock(sketch, &stock->kinds[i]);
    }
}

void
snug_sketch_copy(SnugSketch *to, const SnugSketch *from, const SnugStock *stock)
{
    to->tally = from->tally;
    memcpy(to->in_stock, from->in_stock, stock_bytes(stock));
    snug_skyline_copy(&to->skyline, &from->skyline);
}

static void
take_piece(SnugSketch *sketch, const SnugStock *stock, guint kind)
{
    sketch->tally.used += stock->kinds[kind].hash;
    if (--sketch->left[kind] > 0)
        return;
    flip_in_stock(sketch, &stock->kinds[kind]);
    while (sketch->tally.first_kind < stock->kind_count && sketch->left[sketch->tally.first_kind] == 0)
        sketch->tally.first_kind++;
}

void
snug_sketch_extend(SnugSketch *sketch, const SnugStock *stock, const SnugMove *move)
{
    SnugTally *tally = &sketch->tally;
    for (guint i = 0; i < move->skipped; i++)
        tally->waste += snug_skyline_give_up(&sketch->skyline);

    const SnugShape *shape = &stock->shapes[move->shape];
    SnugSize size = {shape->width, shape->height};
    SnugGap gap = snug_skyline_gap(&sketch->skyline);
    int x = move->at_right ? gap.x + gap.width - size.width : gap.x;
    snug_skyline_cover(&sketch->skyline, size, move->at_right);
    take_piece(sketch, stock, shape->kind);

    tally->covered += snug_size_area(size);
    tally->merit += move->merit;
    tally->extent.width = MAX(tally->extent.width, x + size.width);
    tally->extent.height = MAX(tally->extent.height, gap.y + size.height);
    tally->last = (SnugStep){tally->last_index, move->shape, x, gap.y};
}
