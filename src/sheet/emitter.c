#include "sheet/emitter.h"

#include "sheet/formats.h"
#include "sheet/plist.h"
#include "sheet/spelling.h"
#include "texture/wrapper.h"

#include <math.h>

#define SIGN "maxParticles"

static const char *const texture_keys[] = {"textureFileName", "textureImageData", "spriteFrameName", NULL};

gboolean
snug_emitter_sniff(GBytes *file)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    if (!snug_plist_sniff(file))
        return FALSE;
    /* A key ends an XML tag or, in a binary list, follows the marker of a string of its length. */
    for (gsize i = 1; i + strlen(SIGN) <= size; i++)
        if (data[i] == SIGN[0] && (data[i - 1] == '>' || data[i - 1] == '\x5C') &&
            memcmp(data + i, SIGN, strlen(SIGN)) == 0 &&
            (i + strlen(SIGN) == size || data[i + strlen(SIGN)] != '.'))
            return TRUE;
    return FALSE;
}

/* NULL for what no emitter has: a list, a dictionary, or a value that could not be written again. */
static GVariant *
to_variant(JsonNode *node)
{
    switch (json_node_get_value_type(node)) {
    case G_TYPE_INT64:
        return g_variant_new_int64(json_node_get_int(node));
    case G_TYPE_DOUBLE:
        return isfinite(json_node_get_double(node)) ? g_variant_new_double(json_node_get_double(node)) : NULL;
    case G_TYPE_BOOLEAN:
        return g_variant_new_boolean(json_node_get_boolean(node));
    case G_TYPE_STRING:
        return snug_text_is_plain(json_node_get_string(node))
                   ? g_variant_new_string(json_node_get_string(node))
                   : NULL;
    default:
        return NULL;
    }
}

static GVariant *
collect_properties(JsonObject *root)
{
    GVariantBuilder properties = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autoptr(GList) keys = g_list_sort(json_object_get_members(root), (GCompareFunc)strcmp);
    for (GList *key = keys; key; key = key->next) {
        gboolean wanted = !g_strv_contains(texture_keys, key->data) && snug_text_is_plain(key->data);
        GVariant *value = wanted ? to_variant(json_object_get_member(root, key->data)) : NULL;
        if (value)
            g_variant_builder_add(&properties, "{sv}", key->data, value);
    }
    return g_variant_ref_sink(g_variant_builder_end(&properties));
}

static gboolean
read_texture(SnugEmitterFile *emitter, JsonObject *root, GError **error)
{
    const char *file = snug_json_get_string(root, "textureFileName");
    if (file && *file)
        emitter->texture_file = g_strdelimit(g_strdup(file), "\\", '/');
    const char *encoded = snug_json_get_string(root, "textureImageData");
    gsize size = 0;
    guchar *data = g_base64_decode(encoded ? encoded : "", &size);
    g_autoptr(GBytes) packed = g_bytes_new_take(data, size);
    if (size == 0)
        return emitter->texture_file || snug_fail(error, SNUG_ERROR_INVALID, _("the emitter has no texture"));
    emitter->image = snug_is_wrapped(packed) ? snug_unwrap(packed, SNUG_MAX_DOCUMENT_BYTES + 1, error)
                                             : g_bytes_ref(packed);
    if (emitter->image && g_bytes_get_size(emitter->image) > SNUG_MAX_DOCUMENT_BYTES)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("the embedded image unpacks to over %d MiB"),
                         SNUG_MAX_DOCUMENT_BYTES >> 20);
    return emitter->image != NULL;
}

SnugEmitterFile *
snug_emitter_parse(GBytes *file, GError **error)
{
    g_autoptr(JsonObject) root = snug_plist_parse(file, error);
    if (!root)
        return NULL;
    if (!json_object_has_member(root, SIGN)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("this is not a particle emitter"));
        return NULL;
    }
    g_autoptr(SnugEmitterFile) emitter = g_new0(SnugEmitterFile, 1);
    emitter->properties = collect_properties(root);
    return read_texture(emitter, root, error) ? g_steal_pointer(&emitter) : NULL;
}

void
snug_emitter_file_free(SnugEmitterFile *emitter)
{
    g_variant_unref(emitter->properties);
    g_free(emitter->texture_file);
    g_bytes_unref(emitter->image);
    g_free(emitter);
}

static void
put_property(GString *text, const char *key, GVariant *value)
{
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)) {
        snug_plist_put_string(text, 1, key, g_variant_get_string(value, NULL));
    } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE)) {
        snug_plist_put_real(text, 1, key, g_variant_get_double(value));
    } else {
        g_autofree char *printed = g_variant_print(value, FALSE);
        gboolean is_boolean = g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN);
        snug_plist_put_key(text, 1, key);
        snug_append(text, is_boolean ? "<%s/>\n" : "<integer>%s</integer>\n", printed);
    }
}

/* Cocos2d-x 2 stops at a plist that yields no texture, so it names the page as well as the frame. */
static GBytes *
write_emitter(const SnugSheetEmitter *emitter, const char *frame, const char *page)
{
    GString *text = snug_plist_begin();
    GVariantIter properties;
    g_variant_iter_init(&properties, emitter->properties);
    const char *key = NULL;
    GVariant *value = NULL;
    while (g_variant_iter_loop(&properties, "{&sv}", &key, &value))
        if (!g_strv_contains(texture_keys, key))
            put_property(text, key, value);
    snug_plist_put_string(text, 1, "spriteFrameName", frame);
    snug_plist_put_string(text, 1, "textureFileName", page);
    return snug_plist_finish(text);
}

void
snug_emitters_write(const SnugSheet *sheet, GPtrArray *files)
{
    for (guint i = 0; i < sheet->emitters->len; i++) {
        const SnugSheetEmitter *emitter = &g_array_index(sheet->emitters, SnugSheetEmitter, i);
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, emitter->frame);
        const char *page = snug_named_texture(snug_sheet_page(sheet, frame->page))->file;
        snug_data_files_add(files, emitter->name, ".plist", write_emitter(emitter, frame->name, page));
    }
}
