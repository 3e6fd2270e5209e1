#include "ui/sprite/font/font-files.h"

#include "files/staging.h"
#include "sheet/formats.h"
#include "texture/texture.h"

static GBytes *
encode(const SnugImage *image, GCancellable *cancellable, GError **error)
{
    SnugEncodeOptions options = {.effort = SNUG_EFFORT_NORMAL};
    g_autoptr(SnugTexture) texture =
        snug_texture_encode(image, snug_texture_format_find("png"), &options, cancellable, error);
    g_autoptr(GBytes) alpha_file = NULL;
    return texture ? snug_texture_write(texture, SNUG_CONTAINER_OWN, &alpha_file) : NULL;
}

static gboolean
is_in_the_way(const char *path, GBytes *content)
{
    g_autoptr(GBytes) present = snug_read_document(path, NULL);
    return present ? !g_bytes_equal(present, content) : g_file_test(path, G_FILE_TEST_EXISTS);
}

void
snug_font_files_save(gpointer files, GCancellable *cancellable)
{
    SnugFontFiles *self = files;
    g_autoptr(GArray) glyphs = snug_lettering_draw(&self->lettering, G_MAXUINT, self->missing, cancellable);
    if (glyphs->len == 0) {
        snug_fail(&self->error, SNUG_ERROR_REFUSED, _("No installed font has any of these characters."));
        return;
    }
    g_autoptr(SnugStaging) staging = snug_staging_new(self->folder, cancellable, &self->error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) drafts = g_ptr_array_new();
    for (guint i = 0; i < glyphs->len && !self->error; i++) {
        const SnugGlyph *glyph = &g_array_index(glyphs, SnugGlyph, i);
        g_autofree char *name = snug_glyph_file_name(glyph->character);
        g_ptr_array_add(paths, g_build_filename(self->folder, name, NULL));
        g_autoptr(GBytes) content = encode(glyph->image, cancellable, &self->error);
        if (!content)
            return;
        self->in_the_way += !self->may_replace && is_in_the_way(paths->pdata[i], content);
        g_ptr_array_add(drafts,
                        (gpointer)snug_staging_write(staging, paths->pdata[i], content, FALSE, &self->error));
    }
    if (self->in_the_way > 0 || g_cancellable_is_cancelled(cancellable))
        return;
    for (guint i = 0; i < drafts->len && !self->error; i++)
        snug_draft_publish(drafts->pdata[i], paths->pdata[i], &self->error);
}

void
snug_font_files_free(gpointer files)
{
    g_autofree SnugFontFiles *self = files;
    snug_lettering_clear(&self->lettering);
    g_free(self->folder);
    g_string_free(self->missing, TRUE);
    g_clear_error(&self->error);
}
