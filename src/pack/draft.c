#include "pack/draft.h"

/* The bits and the counts lie together, to be copied at once. */
static gsize
stock_bytes(const SnugStock *stock)
{
    return (snug_stock_mask_words(stock) + stock->kind_count / 4 + 1) * sizeof(guint64);
}

SnugDraft *
snug_draft_new(const SnugStock *stock, int ledge_count)
{
    SnugDraft *draft = g_malloc(sizeof *draft + stock_bytes(stock) + ledge_count * sizeof(SnugLedge));
    draft->heirs = 0;
    draft->in_stock = (guint64 *)(draft + 1);
    draft->left = (guint16 *)(draft->in_stock + snug_stock_mask_words(stock));
    draft->skyline.ledges = (gpointer)((guint8 *)draft->in_stock + stock_bytes(stock));
    return draft;
}

static void
flip_in_stock(SnugDraft *draft, const SnugKind *kind)
{
    for (int turned = 0; turned < 2; turned++)
        if (kind->shapes[turned] >= 0)
            draft->in_stock[kind->shapes[turned] / 64] ^= (guint64)1 << kind->shapes[turned] % 64;
}

void
snug_draft_start(SnugDraft *draft, const SnugStock *stock, SnugSize bin, const SnugPiece *fixed, guint count)
{
    draft->tally = (SnugTally){
        .waste = snug_skyline_trace(&draft->skyline, bin, fixed, count) - snug_pieces_area(fixed, count),
        .extent = snug_pieces_extent(fixed, count),
        .last.y = G_MAXUINT16,
        .last_index = SNUG_NO_STEP,
    };
    memset(draft->in_stock, 0, stock_bytes(stock));
    for (guint i = 0; i < stock->kind_count; i++) {
        draft->left[i] = stock->kinds[i].count;
        flip_in_stock(draft, &stock->kinds[i]);
    }
}

void
snug_draft_copy(SnugDraft *to, const SnugDraft *from, const SnugStock *stock)
{
    to->tally = from->tally;
    memcpy(to->in_stock, from->in_stock, stock_bytes(stock));
    snug_skyline_copy(&to->skyline, &from->skyline);
}

static void
take_piece(SnugDraft *draft, const SnugStock *stock, guint kind)
{
    draft->tally.used += stock->kinds[kind].hash;
    if (--draft->left[kind] > 0)
        return;
    flip_in_stock(draft, &stock->kinds[kind]);
    while (draft->tally.first_kind < stock->kind_count && draft->left[draft->tally.first_kind] == 0)
        draft->tally.first_kind++;
}

void
snug_draft_extend(SnugDraft *draft, const SnugStock *stock, const SnugMove *move)
{
    SnugTally *tally = &draft->tally;
    for (guint i = 0; i < move->skipped; i++)
        tally->waste += snug_skyline_give_up(&draft->skyline);

    const SnugShape *shape = &stock->shapes[move->shape];
    SnugSize size = {shape->width, shape->height};
    SnugGap gap = snug_skyline_gap(&draft->skyline);
    int x = move->at_right ? gap.x + gap.width - size.width : gap.x;
    snug_skyline_cover(&draft->skyline, size, move->at_right);
    take_piece(draft, stock, shape->kind);

    tally->covered += snug_size_area(size);
    tally->merit += move->merit;
    tally->extent.width = MAX(tally->extent.width, x + size.width);
    tally->extent.height = MAX(tally->extent.height, gap.y + size.height);
    tally->last = (SnugStep){tally->last_index, move->shape, x, gap.y};
}
