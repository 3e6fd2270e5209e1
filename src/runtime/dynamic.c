/* A dynamic atlas: a table of keys over each page's free space. */
#include "snugrt-private.h"

#include <stdlib.h>

typedef struct Image {
    struct Image *next; /* in its bucket */
    uint32_t hash, page;
    SnugrtRect taken;
    SnugrtSize size;
    char key[];
} Image;

/* Each image takes its padding to the right and below, so the spaces are that much larger than the pages. */
struct SnugrtDynamic {
    SnugrtSize page_size;
    int padding;
    uint32_t page_count, max_pages;
    SnugrtSpace **pages;
    size_t page_capacity;
    Image **buckets; /* a power of two of them */
    size_t bucket_count, image_count;
};

SnugrtDynamic *
snugrt_dynamic_new(SnugrtSize page_size, int padding, uint32_t max_pages)
{
    if (padding < 0 || SNUGRT_MAX(page_size.width, page_size.height) > SNUGRT_MAX_SPACE - padding)
        return NULL;
    SnugrtDynamic *atlas = malloc(sizeof *atlas);
    Image **buckets = calloc(1, sizeof(Image *));
    if (!atlas || !buckets) {
        free(atlas);
        free(buckets);
        return NULL;
    }
    *atlas = (SnugrtDynamic){.page_size = page_size,
                             .padding = padding,
                             .max_pages = max_pages,
                             .buckets = buckets,
                             .bucket_count = 1};
    return atlas;
}

void
snugrt_dynamic_free(SnugrtDynamic *atlas)
{
    if (!atlas)
        return;
    for (size_t i = 0; i < atlas->bucket_count; i++)
        for (Image *image = atlas->buckets[i], *next = NULL; image; image = next) {
            next = image->next;
            free(image);
        }
    for (uint32_t i = 0; i < atlas->page_count; i++)
        snugrt_space_free(atlas->pages[i]);
    free(atlas->buckets);
    free(atlas->pages);
    free(atlas);
}

/* The pointer to the image with that key, or the NULL that ends its bucket. */
static Image **
link_to(const SnugrtDynamic *atlas, const char *key, uint32_t hash)
{
    Image **link = &atlas->buckets[hash & (atlas->bucket_count - 1)];
    while (*link && ((*link)->hash != hash || strcmp((*link)->key, key) != 0))
        link = &(*link)->next;
    return link;
}

static void
insert(Image **buckets, size_t bucket_count, Image *image)
{
    image->next = buckets[image->hash & (bucket_count - 1)];
    buckets[image->hash & (bucket_count - 1)] = image;
}

/* If memory is short, the old buckets still serve. */
static void
double_buckets(SnugrtDynamic *atlas)
{
    Image **buckets = calloc(2 * atlas->bucket_count, sizeof(Image *));
    if (!buckets)
        return;
    for (size_t i = 0; i < atlas->bucket_count; i++)
        while (atlas->buckets[i]) {
            Image *image = atlas->buckets[i];
            atlas->buckets[i] = image->next;
            insert(buckets, 2 * atlas->bucket_count, image);
        }
    free(atlas->buckets);
    atlas->buckets = buckets;
    atlas->bucket_count *= 2;
}

static bool
remove_at(SnugrtDynamic *atlas, Image **link)
{
    Image *image = *link;
    if (!image)
        return false;
    *link = image->next;
    snugrt_space_release(atlas->pages[image->page], image->taken);
    free(image);
    atlas->image_count--;
    return true;
}

static SnugrtSize
padded(const SnugrtDynamic *atlas, SnugrtSize size)
{
    return (SnugrtSize){size.width + atlas->padding, size.height + atlas->padding};
}

static bool
open_page(SnugrtDynamic *atlas)
{
    SnugrtSpace **pages =
        snugrt_grow(atlas->pages, &atlas->page_capacity, atlas->page_count + 1, sizeof *pages);
    if (!pages)
        return false;
    atlas->pages = pages;
    pages[atlas->page_count] = snugrt_space_new(padded(atlas, atlas->page_size));
    if (!pages[atlas->page_count])
        return false;
    atlas->page_count++;
    return true;
}

static SnugrtStatus
find_room(SnugrtDynamic *atlas, Image *image)
{
    /* Slivers that nothing would fit go with the image, which halves the gaps that every search must pass. */
    SnugrtSize size = padded(atlas, image->size);
    SnugrtSize slack = {SNUGRT_MIN(size.width / 2, 22), SNUGRT_MIN(size.height / 4, 3)};
    for (image->page = 0; image->page < atlas->max_pages; image->page++) {
        if (image->page == atlas->page_count && !open_page(atlas))
            return SNUGRT_ERROR_NO_MEMORY;
        if (snugrt_space_allocate_quickly(atlas->pages[image->page], size, slack, &image->taken) == SNUGRT_OK)
            return SNUGRT_OK;
    }
    return SNUGRT_ERROR_NO_ROOM;
}

static SnugrtPlace
place_of(const SnugrtDynamic *atlas, const Image *image)
{
    SnugrtRect rect = {image->taken.x, image->taken.y, image->size.width, image->size.height};
    int left = SNUGRT_MAX(rect.x - atlas->padding, 0), top = SNUGRT_MAX(rect.y - atlas->padding, 0);
    int right = SNUGRT_MIN(rect.x + rect.width + atlas->padding, atlas->page_size.width);
    int bottom = SNUGRT_MIN(rect.y + rect.height + atlas->padding, atlas->page_size.height);
    return (SnugrtPlace){image->page, rect, {left, top, right - left, bottom - top}};
}

SnugrtStatus
snugrt_dynamic_add(SnugrtDynamic *atlas, const char *key, SnugrtSize size, SnugrtPlace *place)
{
    size_t length = strlen(key);
    uint32_t hash = snugrt_hash(key, length);
    remove_at(atlas, link_to(atlas, key, hash));
    if (size.width <= 0 || size.height <= 0 || size.width > atlas->page_size.width ||
        size.height > atlas->page_size.height)
        return SNUGRT_ERROR_NO_ROOM;

    Image *image = malloc(sizeof *image + length + 1);
    if (!image)
        return SNUGRT_ERROR_NO_MEMORY;
    *image = (Image){.hash = hash, .size = size};
    memcpy(image->key, key, length + 1);
    SnugrtStatus status = find_room(atlas, image);
    if (status != SNUGRT_OK) {
        free(image);
        return status;
    }
    if (++atlas->image_count > atlas->bucket_count / 2)
        double_buckets(atlas);
    insert(atlas->buckets, atlas->bucket_count, image);
    *place = place_of(atlas, image);
    return SNUGRT_OK;
}

bool
snugrt_dynamic_find(const SnugrtDynamic *atlas, const char *key, SnugrtPlace *place)
{
    const Image *image = *link_to(atlas, key, snugrt_hash(key, strlen(key)));
    if (image)
        *place = place_of(atlas, image);
    return image != NULL;
}

bool
snugrt_dynamic_remove(SnugrtDynamic *atlas, const char *key)
{
    return remove_at(atlas, link_to(atlas, key, snugrt_hash(key, strlen(key))));
}

SnugrtFrame
snugrt_dynamic_frame(const SnugrtDynamic *atlas, const SnugrtPlace *place)
{
    return (SnugrtFrame){
        .name = "",
        .page = place->page,
        .page_size = atlas->page_size,
        .scale = SNUGRT_SCALE_FULL,
        .rect = place->rect,
        .source = {place->rect.width, place->rect.height},
    };
}
