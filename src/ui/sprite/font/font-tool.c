/* A line of text in the current atlas's packed glyphs; or, if that is no font, the ways to make one. */
#include "ui/sprite/cutouts.h"
#include "ui/sprite/font/font-atlas.h"
#include "ui/sprite/font/font-dialog.h"
#include "ui/sprite/tool.h"

enum { LINE_IN_HEIGHTS = 9, SAMPLE_GLYPHS = 40, MAX_SAMPLE = 200 };

typedef struct {
    char *key; /* of its frame; NULL if the font lacks it */
    SnugRect box;
} Letter;

#define SNUG_TYPE_FONT_TOOL (snug_font_tool_get_type())
G_DECLARE_FINAL_TYPE(SnugFontTool, snug_font_tool, SNUG, FONT_TOOL, SnugPanel)

struct _SnugFontTool {
    SnugPanel parent_instance;
    SnugToolParts parts;
    GtkWidget *sample, *character;
    SnugCutter cutter;
    GArray *letters;
    SnugSize size;
};

G_DEFINE_FINAL_TYPE(SnugFontTool, snug_font_tool, SNUG_TYPE_PANEL)

static void
draw(SnugFontTool *self, cairo_t *cr)
{
    SnugViewport *easel = self->parts.easel;
    snug_viewport_paint_background(easel, cr, snug_rect_grow(snug_easel_area(easel, self->size), 8));
    for (guint i = 0; i < self->letters->len; i++) {
        const Letter *letter = &g_array_index(self->letters, Letter, i);
        SnugRect area = snug_viewport_to_widget(easel, letter->box);
        const SnugCutout *cutout = letter->key ? snug_cutter_find(&self->cutter, letter->key) : NULL;
        if (cutout)
            snug_cutout_paint(cutout, cr, (SnugPoint){area.x, area.y}, snug_viewport_get_zoom(easel));
        if (!letter->key || snug_session_is_selected(snug_panel_get_session(self), letter->key)) {
            snug_trace_box(cr, area);
            snug_stroke_mark(cr, letter->key ? &snug_mark_colour : &snug_warning_colour, 1);
        }
    }
}

/* Character to frame index. `height` gets that of a line. */
static GHashTable *
index_glyphs(const SnugAtlas *atlas, int *height)
{
    GHashTable *glyphs = g_hash_table_new(NULL, NULL);
    *height = 2;
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        g_hash_table_insert(glyphs, GUINT_TO_POINTER(frame->glyph), GUINT_TO_POINTER(i));
        *height = MAX(*height, frame->canvas.height);
    }
    return glyphs;
}

static gboolean
can_write(GHashTable *glyphs, const char *text)
{
    while (*text && g_hash_table_contains(glyphs, GUINT_TO_POINTER(g_utf8_get_char(text))))
        text = g_utf8_next_char(text);
    return !*text;
}

/* A sentence if the font can write it, in the user's language or in English; else its first characters. */
static char *
suggest_sample(const SnugAtlas *atlas, GHashTable *glyphs)
{
    const char *sentence = N_("The quick brown fox jumps over 13 lazy dogs.");
    if (can_write(glyphs, _(sentence)))
        return g_strdup(_(sentence));
    if (can_write(glyphs, sentence))
        return g_strdup(sentence);
    GString *sample = g_string_new(NULL);
    for (guint i = 0; i < MIN(atlas->frames->len, SAMPLE_GLYPHS); i++)
        if (snug_atlas_frame(atlas, i)->glyph)
            g_string_append_unichar(sample, snug_atlas_frame(atlas, i)->glyph);
    return g_string_free(sample, FALSE);
}

/* As the engines set it: each character advances by its canvas's width. Returns those that the font lacks. */
static GString *
set_text(SnugFontTool *self, const SnugAtlas *atlas, GArray *frames)
{
    int height = 0;
    g_autoptr(GHashTable) glyphs = index_glyphs(atlas, &height);
    g_autofree char *suggested = suggest_sample(atlas, glyphs);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->sample), suggested);
    const char *text = *snug_text_get(self->sample) ? snug_text_get(self->sample) : suggested;
    gboolean has_words = strchr(text, ' ') != NULL;
    GString *missing = g_string_new(NULL);
    SnugRect pen = {0, 0, 0, height};
    self->size = (SnugSize){1, height};
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        gpointer index = NULL;
        const SnugFrame *frame =
            g_hash_table_lookup_extended(glyphs, GUINT_TO_POINTER(character), NULL, &index)
                ? snug_atlas_frame(atlas, GPOINTER_TO_UINT(index))
                : NULL;
        if (frame)
            g_array_append_val(frames, (guint){GPOINTER_TO_UINT(index)});
        else if (!g_utf8_strchr(missing->str, -1, character))
            g_string_append_unichar(missing, character);
        pen.width = frame ? frame->canvas.width : height / 2;
        Letter letter = {frame ? g_strdup(frame->key) : NULL, pen};
        g_array_append_val(self->letters, letter);
        pen.x += pen.width;
        self->size = (SnugSize){MAX(self->size.width, pen.x), pen.y + height};
        if (pen.x > LINE_IN_HEIGHTS * height && (character == ' ' || !has_words))
            pen = (SnugRect){0, pen.y + height, 0, height};
    }
    return missing;
}

