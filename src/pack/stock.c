#include "pack/stock.h"

#include "pack/chance.h"

/* How much one way of making up a length counts towards its being made up when the time comes. The end of a
 * column is reached long after it is begun, and needs a piece of the right width as well. */
static constexpr float chance_in_row = 0.4F;
static constexpr float chance_in_column = 0.125F;
static constexpr float chance_of_combining = 0.012F;
static constexpr float countless_ways = 1000;

/* The time to foresee a shortfall grows with the square of the length. */
enum { LONGEST_FORESEEN = 2048 };

static void
count_kinds(SnugStock *stock, const SnugPiece *pieces, guint count)
{
    stock->kinds = g_new(SnugKind, count);
    SnugKind *kind = NULL;
    for (guint i = 0; i < count; i++) {
        if (!kind || kind->count == G_MAXUINT16 ||
            snug_piece_kind(&pieces[i]) != snug_piece_kind(&pieces[kind->first])) {
            kind = &stock->kinds[stock->kind_count++];
            *kind = (SnugKind){.first = i, .shapes = {-1, -1}, .hash = snug_scramble(i)};
        }
        kind->count++;
    }
}

static gboolean
is_useful(const SnugPiece *piece, gboolean turned, SnugSize bin)
{
    SnugSize size = piece->shapes[turned];
    if (turned && size.width == piece->shapes[0].width && size.height == piece->shapes[0].height)
        return FALSE;
    return size.width > 0 && size.width <= bin.width && size.height <= bin.height;
}

static void
list_shapes(SnugStock *stock, const SnugPiece *pieces, SnugSize bin)
{
    g_autofree SnugSortEntry *order = g_new(SnugSortEntry, 2 * (gsize)stock->kind_count);
    guint count = 0;
    for (guint i = 0; i < 2 * stock->kind_count; i++) {
        const SnugPiece *piece = &pieces[stock->kinds[i / 2].first];
        SnugSize size = piece->shapes[i % 2];
        if (is_useful(piece, i % 2 == 1, bin))
            order[count++] = (SnugSortEntry){~((guint64)size.width << 16 | (guint64)size.height), i};
    }
    snug_sort_entries(order, count);

    stock->shapes = g_new(SnugShape, count);
    stock->shape_count = count;
    for (guint i = 0; i < count; i++) {
        guint kind = order[i].index / 2;
        gboolean turned = order[i].index % 2 == 1;
        const SnugPiece *piece = &pieces[stock->kinds[kind].first];
        SnugSize size = piece->shapes[turned];
        stock->shapes[i] = (SnugShape){size.width, size.height, kind, turned, 2 * piece->family + turned};
        stock->kinds[kind].shapes[turned] = (int)i;
        stock->largest.width = MAX(stock->largest.width, size.width);
        stock->largest.height = MAX(stock->largest.height, size.height);
    }
}

static void
index_widths(SnugStock *stock)
{
    stock->first_within = g_new(guint, stock->largest.width + 1);
    guint shape = 0;
    for (int width = stock->largest.width; width >= 0; width--) {
        while (shape < stock->shape_count && stock->shapes[shape].width > width)
            shape++;
        stock->first_within[width] = shape;
    }
}

static void
index_heights(SnugStock *stock)
{
    guint *starts = stock->height_starts = g_new0(guint, stock->largest.height + 2);
    stock->by_height = g_new(guint, stock->shape_count);
    for (guint i = 0; i < stock->shape_count; i++)
        starts[stock->shapes[i].height]++;
    for (int height = 0; height <= stock->largest.height; height++)
        starts[height + 1] += starts[height];
    for (guint i = stock->shape_count; i-- > 0;)
        stock->by_height[--starts[stock->shapes[i].height]] = i;
}

SnugStock *
snug_stock_new(SnugPiece *pieces, guint count, SnugSize bin)
{
    SnugStock *stock = g_new0(SnugStock, 1);
    snug_pieces_sort(pieces, count, snug_piece_kind);
    count_kinds(stock, pieces, count);
    list_shapes(stock, pieces, bin);
    index_widths(stock);
    index_heights(stock);
    return stock;
}

SNUG_VECTORISED static void
add_scaled(float *restrict sums, const float *restrict terms, float factor, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += terms[i] * factor;
}

int *
snug_stock_shortfalls(const SnugStock *stock, gboolean columns, int longest)
{
    int greatest = columns ? stock->largest.height : stock->largest.width;
    int reach = MIN(MIN(longest, 2 * greatest), LONGEST_FORESEEN);
    g_autofree float *singles = g_new0(float, 2 * greatest + 1);
    for (guint i = 0; i < stock->shape_count; i++) {
        const SnugShape *shape = &stock->shapes[i];
        singles[columns ? shape->height : shape->width] += (float)stock->kinds[shape->kind].count;
    }

    /* How many ways there are to make up each length, those of several pieces counting for less. */
    g_autofree float *ways = g_memdup2(singles, (2 * greatest + 1) * sizeof *singles);
    int *shortfalls = g_new0(int, longest + 1);
    float shortfall = 0;
    for (int length = 1; length <= reach; length++) {
        float found = MIN(ways[length], countless_ways);
        if (found > 0)
            add_scaled(ways + length, singles, found * chance_of_combining,
                       MIN(greatest, reach - length) + 1);
        shortfall = (shortfall + 1) / (1 + found * (columns ? chance_in_column : chance_in_row));
        shortfalls[length] = (int)(shortfall * SNUG_SCORE_UNIT);
    }
    return shortfalls;
}

void
snug_stock_free(SnugStock *stock)
{
    g_free(stock->kinds);
    g_free(stock->shapes);
    g_free(stock->first_within);
    g_free(stock->by_height);
    g_free(stock->height_starts);
    g_free(stock);
}
