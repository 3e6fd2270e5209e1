/* For test_decode.py: `probe PERCENT FILE...` decodes the files and describes them in JSON. The pixels of
 * each image, and then of all its frames, go to FILE.rgba. Drawings are rendered at PERCENT, unless that is
 * 0. */
#include "base/json.h"
#include "image/decode.h"

#include <stdio.h>

static void
describe_frames(SnugJsonWriter *writer, GBytes *file, const SnugImage *still, GByteArray *pixels)
{
    SnugSize size;
    g_assert_true(snug_image_read_size(file, &size, NULL));
    g_assert_true(size.width == still->width && size.height == still->height);

    g_autoptr(GArray) frames = snug_image_decode_frames(file, NULL);
    snug_json_begin_array(writer, "delays");
    for (guint i = 0; frames && i < frames->len; i++) {
        const SnugTimedImage *frame = &g_array_index(frames, SnugTimedImage, i);
        snug_json_put_int(writer, NULL, frame->delay_ms);
        g_byte_array_append(pixels, frame->image->pixels, 4 * snug_image_area(frame->image));
    }
    snug_json_end(writer);
}

static void
describe(SnugJsonWriter *writer, const char *path, int percent)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = snug_read_document(path, NULL);
    g_autoptr(SnugImage) image = percent > 0 && snug_image_is_drawing(file)
                                     ? snug_image_render_drawing(file, (SnugRatio){percent, 100}, &error)
                                     : snug_image_decode(file, &error);
    if (!image) {
        snug_json_put_string(writer, "error", error->message);
        snug_json_put_boolean(writer, "limit", error->code == SNUG_ERROR_LIMIT);
        return;
    }
    g_assert_no_error(error);
    snug_json_put_int(writer, "width", image->width);
    snug_json_put_int(writer, "height", image->height);
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    g_byte_array_append(pixels, image->pixels, 4 * snug_image_area(image));
    if (percent == 0)
        describe_frames(writer, file, image, pixels);
    g_autofree char *output = g_strconcat(path, ".rgba", NULL);
    g_file_set_contents_full(output, (const char *)pixels->data, pixels->len, G_FILE_SET_CONTENTS_NONE, 0600,
                             NULL);
}

int
main(int argc, char **argv)
{
    int percent = (int)g_ascii_strtoll(argv[1], NULL, 10);
    SnugJsonWriter *writer = snug_json_writer_new(2);
    snug_json_begin_array(writer, "files");
    for (int i = 2; i < argc; i++) {
        snug_json_begin_object(writer, NULL);
        describe(writer, argv[i], percent);
        snug_json_end(writer);
    }
    g_autoptr(GBytes) report = snug_json_writer_finish(writer);
    fwrite(g_bytes_get_data(report, NULL), 1, g_bytes_get_size(report), stdout);
    return 0;
}
