#include "export/variants.h"

#include "base/names.h"
#include "project/path-pattern.h"

static SnugTextureList
choose_containers(const SnugTextureList *textures, const SnugTarget *target, gboolean mipmaps)
{
    SnugTextureList chosen = {};
    for (guint i = 0; i < textures->count; i++) {
        SnugTextureChoice texture = textures->items[i];
        const char *caveat = NULL;
        snug_target_choose_container(target, &texture, mipmaps, &caveat, NULL);
        gboolean is_repeat = FALSE;
        for (guint j = 0; j < chosen.count; j++)
            is_repeat |=
                chosen.items[j].format == texture.format && chosen.items[j].container == texture.container;
        if (!is_repeat)
            chosen.items[chosen.count++] = texture;
    }
    return chosen;
}

static gboolean
share_extension(SnugTextureChoice a, SnugTextureChoice b)
{
    return g_str_equal(snug_texture_extension(a), snug_texture_extension(b));
}

static gboolean
textures_clash(const SnugTarget *target, const SnugTextureList *textures)
{
    for (guint i = 0; i < textures->count; i++)
        for (guint j = 0; j < i; j++)
            if (!(target->flags & SNUG_TARGET_LISTS_TEXTURES) ||
                share_extension(textures->items[i], textures->items[j]))
                return TRUE;
    return FALSE;
}

static char *
data_extension(const SnugVariant *variant)
{
    return g_str_equal(variant->target->id, "template")
               ? snug_template_extension(variant->plan->settings.template_path)
               : g_strdup(variant->target->extension);
}

/* Two targets may share a page file as long as they want the same bytes in it. */
static gboolean
variants_clash(const SnugVariant *a, const SnugVariant *b)
{
    g_autofree char *a_extension = data_extension(a);
    g_autofree char *b_extension = data_extension(b);
    if (g_str_equal(a_extension, b_extension))
        return TRUE;
    gboolean stack_alike = !((a->target->flags ^ b->target->flags) & SNUG_TARGET_STACKS_ALPHA);
    for (guint i = 0; i < a->textures.count; i++)
        for (guint j = 0; j < b->textures.count; j++) {
            SnugTextureChoice p = a->textures.items[i], q = b->textures.items[j];
            gboolean same_bytes = p.format == q.format && p.container == q.container &&
                                  (stack_alike || p.format->alpha != SNUG_ALPHA_PLANE);
            gboolean same_folder = p.format == q.format || !(a->in_texture_folder || b->in_texture_folder);
            if (share_extension(p, q) && same_folder && !same_bytes)
                return TRUE;
        }
    return FALSE;
}

GArray *
snug_variants_list(const SnugPlan *plan, int scale, const SnugTextureList *textures)
{
    const SnugSettings *settings = &plan->settings;
    g_autoptr(GArray) by_target = g_array_new(FALSE, FALSE, sizeof(SnugVariant));
    for (guint i = 0; i < settings->targets.count; i++) {
        const SnugTarget *target = settings->targets.items[i];
        SnugVariant variant = {plan, scale, textures, target,
                               choose_containers(textures, target, settings->mipmaps)};
        variant.in_texture_folder =
            !strstr(settings->path_pattern, "{texture}") && textures_clash(variant.target, &variant.textures);
        for (guint j = 0; j < i && !strstr(settings->path_pattern, "{target}"); j++) {
            SnugVariant *other = &g_array_index(by_target, SnugVariant, j);
            if (variants_clash(&variant, other))
                variant.in_target_folder = other->in_target_folder = TRUE;
        }
        g_array_append_val(by_target, variant);
    }

    GArray *variants = g_array_new(FALSE, FALSE, sizeof(SnugVariant));
    for (guint i = 0; i < by_target->len; i++) {
        const SnugVariant *all = &g_array_index(by_target, SnugVariant, i);
        gboolean lists = (all->target->flags & SNUG_TARGET_LISTS_TEXTURES) != 0;
        for (guint j = 0; j < (lists ? 1 : all->textures.count); j++) {
            SnugVariant variant = *all;
            if (!lists)
                variant.textures = (SnugTextureList){1, {all->textures.items[j]}};
            g_array_append_val(variants, variant);
        }
    }
    return variants;
}

/* The format's id, with the container's if the format was asked for in several. */
static char *
texture_word(const SnugTextureList *textures, SnugTextureChoice texture)
{
    guint uses = 0;
    for (guint i = 0; i < textures->count; i++)
        uses += textures->items[i].format == texture.format;
    return uses > 1 ? g_strconcat(texture.format->id, "-", snug_container_id(texture.container), NULL)
                    : g_strdup(texture.format->id);
}

static char *
path_for(const SnugVariant *variant, const char *name, int page, guint texture, gboolean in_texture_folder,
         const char *extension)
{
    g_autofree char *word = texture_word(variant->all_textures, variant->textures.items[texture]);
    g_autofree char *stem =
        snug_path_pattern_expand(variant->plan->settings.path_pattern,
                                 &(SnugPathParts){name, variant->target->id, word, page, variant->scale});
    GString *path = g_string_new(NULL);
    if (variant->in_target_folder)
        g_string_append_printf(path, "%s/", variant->target->id);
    if (in_texture_folder)
        g_string_append_printf(path, "%s/", word);
    return g_string_free(g_string_append(g_string_append(path, stem), extension), FALSE);
}

static char *
data_stem(const SnugVariant *variant, const char *name, int page)
{
    return path_for(variant, name, page, 0, variant->in_texture_folder && variant->textures.count == 1, "");
}

static char *
bare_name(const SnugFrame *frame)
{
    return frame->settings->name_extension ? snug_name_strip_extension(frame->name) : g_strdup(frame->name);
}

char *
snug_variant_data_stem(const SnugVariant *variant, int page)
{
    return data_stem(variant, variant->plan->name, page);
}

char *
snug_variant_frame_stem(const SnugVariant *variant, const SnugFrame *frame)
{
    g_autofree char *name = bare_name(frame);
    return data_stem(variant, name, -1);
}

char *
snug_variant_texture_path(const SnugVariant *variant, guint texture, guint page)
{
    return path_for(variant, variant->plan->name, (int)page, texture, variant->in_texture_folder,
                    snug_texture_extension(variant->textures.items[texture]));
}

char *
snug_variant_alpha_path(const SnugVariant *variant, guint texture, guint page)
{
    if (variant->textures.items[texture].format->alpha != SNUG_ALPHA_PLANE ||
        (variant->target->flags & SNUG_TARGET_STACKS_ALPHA))
        return NULL;
    g_autofree char *path = snug_variant_texture_path(variant, texture, page);
    return snug_target_alpha_file(variant->target, path);
}

char *
snug_variant_loose_path(const SnugVariant *variant, const SnugFrame *frame)
{
    g_autofree char *stem = bare_name(frame);
    return path_for(variant, stem, -1, 0, FALSE, frame->has_markers ? ".9.png" : ".png");
}

char *
snug_owner_name(const SnugTarget *target, int scale)
{
    g_autofree char *percent = snug_scale_to_text(scale);
    return g_strconcat(target->id, "@", percent, NULL);
}
