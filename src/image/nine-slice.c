#include "image/nine-slice.h"

/* Smoothing mixes the outermost lines of the middle with the borders beside them, over a width that grows
 * with the stretch. A shrunk middle therefore stays exact only if those border lines match it. */
enum { SHRUNK_MIDDLE = 2 };

/* One direction of a nine-slice. A line is a column when going across, and a row when going down. */
typedef struct {
    int length, before, after;
} Axis;

static Axis
make_axis(int length, int before, int after)
{
    before = CLAMP(before, 0, length - 1);
    return (Axis){length, before, CLAMP(after, 0, length - 1 - before)};
}

static inline gboolean
look_different(guint32 a, guint32 b)
{
    return (a != b) & (((a | b) & SNUG_ALPHA_BITS) != 0);
}

/* For each column and row, whether it looks different from the one before it. */
typedef struct {
    guint8 *columns, *rows;
} Changes;

static void
clear_changes(Changes *changes)
{
    g_free(changes->columns);
    g_free(changes->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Changes, clear_changes)

SNUG_VECTORISED static Changes
find_changes(const SnugImage *image)
{
    int width = image->width;
    Changes changes = {g_malloc0((gsize)width), g_malloc0((gsize)image->height)};
    for (int y = 0; y < image->height; y++) {
        const guint32 *row = snug_image_row(image, y), *above = snug_image_row(image, MAX(y - 1, 0));
        gboolean differs = FALSE;
        for (int x = 1; x < width; x++)
            changes.columns[x] |= look_different(row[x], row[x - 1]);
        for (int x = 0; x < width; x++)
            differs |= look_different(row[x], above[x]);
        changes.rows[y] = (guint8)differs;
    }
    return changes;
}

/* Looks only between `first` and `end`, since a clear margin is uniform too, but not what should stretch. */
static gboolean
detect_axis(const guint8 *changes, int length, int first, int end, int *before, int *after)
{
    int best_start = 0, best_count = 1;
    for (int line = first, start = first; line < end; line++) {
        if (changes[line])
            start = line;
        if (line + 1 - start > best_count) {
            best_start = start;
            best_count = line + 1 - start;
        }
    }
    if (best_count == 1)
        return FALSE;
    /* One line of the run goes to each border, so that smoothing has nothing else to mix in. */
    int spare = best_count > 2, rest = length - best_start - best_count;
    *before = best_start > 0 ? best_start + spare : 0;
    *after = rest > 0 ? rest + spare : 0;
    return TRUE;
}

gboolean
snug_nine_slice_detect(const SnugImage *image, SnugInsets *insets)
{
    g_auto(Changes) changes = find_changes(image);
    SnugRect box = snug_image_visible_box(image, 0);
    *insets = (SnugInsets){};
    gboolean across =
        detect_axis(changes.columns, image->width, box.x, box.x + box.width, &insets->left, &insets->right);
    gboolean down =
        detect_axis(changes.rows, image->height, box.y, box.y + box.height, &insets->top, &insets->bottom);
    return across || down;
}

gboolean
snug_nine_slice_is_marked_name(const char *name)
{
    static const char suffix[] = ".9.png";
    gsize length = strlen(name);
    return length >= strlen(suffix) && g_ascii_strcasecmp(name + length - strlen(suffix), suffix) == 0;
}

/* Marks are black. Android's tools also allow a white frame, and red ticks that mean something else. */
static gboolean
is_mark(const guint8 *pixel)
{
    return pixel[3] > 0 && (pixel[0] | pixel[1] | pixel[2]) < 128;
}

static gboolean
read_marks(const guint8 *first, gsize stride, int length, int *before, int *after)
{
    int start = 0, end = length;
    while (start < end && !is_mark(first + (gsize)start * stride))
        start++;
    while (start < end && !is_mark(first + (gsize)(end - 1) * stride))
        end--;
    *before = start < end ? start : 0;
    *after = length - end;
    return start < end;
}

SnugImage *
snug_nine_slice_strip_marks(const SnugImage *marked, SnugInsets *insets, GError **error)
{
    SnugRect inside = {1, 1, marked->width - 2, marked->height - 2};
    if (inside.width > 0 && inside.height > 0 && !is_mark(marked->pixels)) {
        gboolean across =
            read_marks(snug_image_at(marked, 1, 0), 4, inside.width, &insets->left, &insets->right);
        gboolean down = read_marks(snug_image_at(marked, 0, 1), 4 * (gsize)marked->width, inside.height,
                                   &insets->top, &insets->bottom);
        if (across || down)
            return snug_image_crop(marked, inside);
    }
    snug_fail(error, SNUG_ERROR_INVALID,
              _("a .9.png file needs a clear frame of one pixel, with black marks along its top and left"));
    return NULL;
}

SnugImage *
snug_nine_slice_add_marks(const SnugImage *image, SnugInsets insets)
{
    SnugImage *marked = snug_image_crop(image, snug_rect_grow(snug_image_bounds(image), 1));
    Axis across = make_axis(image->width, insets.left, insets.right);
    Axis down = make_axis(image->height, insets.top, insets.bottom);
    for (int x = across.before; x < across.length - across.after; x++)
        snug_image_row(marked, 0)[x + 1] = SNUG_ALPHA_BITS;
    for (int y = down.before; y < down.length - down.after; y++)
        snug_image_row(marked, y + 1)[0] = SNUG_ALPHA_BITS;
    return marked;
}

static int
shrunk_length(const guint8 *changes, Axis axis)
{
    int last = MIN(axis.length - axis.after, axis.length - 1);
    for (int line = axis.before; line <= last; line++)
        if (changes[line])
            return axis.length;
    return MIN(axis.length, axis.before + SHRUNK_MIDDLE + axis.after);
}

SnugSize
snug_nine_slice_shrunk_size(const SnugImage *image, SnugInsets insets)
{
    g_auto(Changes) changes = find_changes(image);
    return (SnugSize){shrunk_length(changes.columns, make_axis(image->width, insets.left, insets.right)),
                      shrunk_length(changes.rows, make_axis(image->height, insets.top, insets.bottom))};
}

SnugImage *
snug_nine_slice_shrink(const SnugImage *image, SnugInsets insets)
{
    SnugSize size = snug_nine_slice_shrunk_size(image, insets);
    if (size.width == image->width && size.height == image->height)
        return NULL;
    return snug_nine_slice_stretch(image, insets, size, SNUG_FILTER_NEAREST);
}

/* The two source lines that a stretched line mixes, and the second one's share out of 256. */
typedef struct {
    int first, second;
    guint share;
} Sample;

/* Where in the source the centre of a stretched line falls. */
static double
source_position(Axis axis, int line, int length)
{
    double centre = line + 0.5;
    int borders = axis.before + axis.after;
    double border_scale = borders > length ? (double)length / borders : 1;
    if (centre < axis.before * border_scale)
        return centre / border_scale;
    if (borders >= length || centre > length - axis.after)
        return axis.length - (length - centre) / border_scale;
    return axis.before + (centre - axis.before) * (axis.length - borders) / (length - borders);
}

static Sample
sample_at(Axis axis, int line, int length, SnugFilter filter)
{
    gboolean smooth = filter == SNUG_FILTER_SMOOTH;
    double position = source_position(axis, line, length) - (smooth ? 0.5 : 0);
    position = CLAMP(position, 0, axis.length - 1);
    int first = (int)position;
    return (Sample){first, MIN(first + 1, axis.length - 1), smooth ? (guint)((position - first) * 256) : 0};
}

static void
mix(guint8 *pixel, const SnugImage *image, Sample column, Sample row)
{
    guint64 sums[3] = {}, total = 0;
    for (int corner = 0; corner < 4; corner++) {
        gboolean right = corner & 1, below = corner & 2;
        const guint8 *from =
            snug_image_at(image, right ? column.second : column.first, below ? row.second : row.first);
        guint64 weight = (guint64)from[3] * (right ? column.share : 256 - column.share) *
                         (below ? row.share : 256 - row.share);
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += weight * from[channel];
        total += weight;
    }
    for (int channel = 0; channel < 3 && total > 0; channel++)
        pixel[channel] = (guint8)((sums[channel] + total / 2) / total);
    pixel[3] = (guint8)((total + 0x8000) >> 16);
}

SnugImage *
snug_nine_slice_stretch(const SnugImage *image, SnugInsets insets, SnugSize size, SnugFilter filter)
{
    Axis across = make_axis(image->width, insets.left, insets.right);
    Axis down = make_axis(image->height, insets.top, insets.bottom);
    g_autofree Sample *columns = g_new(Sample, size.width);
    for (int x = 0; x < size.width; x++)
        columns[x] = sample_at(across, x, size.width, filter);

    SnugImage *stretched = snug_image_new(size.width, size.height);
    for (int y = 0; y < size.height; y++) {
        Sample row = sample_at(down, y, size.height, filter);
        for (int x = 0; x < size.width; x++)
            if (row.share == 0 && columns[x].share == 0)
                snug_image_row(stretched, y)[x] = snug_image_row(image, row.first)[columns[x].first];
            else
                mix(snug_image_at(stretched, x, y), image, columns[x], row);
    }
    return stretched;
}

SnugSize
snug_settle_borders(const SnugImage *image, SnugInsets *borders, int limit)
{
    const SnugInsets given = *borders;
    SnugSize best = {image->width, image->height};
    for (int more = 0; more <= limit; more++) {
        SnugInsets wider = {given.left + more, given.top + more, given.right + more, given.bottom + more};
        SnugSize size = snug_nine_slice_shrunk_size(image, wider);
        if (size.width < best.width) {
            best.width = size.width;
            borders->left = wider.left;
            borders->right = wider.right;
        }
        if (size.height < best.height) {
            best.height = size.height;
            borders->top = wider.top;
            borders->bottom = wider.bottom;
        }
    }
    return best;
}
