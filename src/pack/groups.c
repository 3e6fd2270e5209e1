#include "pack/groups.h"

#include <string.h>

/* The least work for each of its pieces that is spent on a group before it is disbanded. */
enum { LAST_CHANCE_WORK = 32 };

guint
snug_groups_gather(SnugPiece *pieces, guint count, gint64 capacity)
{
    snug_pieces_sort(pieces, count, snug_piece_group);
    g_autofree SnugSortEntry *order = g_new(SnugSortEntry, count);
    guint loose = 0;
    for (guint start = 0, length = 0; start < count; start += length) {
        length = snug_pieces_run(pieces + start, count - start, snug_piece_group);
        gint64 area = snug_pieces_area(pieces + start, length);
        gboolean is_loose = pieces[start].group == 0 || area > capacity;
        for (guint i = start; i < start + length; i++) {
            order[i] = (SnugSortEntry){is_loose ? 0 : capacity - area + 1, i};
            pieces[i].group = is_loose ? 0 : pieces[i].group;
        }
        loose += is_loose ? length : 0;
    }
    snug_pieces_arrange(pieces, order, count);
    return loose;
}

/* Moves to the front the first group, and each later one that still fits in `room`. Returns their length. */
static guint
select_groups(SnugPiece *pieces, guint count, gint64 room)
{
    g_autofree SnugSortEntry *order = g_new(SnugSortEntry, count);
    guint selected = 0;
    for (guint start = 0, length = 0; start < count; start += length) {
        length = snug_pieces_run(pieces + start, count - start, snug_piece_group);
        gint64 area = snug_pieces_area(pieces + start, length);
        gboolean wanted = start == 0 || area <= room;
        for (guint i = start; i < start + length; i++)
            order[i] = (SnugSortEntry){!wanted, i};
        room -= wanted ? area : 0;
        selected += wanted ? length : 0;
    }
    snug_pieces_arrange(pieces, order, count);
    return selected;
}

/* Where more is to come, the groups lie low across the whole page; otherwise the page shrinks round them. */
static gboolean
try_to_place(const SnugSearch *search, SnugPiece *pieces, guint count, gboolean more_to_come)
{
    if (more_to_come) {
        g_autofree SnugPiece *trial = g_memdup2(pieces, count * sizeof *pieces);
        if (snug_page_fill(search, SNUG_GOAL_LOW, trial, count, 0) == count) {
            memcpy(pieces, trial, count * sizeof *pieces);
            return TRUE;
        }
    }
    return snug_page_fit(search, pieces, count);
}

/* Asks for less of the page after each failure. Returns 0 if even the first group alone does not fit. */
static guint
place_groups(const SnugSearch *search, SnugPiece *pieces, guint count, gboolean more_to_come)
{
    SnugSearch trial = snug_search_share(search, 0.5);
    gint64 room = snug_size_area(search->lattice->bin);
    for (gint64 margin = room / 100 + 1; !g_cancellable_is_cancelled(search->cancellable); margin *= 2) {
        guint selected = select_groups(pieces, count, room - margin);
        gboolean alone = snug_pieces_run(pieces, selected, snug_piece_group) == selected;
        if (alone)
            trial.work = MAX(trial.work, (gint64)selected * LAST_CHANCE_WORK);
        if (try_to_place(&trial, pieces, selected, more_to_come))
            return selected;
        if (alone)
            break;
        room = snug_pieces_area(pieces, selected);
    }
    return 0;
}

/* Moves the `length` pieces from `start` on to the front, keeping the order of the rest. */
static void
bring_forward(SnugPiece *pieces, guint start, guint length)
{
    g_autofree SnugPiece *moved = g_memdup2(pieces + start, length * sizeof *pieces);
    memmove(pieces + length, pieces, start * sizeof *pieces);
    memcpy(pieces, moved, length * sizeof *pieces);
}

guint
snug_groups_fill_page(const SnugSearch *search, SnugPiece *pieces, guint count)
{
    while (!g_cancellable_is_cancelled(search->cancellable)) {
        guint loose = snug_groups_gather(pieces, count, snug_size_area(search->lattice->bin));
        if (loose == count)
            return snug_page_fill(search, SNUG_GOAL_MOST, pieces, count, 0);

        SnugPiece *grouped = pieces + loose;
        guint fixed = place_groups(search, grouped, count - loose, loose > 0);
        if (fixed > 0) {
            bring_forward(pieces, loose, fixed);
            return snug_page_fill(search, SNUG_GOAL_MOST, pieces, fixed + loose, fixed);
        }
        for (guint i = snug_pieces_run(grouped, count - loose, snug_piece_group); i-- > 0;)
            grouped[i].group = 0;
    }
    return count;
}
