#include "pack/shortlist.h"

void
snug_shortlist_init(SnugShortlist *list, guint greatest_room)
{
    guint slots = 8U << g_bit_storage(greatest_room);
    *list = (SnugShortlist){
        .moves = g_new(SnugMove, greatest_room),
        .seen = g_new0(guint64, slots),
        .seen_mask = slots - 1,
    };
}

void
snug_shortlist_clear(SnugShortlist *list)
{
    g_free(list->moves);
    g_free(list->seen);
}

void
snug_shortlist_restart(SnugShortlist *list, guint room)
{
    list->count = 0;
    list->room = room;
    list->bar = G_MAXINT64;
}

static void
append(SnugShortlist *list, const SnugMove *move)
{
    guint slot = list->count++;
    for (; slot > 0 && list->moves[(slot - 1) / 2].score < move->score; slot = (slot - 1) / 2)
        list->moves[slot] = list->moves[(slot - 1) / 2];
    list->moves[slot] = *move;
}

static void
replace_worst(SnugShortlist *list, const SnugMove *move)
{
    guint slot = 0;
    for (guint child = 1; child < list->count; child = 2 * slot + 1) {
        child += child + 1 < list->count && list->moves[child + 1].score > list->moves[child].score;
        if (list->moves[child].score <= move->score)
            break;
        list->moves[slot] = list->moves[child];
        slot = child;
    }
    list->moves[slot] = *move;
}

void
snug_shortlist_add(SnugShortlist *list, const SnugMove *move, guint64 outcome)
{
    guint64 hash = (outcome + (guint64)move->score) * 0x9e3779b97f4a7c15U;
    guint64 *seen = &list->seen[hash >> 40 & list->seen_mask];
    if (*seen == hash)
        return;
    *seen = hash;

    if (list->count < list->room)
        append(list, move);
    else
        replace_worst(list, move);
    if (list->count == list->room)
        list->bar = list->moves[0].score;
}
