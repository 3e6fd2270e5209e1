/* The project that exports an unpacked sheet again, with the same frame names. */
#include "import/readers.h"

#include "atlas/glyph.h"
#include "base/names.h"
#include "project/path-pattern.h"
#include "project/rules.h"

typedef struct {
    SnugDraft *draft;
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
    snug_draft_set_at(rebuild->draft, (SnugWhere){0, rebuild->keys->pdata[index]}, "frame-name",
                      needs_extension ? longer : name);
    if (!needs_extension && !is_spelled_as(rebuild->target, wanted, wanted))
        snug_draft_note(rebuild->draft, _("The name “%s” cannot be kept exactly for this target."), wanted);
}

/* The rule that suits most frames goes to the project, and the others are named one by one. */
static void
keep_names(const Rebuild *rebuild)
{
    int votes = 0;
    for (guint i = 0; i < rebuild->keys->len; i++)
        votes += file_gives_name(rebuild, i, TRUE) - file_gives_name(rebuild, i, FALSE);
    snug_draft_set_toggle(rebuild->draft, "name-extension", votes >= 0);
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
    snug_draft_set_numbers(rebuild->draft, where, "pivot", share, G_N_ELEMENTS(share));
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
        snug_draft_set_nine_slice(rebuild->draft, where, frame->nine_slice);
    if (frame->glyph && frame->glyph != snug_glyph_for_name(rebuild->sprites[index].file)) {
        char character[8] = {};
        g_unichar_to_utf8(frame->glyph, character);
        snug_draft_set_at(rebuild->draft, where, "glyph", character);
    }
}

static void
keep_clips(const Rebuild *rebuild)
{
    if (rebuild->target->flags & SNUG_TARGET_STORES_CLIPS)
        snug_draft_set_toggle(rebuild->draft, "clips", FALSE);
    for (guint i = 0; i < rebuild->sheet->clips->len; i++) {
        const SnugSheetClip *clip = snug_sheet_clip(rebuild->sheet, i);
        g_autoptr(SnugClipSpec) spec = snug_clip_spec_new(clip->name, NULL, clip->rate, clip->playback);
        for (guint j = 0; j < clip->steps->len; j++) {
            const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, j);
            snug_clip_spec_add_step(spec, rebuild->keys->pdata[step->frame], step->hold, step->label,
                                    step->event);
        }
        snug_project_put_clip(rebuild->draft->project, 0, NULL, spec);
    }
}

/* The sprites stay at the sheet's scale, which export adds to the files' names again. */
static void
keep_name_and_scale(SnugDraft *draft, const SnugSheet *sheet)
{
    g_autofree char *suffix =
        snug_path_pattern_expand("{-page}{@scale}", &(SnugPathParts){.scale = sheet->scale});
    gboolean has_suffix = g_str_has_suffix(sheet->stem, suffix);
    g_autofree char *name = g_strndup(sheet->stem, strlen(sheet->stem) - (has_suffix ? strlen(suffix) : 0));
    snug_draft_set_name(draft, 0, name);
    snug_draft_set_number(draft, "source-scale", sheet->scale / 100.0);
    snug_draft_set_number(draft, "scale", sheet->scale / 100.0);
    if (!has_suffix)
        snug_draft_note(draft, _("The names of the exported files will end with their scale, %s."), suffix);
}

static void
keep_texture(SnugDraft *draft, const SnugSheetTexture *texture)
{
    if (texture->texture.format) {
        g_autofree char *choice = snug_texture_choice_to_text(texture->texture);
        snug_draft_set_texture(draft, choice, choice);
        return;
    }
    g_autofree char *extension = g_ascii_strdown(snug_name_extension(texture->file), -1);
    for (guint i = 0; i < snug_texture_format_count(); i++)
        if (g_strcmp0(snug_texture_format_at(i)->extension, extension) == 0) {
            snug_draft_set_texture(draft, snug_texture_format_at(i)->id, texture->file);
            return;
        }
    snug_draft_set_texture(draft, NULL, texture->file);
}

static void
keep_pages(SnugDraft *draft, const SnugUnpacked *unpacked)
{
    const SnugSheet *sheet = unpacked->sheet;
    int usual = snug_settings_max_size(snug_settings_defaults(), sheet->scale).width, side = usual;
    for (guint i = 0; i < sheet->pages->len; i++) {
        SnugSize found = unpacked->page_sizes[i];
        while (side < MAX(found.width, found.height))
            side *= 2;
        if (unpacked->pages[i].was_premultiplied)
            snug_draft_set(draft, "alpha", "premultiply");
    }
    if (side > usual)
        snug_draft_set_max_size(draft, side, side);
    snug_draft_set(draft, "sampling", snug_setting_find("sampling")->choices[sheet->sampling].id);
    snug_draft_set(draft, "wrap", snug_setting_find("wrap")->choices[sheet->wrap].id);
    snug_draft_set_toggle(draft, "mipmaps", sheet->mipmaps);
    keep_texture(draft, &g_array_index(snug_sheet_page(sheet, 0)->textures, SnugSheetTexture, 0));
}

/* A game that has never been given a turned or a trimmed frame may not know what to do with one. */
static void
keep_packing(SnugDraft *draft, const SnugSheet *sheet)
{
    gboolean turns = FALSE, trims = FALSE, has_polygons = FALSE;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        turns |= frame->turn != SNUG_TURN_NONE;
        trims |= snug_sheet_frame_is_trimmed(frame);
        has_polygons |= frame->triangles != NULL;
    }
    snug_draft_set_toggle(draft, "rotate", turns);
    snug_draft_set_toggle(draft, "trim", trims);
    if (has_polygons)
        snug_draft_note(draft, "%s", _("Sprites that were packed as polygons will be packed as rectangles."));
}

static void
note_emitters(SnugDraft *draft, const SnugSheet *sheet)
{
    for (guint i = 0; i < sheet->emitters->len; i++)
        snug_draft_note(draft, _("Of the particle effect “%s”, only the image was carried over."),
                        g_array_index(sheet->emitters, SnugSheetEmitter, i).name);
}

void
snug_read_unpacked(SnugDraft *draft, const SnugUnpacked *unpacked, const char *folder)
{
    const SnugSheet *sheet = unpacked->sheet;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sheet->frames->len; i++) {
        g_autofree char *path = g_build_filename(folder, unpacked->sprites[i].file, NULL);
        g_ptr_array_add(keys, snug_key_for_path(path));
    }
    Rebuild rebuild = {draft, sheet, unpacked->sprites, snug_target_find(sheet->target), keys};
    snug_project_add_source(draft->project, 0, folder);
    snug_draft_set_output(draft, ".");
    snug_draft_set(draft, "target", sheet->target);
    keep_name_and_scale(draft, sheet);
    keep_pages(draft, unpacked);
    if (!(rebuild.target->flags & SNUG_TARGET_IS_FONT))
        keep_names(&rebuild);
    if (has_one_pivot(sheet))
        set_pivot(&rebuild, SNUG_WHOLE_PROJECT, 0);
    for (guint i = 0; i < sheet->frames->len; i++)
        keep_edits(&rebuild, i);
    keep_clips(&rebuild);
    keep_packing(draft, sheet);
    note_emitters(draft, sheet);
}
