/* The project that exports an unpacked sheet again, with the same frame names. */
#include "import/readers.h"

#include "atlas/glyph.h"
#include "base/names.h"
#include "project/path-pattern.h"
#include "project/rules.h"

typedef struct {
    SnugConversion *conversion;
    const SnugSheet *sheet;
    const SnugSprite *sprites;
    const SnugTarget *target;
    GPtrArray *keys; /* one for each frame */
} Rebuild;

static gboolean
is_spelled_as(const SnugTarget *target, const char *name, const char *wanted)
{
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    g_autofree char *spelled = target->spell(normal);
    return g_str_equal(spelled, wanted);
}

static gboolean
file_gives_name(const Rebuild *rebuild, guint index, gboolean has_extension)
{
    const SnugSprite *sprite = &rebuild->sprites[index];
    g_autofree char *name = has_extension ? g_strdup(sprite->file) : snug_name_strip_extension(sprite->file);
    return is_spelled_as(rebuild->target, name, snug_sheet_frame(rebuild->sheet, index)->name);
}

static void
name_frame(const Rebuild *rebuild, guint index)
{
    const char *wanted = snug_sheet_frame(rebuild->sheet, index)->name;
    g_autofree char *name = g_strdup(wanted);
    if (rebuild->sprites[index].has_markers)
        memcpy(name + strlen(name) - strlen(".9.png"), ".png", sizeof ".png");
    /* Some targets drop an extension, so they are given one to drop. */
    g_autofree char *longer = g_strconcat(wanted, ".png", NULL);
    gboolean needs_extension = is_spelled_as(rebuild->target, longer, wanted);
    snug_conversion_set_at(rebuild->conversion, (SnugWhere){0, rebuild->keys->pdata[index]}, "frame-name",
                           needs_extension ? longer : name);
    if (!needs_extension && !is_spelled_as(rebuild->target, wanted, wanted))
        snug_conversion_note(rebuild->conversion, _("The name “%s” cannot be kept exactly for this target."),
                             wanted);
}

/* The rule that suits most frames goes to the project, and the others are named one by one. */
static void
keep_names(const Rebuild *rebuild)
{
    int votes = 0;
    for (guint i = 0; i < rebuild->keys->len; i++)
        votes += file_gives_name(rebuild, i, TRUE) - file_gives_name(rebuild, i, FALSE);
    snug_conversion_set_toggle(rebuild->conversion, "name-extension", votes >= 0);
    for (guint i = 0; i < rebuild->keys->len; i++)
        if (!file_gives_name(rebuild, i, votes >= 0))
            name_frame(rebuild, i);
}

/* A project measures the pivot of a `.9.png` on the picture inside its markers. */
static void
set_pivot(const Rebuild *rebuild, SnugWhere where, guint index)
{
    const SnugSheetFrame *frame = snug_sheet_frame(rebuild->sheet, index);
    double share[] = {frame->pivot.x, frame->pivot.y};
    int sides[] = {frame->source.width, frame->source.height};
    for (gsize i = 0; rebuild->sprites[index].has_markers && i < G_N_ELEMENTS(share); i++)
        share[i] = (share[i] * sides[i] - 1) / (sides[i] - 2);
    snug_conversion_set_numbers(rebuild->conversion, where, "pivot", share, G_N_ELEMENTS(share));
}

static gboolean
has_one_pivot(const SnugSheet *sheet)
{
    SnugPoint first = snug_sheet_frame(sheet, 0)->pivot;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        if (!frame->has_pivot || frame->pivot.x != first.x || frame->pivot.y != first.y)
            return FALSE;
    }
    return TRUE;
}

static void
keep_edits(const Rebuild *rebuild, guint index)
{
    const SnugSheetFrame *frame = snug_sheet_frame(rebuild->sheet, index);
    SnugWhere where = {0, rebuild->keys->pdata[index]};
    if (frame->has_pivot)
        set_pivot(rebuild, where, index);
    if (frame->has_nine_slice)
        snug_conversion_set_nine_slice(rebuild->conversion, where, frame->nine_slice);
    if (frame->glyph && frame->glyph != snug_glyph_for_name(rebuild->sprites[index].file)) {
        char character[8] = {};
        g_unichar_to_utf8(frame->glyph, character);
        snug_conversion_set_at(rebuild->conversion, where, "glyph", character);
    }
}

static void
keep_clips(const Rebuild *rebuild)
{
    if (rebuild->target->flags & SNUG_TARGET_STORES_CLIPS)
        snug_conversion_set_toggle(rebuild->conversion, "clips", FALSE);
    for (guint i = 0; i < rebuild->sheet->clips->len; i++) {
        const SnugSheetClip *clip = snug_sheet_clip(rebuild->sheet, i);
        g_autoptr(SnugClipSpec) spec = snug_clip_spec_new(clip->name, NULL, clip->rate, clip->playback);
        for (guint j = 0; j < clip->steps->len; j++) {
            const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, j);
            snug_clip_spec_add_step(spec, rebuild->keys->pdata[step->frame], step->hold, step->label,
                                    step->event);
        }
        snug_project_put_clip(rebuild->conversion->project, 0, NULL, spec);
    }
}

