/* The sheets that a game has loaded: finding things across them, and keeping each page as long as it is
 * needed. */
#include "snugrt-private.h"

#include <stdlib.h>

typedef struct {
    SnugrtGpuTexture texture;
    bool loaded;
    uint64_t holds;    /* on those of its frames that have no copy */
    uint64_t drawn_at; /* the game frame */
    uint64_t retry_at; /* after a failed load */
} Page;

typedef struct {
    uint32_t holds;
    SnugrtCopy *copy;
} Frame;

struct SnugrtAtlas {
    SnugrtLibrary *library;
    SnugrtAtlas *older;
    SnugrtSheet sheet;
    void *user;
    size_t name_length; /* without the scale */
    bool is_protected;
    uint64_t holds;
    Page *pages;
    Frame *frames;
};

struct SnugrtLibrary {
    SnugrtDevice device;
    SnugrtPolicy policy;
    SnugrtAtlas *newest;
    uint64_t now;
    size_t bytes;
};

SnugrtLibrary *
snugrt_library_new(const SnugrtDevice *device, SnugrtPolicy policy)
{
    SnugrtLibrary *library = malloc(sizeof *library);
    if (library)
        *library = (SnugrtLibrary){.device = *device, .policy = policy};
    return library;
}

void
snugrt_library_set_policy(SnugrtLibrary *library, SnugrtPolicy policy)
{
    library->policy = policy;
}

size_t
snugrt_library_bytes(const SnugrtLibrary *library)
{
    return library->bytes;
}

static void
unload(SnugrtLibrary *library, Page *page)
{
    library->device.unload(library->device.user, &page->texture);
    library->bytes -= page->texture.bytes;
    page->loaded = false;
}

static void
free_atlas(SnugrtAtlas *atlas)
{
    for (uint32_t i = 0; atlas->pages && i < atlas->sheet.page_count; i++)
        if (atlas->pages[i].loaded)
            unload(atlas->library, &atlas->pages[i]);
    for (uint32_t i = 0; atlas->frames && i < atlas->sheet.frame_count; i++)
        free(atlas->frames[i].copy);
    free(atlas->pages);
    free(atlas->frames);
    free(atlas);
}

void
snugrt_library_free(SnugrtLibrary *library)
{
    while (library && library->newest) {
        SnugrtAtlas *atlas = library->newest;
        library->newest = atlas->older;
        free_atlas(atlas);
    }
    free(library);
}

static size_t
length_without_scale(const SnugrtSheet *sheet)
{
    const char *mark = strrchr(sheet->name, '@');
    bool is_scale = mark && strcmp(mark + 1 + strspn(mark + 1, "0123456789."), "x") == 0;
    return is_scale ? (size_t)(mark - sheet->name) : strlen(sheet->name);
}

SnugrtStatus
snugrt_library_add(SnugrtLibrary *library, const void *bytes, size_t size, void *sheet_user,
                   SnugrtAtlas **atlas)
{
    SnugrtSheet sheet;
    SnugrtStatus status = snugrt_sheet_open(&sheet, bytes, size);
    if (status != SNUGRT_OK)
        return status;
    SnugrtAtlas *added = malloc(sizeof *added);
    if (!added)
        return SNUGRT_ERROR_NO_MEMORY;
    *added = (SnugrtAtlas){
        .library = library,
        .older = library->newest,
        .sheet = sheet,
        .user = sheet_user,
        .name_length = length_without_scale(&sheet),
        .pages = calloc(SNUGRT_MAX(sheet.page_count, 1), sizeof(Page)),
        .frames = calloc(SNUGRT_MAX(sheet.frame_count, 1), sizeof(Frame)),
    };
    if (!added->pages || !added->frames) {
        free_atlas(added);
        return SNUGRT_ERROR_NO_MEMORY;
    }
    library->newest = added;
    if (atlas)
        *atlas = added;
    return SNUGRT_OK;
}

bool
snugrt_library_remove(SnugrtLibrary *library, SnugrtAtlas *atlas)
{
    if (atlas->holds > 0 || atlas->is_protected)
        return false;
    SnugrtAtlas **link = &library->newest;
    while (*link != atlas)
        link = &(*link)->older;
    *link = atlas->older;
    free_atlas(atlas);
    return true;
}

const SnugrtSheet *
snugrt_atlas_sheet(const SnugrtAtlas *atlas)
{
    return &atlas->sheet;
}

/* What follows "sheet." or "sheet#", or NULL. */
static const char *
after_sheet_name(const SnugrtAtlas *atlas, const char *name)
{
    if (strncmp(name, atlas->sheet.name, atlas->name_length) != 0)
        return NULL;
    const char *rest = name + atlas->name_length;
    return *rest == '.' || *rest == '#' ? rest + 1 : NULL;
}

static SnugrtAtlas *
find(const SnugrtLibrary *library, const char *name, uint32_t (*find_in)(const SnugrtSheet *, const char *),
     uint32_t *index)
{
    *index = SNUGRT_NONE;
    for (SnugrtAtlas *atlas = library->newest; atlas; atlas = atlas->older) {
        *index = find_in(&atlas->sheet, name);
        if (*index != SNUGRT_NONE)
            return atlas;
    }
    for (SnugrtAtlas *atlas = library->newest; atlas; atlas = atlas->older) {
        const char *own = after_sheet_name(atlas, name);
        *index = own ? find_in(&atlas->sheet, own) : SNUGRT_NONE;
        if (*index != SNUGRT_NONE)
            return atlas;
    }
    return NULL;
}

