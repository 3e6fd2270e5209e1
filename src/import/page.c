#include "import/page.h"

#include "base/names.h"
#include "image/decode.h"
#include "sheet/target.h"
#include "texture/texture.h"

enum { ETC_BLOCK = 4 };

GBytes *
snug_map_file(const char *path, GError **error)
{
    /* Opening a pipe or a device could wait for ever. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("%s: there is no such file"), path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static SnugImage *
read_texture(const char *path, gboolean *premultiplied, GError **error)
{
    g_autoptr(GBytes) bytes = snug_map_file(path, error);
    SnugImage *image = bytes ? snug_texture_read(bytes, premultiplied, error) : NULL;
    if (bytes && !image)
        g_prefix_error(error, "%s: ", path);
    return image;
}

/* A sheet may name its page by a web address or by its place in the game, though it lies beside it. */
static char *
find_texture(const char *file, const char *folder)
{
    g_autofree char *stated = snug_path_resolve(file, folder);
    g_autofree char *name = g_path_get_basename(stated);
    name[strcspn(name, "?")] = '\0';
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    gboolean has_moved = !g_file_test(stated, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS);
    return has_moved ? g_steal_pointer(&beside) : g_steal_pointer(&stated);
}

/* Of the alternatives that are there, one that lost nothing, or else the first. */
static const SnugSheetTexture *
choose_texture(const SnugSheetPage *page, const char *folder)
{
    const SnugSheetTexture *chosen = NULL;
    for (guint i = 0; i < page->textures->len; i++) {
        const SnugSheetTexture *texture = &g_array_index(page->textures, SnugSheetTexture, i);
        const SnugTextureFormat *format = texture->texture.format;
        g_autofree char *path = find_texture(texture->file, folder);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (format && format->lossless && format->alpha == SNUG_ALPHA_FULL)
            return texture;
        chosen = chosen ? chosen : texture;
    }
    return chosen ? chosen : &g_array_index(page->textures, SnugSheetTexture, 0);
}

static void
unstack_alpha(SnugPageFile *file)
{
    g_autoptr(SnugImage) both = file->image;
    file->image = snug_image_crop(both, (SnugRect){0, 0, both->width, both->height / 2});
    snug_image_take_alpha(file->image, snug_image_at(both, 0, file->image->height));
}

static gboolean
add_alpha_file(SnugPageFile *file, GError **error)
{
    g_autoptr(SnugImage) plane = read_texture(file->alpha_path, NULL, error);
    if (!plane)
        return FALSE;
    if (plane->width != file->image->width || plane->height != file->image->height)
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s: this alpha file is not the size of its page"),
                         file->alpha_path);
    snug_image_take_alpha(file->image, plane->pixels);
    return TRUE;
}

/* Few data files mention an alpha plane: the engines know where to look. */
static void
find_alpha(SnugPageFile *file, const SnugSheet *sheet, SnugSize stated)
{
    if (snug_image_has_known_extension(file->path) || !snug_image_is_opaque(file->image))
        return;
    g_autofree char *usual = snug_target_alpha_file(snug_target_find(sheet->target), file->path);
    if (file->image->height == 2 * snug_round_up(stated.height, ETC_BLOCK))
        unstack_alpha(file);
    else if (g_file_test(usual, G_FILE_TEST_EXISTS))
        file->alpha_path = g_steal_pointer(&usual);
}

gboolean
snug_page_file_load(SnugPageFile *file, const SnugSheet *sheet, guint index, const char *folder,
                    GError **error)
{
    const SnugSheetPage *page = snug_sheet_page(sheet, index);
    const SnugSheetTexture *texture = choose_texture(page, folder);
    file->path = find_texture(texture->file, folder);
    file->image = read_texture(file->path, &file->was_premultiplied, error);
    if (!file->image)
        return FALSE;
    if (texture->alpha_file)
        file->alpha_path = find_texture(texture->alpha_file, folder);
    else
        find_alpha(file, sheet, page->size);
    if (file->alpha_path && !add_alpha_file(file, error))
        return FALSE;
    file->was_premultiplied |= sheet->premultiplied;
    if (file->was_premultiplied)
        snug_image_unpremultiply(file->image);
    return TRUE;
}

void
snug_page_file_clear(SnugPageFile *file)
{
    g_clear_pointer(&file->image, snug_image_unref);
    g_free(file->path);
    g_free(file->alpha_path);
}
