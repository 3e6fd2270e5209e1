/* How far a decoded page is from its original. */
#include "texture/texture.h"

#include <math.h>

/* In units of 1/255², so that the sum is exact. */
SNUG_VECTORISED static guint64
row_error(const guint8 *original, const guint8 *decoded, int width, gboolean premultiplied)
{
    guint64 sum = 0;
    for (int x = 0; x < width; x++, original += 4, decoded += 4) {
        int original_cover = premultiplied ? 255 : original[3];
        int decoded_cover = premultiplied ? 255 : decoded[3];
        for (int c = 0; c < 3; c++) {
            guint32 difference = (guint32)abs(original[c] * original_cover - decoded[c] * decoded_cover);
            sum += (guint64)difference * difference;
        }
        guint32 difference = 255 * (guint32)abs(original[3] - decoded[3]);
        sum += (guint64)difference * difference;
    }
    return sum;
}

double
snug_texture_squared_error(const SnugImage *original, const SnugImage *decoded, SnugRect box,
                           gboolean premultiplied)
{
    guint64 sum = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        sum += row_error(snug_image_at(original, box.x, y), snug_image_at(decoded, box.x, y), box.width,
                         premultiplied);
    return (double)sum / (255 * 255);
}

double
snug_texture_psnr(double squared_error, guint64 pixel_count)
{
    return squared_error > 0 ? 10 * log10(255.0 * 255 * 4 * (double)pixel_count / squared_error) : INFINITY;
}