bool
snugrt_library_find(const SnugrtLibrary *library, const char *name, SnugrtSprite *sprite)
{
    sprite->atlas = find(library, name, snugrt_sheet_find_frame, &sprite->frame);
    return sprite->atlas != NULL;
}

SnugrtAtlas *
snugrt_library_find_clip(const SnugrtLibrary *library, const char *name, uint32_t *clip)
{
    return find(library, name, snugrt_sheet_find_clip, clip);
}

SnugrtAtlas *
snugrt_library_find_emitter(const SnugrtLibrary *library, const char *name, uint32_t *emitter)
{
    return find(library, name, snugrt_sheet_find_emitter, emitter);
}

static bool
load_first_alternative(SnugrtAtlas *atlas, uint32_t index, SnugrtGpuTexture *loaded)
{
    const SnugrtDevice *device = &atlas->library->device;
    SnugrtPage page = snugrt_sheet_page(&atlas->sheet, index);
    for (uint32_t i = page.first_texture; i < page.first_texture + page.texture_count; i++) {
        SnugrtLoad request = {&atlas->sheet, atlas->user, index, snugrt_sheet_texture(&atlas->sheet, i)};
        *loaded = (SnugrtGpuTexture){.premultiplied = atlas->sheet.premultiplied};
        if ((!device->supports || device->supports(device->user, &request.texture)) &&
            device->load(device->user, &request, loaded))
            return true;
    }
    return false;
}

static bool
use_page(SnugrtAtlas *atlas, uint32_t index)
{
    SnugrtLibrary *library = atlas->library;
    Page *page = &atlas->pages[index];
    page->drawn_at = library->now;
    if (page->loaded || library->now < page->retry_at)
        return page->loaded;
    page->loaded = load_first_alternative(atlas, index, &page->texture);
    if (page->loaded)
        library->bytes += page->texture.bytes;
    else
        page->retry_at = library->now + SNUGRT_MAX(library->policy.idle_frames, 1);
    return page->loaded;
}

bool
snugrt_atlas_preload(SnugrtAtlas *atlas)
{
    bool all = true;
    for (uint32_t i = 0; i < atlas->sheet.page_count; i++) {
        atlas->pages[i].retry_at = 0;
        all &= use_page(atlas, i);
    }
    return all;
}

void
snugrt_atlas_protect(SnugrtAtlas *atlas, bool protect)
{
    atlas->is_protected = protect;
}

static void
set_frame(SnugrtSprite sprite, Frame changed)
{
    SnugrtAtlas *atlas = sprite.atlas;
    Frame *frame = &atlas->frames[sprite.frame];
    Page *page = &atlas->pages[snugrt_sheet_frame(&atlas->sheet, sprite.frame).page];
    page->holds = page->holds - (frame->copy ? 0 : frame->holds) + (changed.copy ? 0 : changed.holds);
    atlas->holds = atlas->holds - frame->holds + changed.holds;
    *frame = changed;
}

void
snugrt_sprite_hold(SnugrtSprite sprite)
{
    Frame frame = sprite.atlas->frames[sprite.frame];
    set_frame(sprite, (Frame){frame.holds + 1, frame.copy});
}

void
snugrt_sprite_release(SnugrtSprite sprite)
{
    /* One release too many must not undo the hold of another sprite on the same page. */
    Frame frame = sprite.atlas->frames[sprite.frame];
    if (frame.holds > 0)
        set_frame(sprite, (Frame){frame.holds - 1, frame.copy});
}

bool
snugrt_sprite_set_copy(SnugrtSprite sprite, const SnugrtCopy *copy)
{
    SnugrtCopy *own = NULL;
    if (copy) {
        own = malloc(sizeof *own);
        if (!own)
            return false;
        *own = *copy;
    }
    Frame frame = sprite.atlas->frames[sprite.frame];
    set_frame(sprite, (Frame){frame.holds, own});
    free(frame.copy);
    return true;
}

bool
snugrt_sprite_use(SnugrtSprite sprite, SnugrtFrame *frame, SnugrtGpuTexture *texture)
{
    *frame = snugrt_sheet_frame(&sprite.atlas->sheet, sprite.frame);
    const SnugrtCopy *copy = sprite.atlas->frames[sprite.frame].copy;
    if (copy) {
        frame->page_size = copy->page_size;
        frame->rect.x = copy->x;
        frame->rect.y = copy->y;
    } else if (!use_page(sprite.atlas, frame->page)) {
        return false;
    }
    *texture = copy ? copy->texture : sprite.atlas->pages[frame->page].texture;
    return true;
}

/* Releases the pages that may go and were last drawn before `limit`. Returns the least recently drawn of the
 * others that may go. */
static Page *
release_older(SnugrtLibrary *library, uint64_t limit)
{
    Page *oldest = NULL;
    for (SnugrtAtlas *atlas = library->newest; atlas; atlas = atlas->older)
        for (uint32_t i = 0; i < atlas->sheet.page_count && !atlas->is_protected; i++) {
            Page *page = &atlas->pages[i];
            if (!page->loaded || page->holds > 0 || page->drawn_at == library->now)
                continue;
            if (page->drawn_at < limit)
                unload(library, page);
            else if (!oldest || page->drawn_at < oldest->drawn_at)
                oldest = page;
        }
    return oldest;
}

void
snugrt_library_collect(SnugrtLibrary *library)
{
    SnugrtPolicy policy = library->policy;
    bool idle_go = !policy.keep_until_budget && library->now >= policy.idle_frames;
    Page *oldest = release_older(library, idle_go ? library->now - policy.idle_frames + 1 : 0);
    while (oldest && policy.budget > 0 && library->bytes > policy.budget) {
        unload(library, oldest);
        oldest = release_older(library, 0);
    }
    library->now++;
}