/* The sprites stay at the sheet's scale, which export adds to the files' names again. */
static void
keep_name_and_scale(SnugConversion *conversion, const SnugSheet *sheet)
{
    g_autofree char *suffix =
        snug_path_pattern_expand("{-page}{@scale}", &(SnugPathParts){.scale = sheet->scale});
    gboolean has_suffix = g_str_has_suffix(sheet->stem, suffix);
    g_autofree char *name = g_strndup(sheet->stem, strlen(sheet->stem) - (has_suffix ? strlen(suffix) : 0));
    snug_conversion_set_name(conversion, 0, name);
    snug_conversion_set_number(conversion, "source-scale", sheet->scale / 100.0);
    snug_conversion_set_number(conversion, "scale", sheet->scale / 100.0);
    if (!has_suffix)
        snug_conversion_note(conversion, _("The names of the exported files will end with their scale, %s."),
                             suffix);
}

static void
keep_texture(SnugConversion *conversion, const SnugSheetTexture *texture)
{
    if (texture->texture.format) {
        g_autofree char *choice = snug_texture_choice_to_text(texture->texture);
        snug_conversion_set_texture(conversion, choice, choice);
        return;
    }
    g_autofree char *extension = g_ascii_strdown(snug_name_extension(texture->file), -1);
    for (guint i = 0; i < snug_texture_format_count(); i++)
        if (g_strcmp0(snug_texture_format_at(i)->extension, extension) == 0) {
            snug_conversion_set_texture(conversion, snug_texture_format_at(i)->id, texture->file);
            return;
        }
    snug_conversion_set_texture(conversion, NULL, texture->file);
}

static void
keep_pages(SnugConversion *conversion, const SnugUnpacked *unpacked)
{
    const SnugSheet *sheet = unpacked->sheet;
    int usual = snug_settings_max_size(snug_settings_defaults(), sheet->scale).width, side = usual;
    for (guint i = 0; i < sheet->pages->len; i++) {
        SnugSize found = unpacked->page_sizes[i];
        while (side < MAX(found.width, found.height))
            side *= 2;
        if (unpacked->pages[i].was_premultiplied)
            snug_conversion_set(conversion, "alpha", "premultiply");
    }
    if (side > usual)
        snug_conversion_set_max_size(conversion, side, side);
    snug_conversion_set(conversion, "sampling", snug_setting_find("sampling")->choices[sheet->sampling].id);
    snug_conversion_set(conversion, "wrap", snug_setting_find("wrap")->choices[sheet->wrap].id);
    snug_conversion_set_toggle(conversion, "mipmaps", sheet->mipmaps);
    keep_texture(conversion, &g_array_index(snug_sheet_page(sheet, 0)->textures, SnugSheetTexture, 0));
}

/* A game that has never been given a turned or a trimmed frame may not know what to do with one. */
static void
keep_packing(SnugConversion *conversion, const SnugSheet *sheet)
{
    gboolean turns = FALSE, trims = FALSE, has_polygons = FALSE;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        turns |= frame->turn != SNUG_TURN_NONE;
        trims |= snug_sheet_frame_is_trimmed(frame);
        has_polygons |= frame->triangles != NULL;
    }
    snug_conversion_set_toggle(conversion, "rotate", turns);
    snug_conversion_set_toggle(conversion, "trim", trims);
    if (has_polygons)
        snug_conversion_note(conversion, "%s",
                             _("Sprites that were packed as polygons will be packed as rectangles."));
}

static void
note_emitters(SnugConversion *conversion, const SnugSheet *sheet)
{
    for (guint i = 0; i < sheet->emitters->len; i++)
        snug_conversion_note(conversion, _("Of the particle effect “%s”, only the image was carried over."),
                             g_array_index(sheet->emitters, SnugSheetEmitter, i).name);
}

void
snug_read_unpacked(SnugConversion *conversion, const SnugUnpacked *unpacked, const char *folder)
{
    const SnugSheet *sheet = unpacked->sheet;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sheet->frames->len; i++) {
        g_autofree char *path = g_build_filename(folder, unpacked->sprites[i].file, NULL);
        g_ptr_array_add(keys, snug_key_for_path(path));
    }
    Rebuild rebuild = {conversion, sheet, unpacked->sprites, snug_target_find(sheet->target), keys};
    snug_project_add_source(conversion->project, 0, folder);
    snug_conversion_set_output(conversion, ".");
    snug_conversion_set(conversion, "target", sheet->target);
    keep_name_and_scale(conversion, sheet);
    keep_pages(conversion, unpacked);
    if (!(rebuild.target->flags & SNUG_TARGET_IS_FONT))
        keep_names(&rebuild);
    if (has_one_pivot(sheet))
        set_pivot(&rebuild, SNUG_WHOLE_PROJECT, 0);
    for (guint i = 0; i < sheet->frames->len; i++)
        keep_edits(&rebuild, i);
    keep_clips(&rebuild);
    keep_packing(conversion, sheet);
    note_emitters(conversion, sheet);
}
