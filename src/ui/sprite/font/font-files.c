#include "ui/sprite/font/font-files.h"

#include "import/art-writer.h"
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

void
snug_font_files_save(gpointer files, GCancellable *cancellable)
{
    SnugFontFiles *self = files;
    g_autoptr(GArray) glyphs = snug_lettering_draw(&self->lettering, G_MAXUINT, self->missing, cancellable);
    if (glyphs->len == 0) {
        snug_fail(&self->error, SNUG_ERROR_REFUSED, _("No installed font has any of these characters."));
        return;
    }
    g_autoptr(SnugArtWriter) writer = snug_art_writer_new(self->folder, self->may_replace);
    for (guint i = 0; i < glyphs->len; i++) {
        const SnugGlyph *glyph = &g_array_index(glyphs, SnugGlyph, i);
        g_autofree char *name = snug_glyph_file_name(glyph->character);
        g_autoptr(GBytes) content = encode(glyph->image, cancellable, &self->error);
        if (!content)
            return;
        snug_art_writer_add_sprite(writer, name, content);
    }
    snug_art_writer_commit(writer, cancellable, &self->error);
    self->in_the_way = snug_art_writer_count_in_the_way(writer);
    if (self->in_the_way > 0)
        g_clear_error(&self->error);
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