static const SnugFrame *
only_selected_frame(SnugFontTool *self)
{
    SnugSession *session = snug_panel_get_session(self);
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    return frames->len == 1
               ? snug_atlas_frame(snug_session_get_preview(session)->atlas, g_array_index(frames, guint, 0))
               : NULL;
}

static void
show_character(SnugFontTool *self)
{
    const SnugFrame *frame = only_selected_frame(self);
    char text[8] = {};
    g_unichar_to_utf8(frame ? frame->glyph : 0, text);
    snug_text_show(self->character, text);
    gtk_widget_set_sensitive(self->character, frame != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->parts.easel));
}

static void
update(SnugFontTool *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    g_array_set_size(self->letters, 0);
    if (!preview || !snug_session_shows_font(session)) {
        snug_cutter_stop(&self->cutter);
        snug_tool_show(&self->parts, (SnugSize){});
        return;
    }
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GString) missing = set_text(self, preview->atlas, frames);
    snug_cutter_start(&self->cutter, session, frames, 0);
    snug_tool_show(&self->parts, self->size);
    show_character(self);
    g_autofree char *warning =
        missing->len > 0 ? g_strdup_printf(_("The font has no image for “%s”."), missing->str) : NULL;
    snug_tool_say(&self->parts, warning,
                  _("Drawn from the packed page. Click a character to select its image."));
}

static void
clicked(SnugFontTool *self, double x, double y, int press_count)
{
    for (guint i = 0; i < self->letters->len; i++) {
        const Letter *letter = &g_array_index(self->letters, Letter, i);
        if (letter->key && snug_rect_intersect(letter->box, (SnugRect){(int)x, (int)y, 1, 1}).width > 0)
            snug_session_select(snug_panel_get_session(self), (const char *const *)&letter->key, 1);
    }
}

static void
character_typed(SnugFontTool *self)
{
    const SnugFrame *frame = only_selected_frame(self);
    if (!frame)
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_ptr_array_add(keys, frame->key);
    snug_session_set(snug_panel_get_session(self), keys, "glyph", snug_text_get(self->character), NULL, NULL);
}

static void
from_installed_font(SnugFontTool *self)
{
    snug_font_dialog_show(GTK_WIDGET(self), snug_panel_get_session(self));
}

static void
from_selection(SnugFontTool *self)
{
    snug_font_add_selection(snug_panel_get_session(self));
}

static void
offer_fonts(SnugFontTool *self)
{
    GtkWidget *ways = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                                   "halign", GTK_ALIGN_CENTER, NULL);
    snug_box_add(ways, snug_button_new(_("From an Installed Font…"),
                                       _("Draw the characters that you need as images"),
                                       G_CALLBACK(from_installed_font), self));
    snug_box_add(ways, snug_button_new(
                           _("From the Selected Images"),
                           _("Move them to a font. Name each after its character, as in 7.png or comma.png"),
                           G_CALLBACK(from_selection), self));
    g_object_set(self->parts.nothing, "icon-name", "font-x-generic-symbolic", "title",
                 _("Make a Bitmap Font"), "description",
                 _("A font is an atlas of its own, with one image for each character."), "child", ways, NULL);
}

static void
clear_letter(gpointer data)
{
    g_free(((Letter *)data)->key);
}

static void
snug_font_tool_dispose(GObject *object)
{
    snug_cutter_stop(&SNUG_FONT_TOOL(object)->cutter);
    g_clear_pointer(&SNUG_FONT_TOOL(object)->letters, g_array_unref);
    G_OBJECT_CLASS(snug_font_tool_parent_class)->dispose(object);
}

static void
snug_font_tool_class_init(SnugFontToolClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_font_tool_dispose;
}

static void
snug_font_tool_init(SnugFontTool *self)
{
    self->letters = g_array_new(FALSE, FALSE, sizeof(Letter));
    g_array_set_clear_func(self->letters, clear_letter);
    snug_tool_build(self, &self->parts, _("The sample in this font"), G_CALLBACK(draw));
    self->cutter = (SnugCutter){(void (*)(gpointer))gtk_widget_queue_draw, self->parts.easel};
    g_signal_connect_swapped(self->parts.easel, "clicked", G_CALLBACK(clicked), self);
    offer_fonts(self);

    GtkWidget *row = snug_box_add(self->parts.controls, snug_row_new());
    self->sample = snug_row_add_captioned(
        row, _("Sample"),
        g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 8, "max-length", MAX_SAMPLE, NULL));
    snug_widget_describe(self->sample, _("Sample"), _("Type a line to check the font with"));
    g_signal_connect_swapped(self->sample, "changed", G_CALLBACK(update), self);
    self->character = snug_row_add_captioned(row, _("Character"),
                                             snug_text_new(_("Character of the selected image"),
                                                           _(snug_setting_find("glyph")->help),
                                                           G_CALLBACK(character_typed), self));
    gtk_entry_set_max_length(GTK_ENTRY(self->character), 1);
    snug_box_add(row, snug_button_new(_("New Font…"), _("Make another font from one that is installed"),
                                      G_CALLBACK(from_installed_font), self));
}

GtkWidget *
snug_font_tool_new(SnugSession *session)
{
    SnugFontTool *self = snug_panel_new(SNUG_TYPE_FONT_TOOL, session);
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(update));
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(show_character));
    return GTK_WIDGET(self);
}
