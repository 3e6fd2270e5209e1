/* Which container holds which format, and how users spell a pair of them. */
#include "texture/format.h"

static const struct {
    const char *id, *extension;
} containers[SNUG_CONTAINER_COUNT] = {
    [SNUG_CONTAINER_USUAL] = {"", ""},
    [SNUG_CONTAINER_OWN] = {"", ""},
    [SNUG_CONTAINER_ASTC] = {"astc", ".astc"},
    [SNUG_CONTAINER_PKM] = {"pkm", ".pkm"},
    [SNUG_CONTAINER_PVR] = {"pvr", ".pvr"},
    [SNUG_CONTAINER_PVR2] = {"pvr2", ".pvr"},
    [SNUG_CONTAINER_PVR_CCZ] = {"pvr.ccz", ".pvr.ccz"},
    [SNUG_CONTAINER_KTX] = {"ktx", ".ktx"},
    [SNUG_CONTAINER_DDS] = {"dds", ".dds"},
};

const char *
snug_container_id(SnugContainer container)
{
    return containers[container].id;
}

gboolean
snug_container_holds(SnugContainer container, const SnugTextureFormat *format)
{
    switch (container) {
    case SNUG_CONTAINER_OWN:
        return format->extension != NULL;
    case SNUG_CONTAINER_ASTC:
        return format->family == SNUG_FAMILY_ASTC;
    case SNUG_CONTAINER_PKM:
        return format->numbers.pkm != 0;
    case SNUG_CONTAINER_PVR:
    case SNUG_CONTAINER_PVR_CCZ:
        return format->numbers.pvr != 0;
    case SNUG_CONTAINER_PVR2:
        return format->numbers.pvr2 != 0;
    case SNUG_CONTAINER_KTX:
        return format->numbers.gl != 0;
    case SNUG_CONTAINER_DDS:
        return format->numbers.dds != 0;
    default:
        return FALSE;
    }
}

SnugContainer
snug_container_default(const SnugTextureFormat *format)
{
    if (format->family == SNUG_FAMILY_BC)
        return SNUG_CONTAINER_DDS;
    SnugContainer container = SNUG_CONTAINER_OWN;
    while (!snug_container_holds(container, format))
        container++;
    return container;
}

const SnugTextureFormat *
snug_texture_format_parse(const char *id, GError **error)
{
    const SnugTextureFormat *format = snug_texture_format_find(id);
    if (format)
        return format;
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < snug_texture_format_count(); i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", snug_texture_format_at(i)->id);
    snug_fail(error, SNUG_ERROR_USAGE, _("“%s” is not a texture format. Choose from: %s"), id, known->str);
    return NULL;
}

static gboolean
parse_container(const char *id, SnugTextureChoice *choice, GError **error)
{
    const SnugTextureFormat *format = choice->format;
    if (format->extension)
        return snug_fail(error, SNUG_ERROR_USAGE, _("%s is a kind of file itself, so it takes no container"),
                         format->id);

    g_autoptr(GString) known = g_string_new(NULL);
    for (SnugContainer container = SNUG_CONTAINER_ASTC; container < SNUG_CONTAINER_COUNT; container++) {
        if (!snug_container_holds(container, format))
            continue;
        if (g_str_equal(containers[container].id, id)) {
            choice->container = container;
            return TRUE;
        }
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", containers[container].id);
    }
    return snug_fail(error, SNUG_ERROR_USAGE, _("“%s” is not a container that holds %s. Choose from: %s"), id,
                     format->id, known->str);
}

gboolean
snug_texture_choice_parse(const char *text, SnugTextureChoice *choice, GError **error)
{
    const char *colon = strchr(text, ':');
    g_autofree char *id = colon ? g_strndup(text, (gsize)(colon - text)) : g_strdup(text);
    SnugTextureChoice parsed = {snug_texture_format_parse(id, error), SNUG_CONTAINER_USUAL};
    if (!parsed.format || (colon && !parse_container(colon + 1, &parsed, error)))
        return FALSE;
    *choice = parsed;
    return TRUE;
}

char *
snug_texture_choice_to_text(SnugTextureChoice choice)
{
    const char *container = containers[choice.container].id;
    return g_strconcat(choice.format->id, *container ? ":" : "", container, NULL);
}

const char *
snug_texture_extension(SnugTextureChoice choice)
{
    return choice.format->extension ? choice.format->extension : containers[choice.container].extension;
}
