/* Frames to quads. */
#include "snugrt-private.h"

/* A stretch of the source along one axis, and where it is drawn. */
typedef struct {
    float from, to, start, end;
} Span;

/* (x, y) is in the kept box, upright. */
static SnugrtCorner
corner(const SnugrtFrame *frame, float drawn_x, float drawn_y, float x, float y)
{
    float u = x, v = y;
    if (frame->turn == SNUGRT_TURN_CLOCKWISE) {
        u = (float)frame->rect.height - y;
        v = x;
    } else if (frame->turn == SNUGRT_TURN_ANTICLOCKWISE) {
        u = y;
        v = (float)frame->rect.width - x;
    }
    return (SnugrtCorner){drawn_x, drawn_y, ((float)frame->rect.x + u) / (float)frame->page_size.width,
                          ((float)frame->rect.y + v) / (float)frame->page_size.height};
}

static SnugrtQuad
quad_of(const SnugrtFrame *frame, Span x, Span y)
{
    return (SnugrtQuad){{
        corner(frame, x.start, y.start, x.from, y.from),
        corner(frame, x.end, y.start, x.to, y.from),
        corner(frame, x.end, y.end, x.to, y.to),
        corner(frame, x.start, y.end, x.from, y.to),
    }};
}

static float
pixel_size(const SnugrtFrame *frame)
{
    return (float)SNUGRT_SCALE_FULL / (float)frame->scale;
}

static Span
whole_span(int trim, int kept, int source, double pivot, float pixel)
{
    float start = (float)(trim - pivot * source) * pixel;
    return (Span){0, (float)kept, start, start + (float)kept * pixel};
}

SnugrtQuad
snugrt_frame_quad(const SnugrtFrame *frame)
{
    float pixel = pixel_size(frame);
    return quad_of(
        frame, whole_span(frame->trim_x, frame->rect.width, frame->source.width, frame->pivot_x, pixel),
        whole_span(frame->trim_y, frame->rect.height, frame->source.height, frame->pivot_y, pixel));
}

typedef struct {
    int trim, kept, source, before, after;
    double pivot;
} Axis;

/* The borders and the middle, cut down to the kept box, without those that come to nothing. */
static size_t
slice(Axis axis, float length, float pixel, Span spans[3])
{
    if (length <= 0)
        return 0;
    float borders = (float)(axis.before + axis.after);
    float unit = borders * pixel > length ? length / borders : pixel;
    float origin = (float)(-axis.pivot * length);
    int cuts[] = {0, axis.before, axis.source - axis.after, axis.source};
    float drawn[] = {0, (float)axis.before * unit, length - (float)axis.after * unit, length};
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        int from = SNUGRT_MAX(cuts[i], axis.trim), to = SNUGRT_MIN(cuts[i + 1], axis.trim + axis.kept);
        if (from >= to || drawn[i] >= drawn[i + 1])
            continue;
        float stretch = (drawn[i + 1] - drawn[i]) / (float)(cuts[i + 1] - cuts[i]);
        /* Each end is measured from its own cut, so that neighbours meet exactly. */
        spans[count++] = (Span){(float)(from - axis.trim), (float)(to - axis.trim),
                                origin + drawn[i] + (float)(from - cuts[i]) * stretch,
                                origin + drawn[i + 1] - (float)(cuts[i + 1] - to) * stretch};
    }
    return count;
}

size_t
snugrt_frame_nine_slice(const SnugrtFrame *frame, float width, float height, SnugrtQuad quads[9])
{
    Axis across = {frame->trim_x, frame->rect.width, frame->source.width,
                   frame->left,   frame->right,      frame->pivot_x};
    Axis down = {frame->trim_y, frame->rect.height, frame->source.height,
                 frame->top,    frame->bottom,      frame->pivot_y};
    Span columns[3], rows[3];
    size_t column_count = slice(across, width, pixel_size(frame), columns);
    size_t row_count = slice(down, height, pixel_size(frame), rows);
    for (size_t row = 0; row < row_count; row++)
        for (size_t column = 0; column < column_count; column++)
            quads[row * column_count + column] = quad_of(frame, columns[column], rows[row]);
    return row_count * column_count;
}
