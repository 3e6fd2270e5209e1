/* giflib gives each frame's indices; putting them together as a browser does is up to its caller. */
#include "image/decoders.h"

#include <gif_lib.h>

typedef struct {
    SnugReader *reader;
    GifFileType *gif;
    GraphicsControlBlock control; /* of the next frame */
    SnugImage *canvas;            /* made when the first frame comes */
} Decoder;

static const GraphicsControlBlock plain_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int
on_read(GifFileType *gif, GifByteType *to, int count)
{
    return (int)snug_reader_read(gif->UserData, to, (gsize)count);
}

static gboolean
read_extension(Decoder *decoder)
{
    int code;
    GifByteType *block;
    if (!DGifGetExtension(decoder->gif, &code, &block))
        return FALSE;
    if (code == GRAPHICS_EXT_FUNC_CODE && block)
        DGifExtensionToGCB(block[0], block + 1, &decoder->control);
    while (block)
        if (!DGifGetExtensionNext(decoder->gif, &block))
            return FALSE;
    return TRUE;
}

static gboolean
skip_frame(GifFileType *gif)
{
    int code_size;
    GifByteType *block;
    if (!DGifGetCode(gif, &code_size, &block))
        return FALSE;
    while (block)
        if (!DGifGetCodeNext(gif, &block))
            return FALSE;
    return TRUE;
}

/* Which row comes at `position` in an interlaced frame. */
static int
interlaced_row(int position, int height)
{
    int first = 0, step = 8;
    for (int next = 4; next > 0; next /= 2) {
        int count = (height - first + step - 1) / step;
        if (position < count)
            break;
        position -= count;
        first = next;
        step = 2 * next;
    }
    return first + position * step;
}

static gboolean
draw_frame(Decoder *decoder, SnugRect visible)
{
    const GifImageDesc *frame = &decoder->gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : decoder->gif->SColorMap;
    if (!palette || frame->Width == 0 || frame->Height == 0)
        return FALSE;
    g_autofree GifPixelType *indices = g_malloc((gsize)frame->Width);

    for (int row = 0; row < frame->Height; row++) {
        if (!DGifGetLine(decoder->gif, indices, frame->Width))
            return FALSE;
        int y = frame->Interlace ? interlaced_row(row, frame->Height) : row;
        for (int x = 0; x < visible.width && y < visible.height; x++) {
            if (indices[x] == decoder->control.TransparentColor)
                continue;
            GifColorType colour =
                indices[x] < palette->ColorCount ? palette->Colors[indices[x]] : (GifColorType){};
            const guint8 pixel[] = {colour.Red, colour.Green, colour.Blue, 255};
            memcpy(snug_image_at(decoder->canvas, visible.x + x, visible.y + y), pixel, sizeof pixel);
        }
    }
    return TRUE;
}

static gboolean
fail(const Decoder *decoder, GError **error)
{
    snug_reader_fail(decoder->reader, error);
    return FALSE;
}

/* Draws a frame, records it, and leaves the canvas as the next frame expects it. */
static gboolean
play_frame(Decoder *decoder, SnugRect box, GError **error)
{
    g_autoptr(SnugImage) left_behind = NULL;
    int disposal = decoder->control.DisposalMode;
    if (box.width > 0 && (disposal == DISPOSE_BACKGROUND || disposal == DISPOSE_PREVIOUS)) {
        left_behind = snug_image_try_new(box.width, box.height, error);
        if (!left_behind)
            return FALSE;
        if (disposal == DISPOSE_PREVIOUS)
            snug_image_blit(left_behind, 0, 0, decoder->canvas, box, SNUG_TURN_NONE);
    }
    if (!draw_frame(decoder, box))
        return fail(decoder, error);
    if (!snug_reader_add_frame(decoder->reader, decoder->canvas, 10 * decoder->control.DelayTime, error))
        return FALSE;
    if (left_behind)
        snug_image_blit(decoder->canvas, box.x, box.y, left_behind, snug_image_bounds(left_behind),
                        SNUG_TURN_NONE);
    return TRUE;
}

static gboolean
read_frame(Decoder *decoder, GError **error)
{
    GifFileType *gif = decoder->gif;
    if (!DGifGetImageDesc(gif))
        return fail(decoder, error);
    SnugRect box = {gif->Image.Left, gif->Image.Top, gif->Image.Width, gif->Image.Height};
    gboolean is_first = !decoder->canvas;
    if (is_first)
        decoder->canvas = snug_reader_new_image(decoder->reader, MAX(gif->SWidth, box.x + box.width),
                                                MAX(gif->SHeight, box.y + box.height), error);
    if (!decoder->canvas)
        return FALSE;

    box = snug_image_clip(decoder->canvas, box);
    if (decoder->reader->frames)
        return play_frame(decoder, box, error);
    return (is_first ? draw_frame(decoder, box) : skip_frame(gif)) || fail(decoder, error);
}

/* Reads to the end even for a single frame, so that a file that is cut short is always noticed. */
static gboolean
read_records(Decoder *decoder, GError **error)
{
    GifRecordType type;
    while (DGifGetRecordType(decoder->gif, &type)) {
        if (type == TERMINATE_RECORD_TYPE)
            return decoder->canvas || fail(decoder, error);
        if (type == EXTENSION_RECORD_TYPE) {
            if (!read_extension(decoder))
                break;
            continue;
        }
        if (!read_frame(decoder, error))
            return FALSE;
        decoder->control = plain_control;
    }
    return fail(decoder, error);
}

SnugImage *
snug_decode_gif(SnugReader *reader, GError **error)
{
    Decoder decoder = {reader, DGifOpen(reader, on_read, NULL), plain_control, NULL};
    if (!decoder.gif)
        return snug_reader_fail(reader, error);
    gboolean whole = read_records(&decoder, error);
    DGifCloseFile(decoder.gif, NULL);
    g_autoptr(SnugImage) canvas = decoder.canvas;
    return whole ? g_steal_pointer(&canvas) : NULL;
}
