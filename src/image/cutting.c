#include "image/cutting.h"

static gpointer
fail_too_many(GError **error)
{
    snug_fail(error, SNUG_ERROR_LIMIT, _("the sheet would be cut into more than %d sprites"),
              SNUG_MAX_SPRITES);
    return NULL;
}

/* How many cells fit along one side, whose length is filled in if it is 0. */
static gint64
count_cells(int length, int *cell, SnugGrid grid)
{
    if (*cell == 0)
        *cell = (int)MAX(length - 2 * (gint64)grid.margin, 0);
    if (*cell <= 0 || grid.margin < 0 || grid.spacing < 0)
        return 0;
    gint64 count = ((gint64)length - grid.margin + grid.spacing) / ((gint64)*cell + grid.spacing);
    return MAX(count, 0);
}

GArray *
snug_cut_grid(SnugSize sheet, SnugGrid grid, GError **error)
{
    SnugSize cell = grid.cell;
    gint64 columns = count_cells(sheet.width, &cell.width, grid);
    gint64 rows = count_cells(sheet.height, &cell.height, grid);
    if (columns * rows > SNUG_MAX_SPRITES)
        return fail_too_many(error);
    if (columns * rows == 0) {
        snug_fail(error, SNUG_ERROR_REFUSED, _("no cell of %d×%d pixels fits in the sheet, which is %d×%d"),
                  cell.width, cell.height, sheet.width, sheet.height);
        return NULL;
    }
    GArray *cells = g_array_sized_new(FALSE, FALSE, sizeof(SnugRect), (guint)(columns * rows));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            SnugRect box = {grid.margin + column * cell.width + column * grid.spacing,
                            grid.margin + row * cell.height + row * grid.spacing, cell.width, cell.height};
            g_array_append_val(cells, box);
        }
    return cells;
}

static int
compare_left(gconstpointer first, gconstpointer second)
{
    const SnugRect *a = first, *b = second;
    return a->x != b->x ? a->x - b->x : a->y - b->y;
}

static int
compare_top(gconstpointer first, gconstpointer second)
{
    return ((const SnugRect *)first)->y - ((const SnugRect *)second)->y;
}

/* A line going down the sheet. Boxes are added to `open` at the row where they begin. */
typedef struct {
    GArray *open, *closed;
    int gap;
} Sweep;

/* The open boxes are all near row `y`, so those that are near each other sideways become one. */
static void
finish_row(Sweep *sweep, int y)
{
    g_array_sort(sweep->open, compare_left);
    SnugRect *boxes = (gpointer)sweep->open->data;
    guint kept = 0;
    for (guint i = 0; i < sweep->open->len;) {
        SnugRect box = boxes[i++];
        while (i < sweep->open->len && boxes[i].x < box.x + box.width + sweep->gap)
            box = snug_rect_union(box, boxes[i++]);
        if (y + 1 < box.y + box.height + sweep->gap)
            boxes[kept++] = box;
        else
            g_array_append_val(sweep->closed, box);
    }
    g_array_set_size(sweep->open, kept);
}

static void
open_runs(Sweep *sweep, const SnugImage *sheet, int y, int threshold)
{
    for (int x = 0; x < sheet->width; x++) {
        SnugRect run = {x, y, 0, 1};
        while (x < sheet->width && snug_image_at(sheet, x, y)[3] > threshold)
            x++;
        run.width = x - run.x;
        if (run.width > 0)
            g_array_append_val(sweep->open, run);
    }
}

/* Sweeps over the closed boxes, since one that grew may have reached another that had closed already.
 * Returns whether any were joined. */
static gboolean
sweep_again(Sweep *sweep, int rows)
{
    g_autoptr(GArray) boxes = g_array_copy(sweep->closed);
    g_array_set_size(sweep->closed, 0);
    g_array_sort(boxes, compare_top);
    guint next = 0;
    for (int y = 0; y < rows; y++) {
        for (; next < boxes->len && g_array_index(boxes, SnugRect, next).y == y; next++)
            g_array_append_val(sweep->open, g_array_index(boxes, SnugRect, next));
        finish_row(sweep, y);
    }
    return sweep->closed->len < boxes->len;
}

/* A line of the sheet ends at a row that no box crosses. */
static void
sort_for_reading(GArray *array)
{
    g_array_sort(array, compare_top);
    SnugRect *boxes = (gpointer)array->data;
    for (guint first = 0, end = 0; first < array->len; first = end) {
        SnugRect line = boxes[first];
        while (end < array->len && boxes[end].y < line.y + line.height)
            line = snug_rect_union(line, boxes[end++]);
        qsort(boxes + first, end - first, sizeof *boxes, compare_left);
    }
}

GArray *
snug_cut_islands(const SnugImage *sheet, int threshold, int gap, GError **error)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(SnugRect));
    g_autoptr(GArray) closed = g_array_new(FALSE, FALSE, sizeof(SnugRect));
    Sweep sweep = {open, closed, CLAMP(gap, 1, SNUG_MAX_SIDE)};
    int rows = sheet->height + sweep.gap;
    for (int y = 0; y < rows; y++) {
        if (y < sheet->height)
            open_runs(&sweep, sheet, y, threshold);
        finish_row(&sweep, y);
        if (closed->len > SNUG_MAX_SPRITES)
            return fail_too_many(error);
    }
    while (sweep_again(&sweep, rows))
        continue;
    sort_for_reading(closed);
    return g_steal_pointer(&closed);
}

SNUG_VECTORISED void
snug_image_key_out(SnugImage *image, guint32 colour)
{
    guint32 key = GUINT32_TO_BE(colour << 8);
    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0, count = snug_image_area(image); i < count; i++)
        pixels[i] = (pixels[i] & ~SNUG_ALPHA_BITS) == key ? 0 : pixels[i];
}
