/* Seeded pages and shorthands for the texture tests. */
#pragma once

#include "texture/texture.h"

/* Shaded discs with outlines and soft edges, on a clear ground whose colour is bled. */
SnugImage *test_page(int width, int height, guint32 seed);

void test_fill(SnugImage *image, SnugRect box, guint32 rgba);
SnugTexture *test_encode(const SnugImage *page, const char *id, SnugEncodeOptions options);
SnugImage *test_round_trip(const SnugImage *page, const char *id, SnugEncodeOptions options);

/* In the format's default container. */
GBytes *test_file(const SnugImage *page, const char *id, SnugEncodeOptions options);

double test_psnr(const SnugImage *original, const SnugImage *decoded);
void test_assert_same(const SnugImage *one, const SnugImage *other);
