/* How each type of setting is read from text and spelled as text. */
#include "project/settings.h"

#include "base/json.h"

#include <math.h>

typedef gboolean (*Parser)(const SnugSetting *setting, const char *text, gpointer field, GError **error);
typedef void (*Formatter)(const SnugSetting *setting, gconstpointer field, GString *text);

#define MAX_PERCENT 10000

static gboolean
expected(GError **error, const char *example)
{
    return snug_fail(error, SNUG_ERROR_USAGE, _("it must look like %s"), example);
}

static gboolean
read_int(const char *text, int minimum, int maximum, int *value)
{
    gint64 number = 0;
    gboolean is_valid = g_ascii_string_to_signed(text, 10, minimum, maximum, &number, NULL);
    *value = (int)number;
    return is_valid;
}

/* Returns what follows the number, or NULL if there is none. */
static const char *
read_decimal(const char *text, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && isfinite(*value) ? end : NULL;
}

/* Chinese keyboards type a wide comma. */
static GStrv
split_list(const char *text)
{
    g_autoptr(GString) narrow = g_string_new(text);
    g_string_replace(narrow, "，", ",", 0);
    GStrv items = g_strsplit(narrow->str, ",", -1);
    for (char **item = items; *item; item++)
        g_strstrip(*item);
    return items;
}

static gboolean
parse_each(const SnugSetting *setting, const char *text, Parser add_item, gpointer list, GError **error)
{
    g_auto(GStrv) items = split_list(text);
    if (!items[0] || g_strv_length(items) > SNUG_MAX_LIST)
        return snug_fail(error, SNUG_ERROR_USAGE, _("it must list from 1 to %d items"), SNUG_MAX_LIST);
    for (char **item = items; *item; item++)
        if (!add_item(setting, *item, list, error))
            return FALSE;
    return TRUE;
}

static GString *
next_item(GString *text)
{
    return text->len > 0 ? g_string_append_c(text, ',') : text;
}

static gboolean
parse_toggle(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(gboolean *)field = g_str_equal(text, "true");
    return g_str_equal(text, "true") || g_str_equal(text, "false") ||
           snug_fail(error, SNUG_ERROR_USAGE, _("it must be one of %s"), "true, false");
}

static void
format_toggle(const SnugSetting *setting, gconstpointer field, GString *text)
{
    g_string_append(text, *(const gboolean *)field ? "true" : "false");
}

static gboolean
parse_number(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(int *)field = SNUG_AUTO;
    if (g_str_equal(text, "auto") && g_str_equal(setting->fallback, "auto"))
        return TRUE;
    return read_int(text, setting->minimum, setting->maximum, field) ||
           snug_fail(error, SNUG_ERROR_USAGE, _("it must be a whole number from %d to %d"), setting->minimum,
                     setting->maximum);
}

static void
format_number(const SnugSetting *setting, gconstpointer field, GString *text)
{
    if (*(const int *)field == SNUG_AUTO)
        g_string_append(text, "auto");
    else
        snug_append_number(text, *(const int *)field);
}

static gboolean
parse_choice(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    for (int i = 0; setting->choices[i].id; i++)
        if (g_str_equal(setting->choices[i].id, text)) {
            *(int *)field = i;
            return TRUE;
        }
    g_autoptr(GString) ids = g_string_new(NULL);
    for (const SnugChoice *choice = setting->choices; choice->id; choice++)
        g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", choice->id);
    return snug_fail(error, SNUG_ERROR_USAGE, _("it must be one of %s"), ids->str);
}

static void
format_choice(const SnugSetting *setting, gconstpointer field, GString *text)
{
    g_string_append(text, setting->choices[*(const int *)field].id);
}

static gboolean
add_flag(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    int bit = 0;
    if (!parse_choice(setting, text, &bit, error))
        return FALSE;
    *(int *)field |= 1 << bit;
    return TRUE;
}

static gboolean
parse_flags(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(int *)field = 0;
    return parse_each(setting, text, add_flag, field, error);
}

static void
format_flags(const SnugSetting *setting, gconstpointer field, GString *text)
{
    for (int bit = 0; setting->choices[bit].id; bit++)
        if (*(const int *)field & 1 << bit)
            g_string_append(next_item(text), setting->choices[bit].id);
}

/* Settings are copied freely, so their texts last. GLib's own table would grow with the square of their
 * number. */
static const char *
intern(const char *text)
{
    static GMutex mutex;
    static GStringChunk *texts;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (!texts)
        texts = g_string_chunk_new(4096);
    return g_string_chunk_insert_const(texts, text);
}

static gboolean
parse_text(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    for (const char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c))
            return snug_fail(error, SNUG_ERROR_USAGE, _("it must not hold control characters"));
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    *(const char **)field = intern(normal);
    return !setting->check || setting->check(normal, error);
}

static gboolean
parse_path(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    g_autofree char *absolute = *text ? g_canonicalize_filename(text, NULL) : g_strdup("");
    *(const char **)field = intern(absolute);
    return TRUE;
}

static void
format_text(const SnugSetting *setting, gconstpointer field, GString *text)
{
    g_string_append(text, *(const char *const *)field);
}

static gboolean
parse_percent(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    double percent = 0;
    const char *rest = read_decimal(text, &percent);
    if (!rest || (*rest && !g_str_equal(rest, "%")) || percent < 0.01 || percent > MAX_PERCENT)
        return snug_fail(error, SNUG_ERROR_USAGE, _("a scale must be a percentage from 0.01 to %d"),
                         MAX_PERCENT);
    *(int *)field = (int)lround(percent * 100);
    return TRUE;
}

static void
format_percent(const SnugSetting *setting, gconstpointer field, GString *text)
{
    snug_append_number(text, *(const int *)field / 100.0);
}

char *
snug_scale_to_text(int scale)
{
    GString *text = g_string_new(NULL);
    format_percent(NULL, &scale, text);
    return g_string_free(text, FALSE);
}

static gboolean
add_scale(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugScaleList *list = field;
    int scale = 0;
    if (!parse_percent(setting, text, &scale, error))
        return FALSE;
    guint place = 0;
    while (place < list->count && list->items[place] < scale)
        place++;
    if (place == list->count || list->items[place] != scale) {
        memmove(&list->items[place + 1], &list->items[place], (list->count++ - place) * sizeof(int));
        list->items[place] = scale;
    }
    return TRUE;
}

static gboolean
parse_scales(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(SnugScaleList *)field = (SnugScaleList){};
    return parse_each(setting, text, add_scale, field, error);
}

static void
format_scales(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugScaleList *list = field;
    for (guint i = 0; i < list->count; i++)
        format_percent(setting, &list->items[i], next_item(text));
}

static gboolean
add_target(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugTargetList *list = field;
    const SnugTarget *target = snug_target_find(text);
    if (!target) {
        g_autoptr(GString) ids = g_string_new(NULL);
        for (guint i = 0; i < snug_target_count(); i++)
            g_string_append_printf(ids, "%s%s", i ? ", " : "", snug_target_at(i)->id);
        return snug_fail(error, SNUG_ERROR_USAGE, _("it must be one of %s"), ids->str);
    }
    for (guint i = 0; i < list->count; i++)
        if (list->items[i] == target)
            return TRUE;
    list->items[list->count++] = target;
    return TRUE;
}

static gboolean
parse_targets(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(SnugTargetList *)field = (SnugTargetList){};
    return parse_each(setting, text, add_target, field, error);
}

static void
format_targets(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugTargetList *list = field;
    for (guint i = 0; i < list->count; i++)
        g_string_append(next_item(text), list->items[i]->id);
}

static gboolean
add_texture(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugTextureList *list = field;
    SnugTextureChoice choice;
    if (!snug_texture_choice_parse(text, &choice, error))
        return FALSE;
    for (guint i = 0; i < list->count; i++)
        if (list->items[i].format == choice.format && list->items[i].container == choice.container)
            return TRUE;
    list->items[list->count++] = choice;
    return TRUE;
}

static gboolean
parse_textures(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(SnugTextureList *)field = (SnugTextureList){};
    return g_str_equal(text, "auto") || parse_each(setting, text, add_texture, field, error);
}

static void
format_textures(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugTextureList *list = field;
    for (guint i = 0; i < list->count; i++) {
        g_autofree char *choice = snug_texture_choice_to_text(list->items[i]);
        g_string_append(next_item(text), choice);
    }
    if (list->count == 0)
        g_string_append(text, "auto");
}

char *
snug_texture_list_to_text(const SnugTextureList *list)
{
    GString *text = g_string_new(NULL);
    format_textures(NULL, list, text);
    return g_string_free(text, FALSE);
}

static gboolean
parse_size(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugSize *size = field;
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "×", "x", 1);
    g_auto(GStrv) sides = g_strsplit_set(plain->str, "xX", 2);
    if (sides[0] && read_int(g_strstrip(sides[0]), 1, SNUG_MAX_SIDE, &size->width) &&
        read_int(g_strstrip(sides[sides[1] ? 1 : 0]), 1, SNUG_MAX_SIDE, &size->height))
        return TRUE;
    return snug_fail(error, SNUG_ERROR_USAGE,
                     _("a size must look like 512 or 512x256, with sides up to the limit of %d"),
                     SNUG_MAX_SIDE);
}

static void
format_size(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugSize *size = field;
    g_string_append_printf(text, "%d", size->width);
    if (size->height != size->width)
        g_string_append_printf(text, "x%d", size->height);
}

static gboolean
add_size_limit(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugSizeLimits *limits = field;
    const char *colon = strchr(text, ':');
    g_autofree char *scale = colon ? g_strndup(text, (gsize)(colon - text)) : NULL;
    guint index = limits->count++;
    return (!scale || parse_percent(setting, scale, &limits->items[index].scale, error)) &&
           parse_size(setting, colon ? colon + 1 : text, &limits->items[index].size, error);
}

static gboolean
parse_size_limits(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    *(SnugSizeLimits *)field = (SnugSizeLimits){};
    return g_str_equal(text, "auto") || parse_each(setting, text, add_size_limit, field, error);
}

static void
format_size_limits(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugSizeLimits *limits = field;
    for (guint i = 0; i < limits->count; i++) {
        next_item(text);
        if (limits->items[i].scale) {
            format_percent(setting, &limits->items[i].scale, text);
            g_string_append_c(text, ':');
        }
        format_size(setting, &limits->items[i].size, text);
    }
    if (limits->count == 0)
        g_string_append(text, "auto");
}

static const struct {
    const char *name;
    guint64 bytes;
} units[] = {{"GiB", 1 << 30}, {"GB", 1000000000}, {"MiB", 1 << 20}, {"MB", 1000000},
             {"kB", 1000},     {"KiB", 1 << 10},   {"B", 1},         {"", 1}};

static gboolean
parse_bytes(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    double amount = 0;
    const char *unit = g_str_equal(text, "none") || !*text ? "" : read_decimal(text, &amount);
    for (guint i = 0; unit && amount >= 0 && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(unit + strspn(unit, " "), units[i].name) == 0) {
            /* A terabyte is as good as no limit, and is the most that is written exactly. */
            *(guint64 *)field = (guint64)round(fmin(amount * (double)units[i].bytes, 1e12));
            return TRUE;
        }
    return expected(error, "16MiB, 500kB, none");
}

/* In the largest unit that needs at most two decimals. */
static void
format_bytes(const SnugSetting *setting, gconstpointer field, GString *text)
{
    guint64 bytes = *(const guint64 *)field;
    for (guint i = 0; i < G_N_ELEMENTS(units); i++)
        if (bytes >= units[i].bytes && bytes % units[i].bytes * 100 % units[i].bytes == 0) {
            snug_append_number(text, (double)bytes / (double)units[i].bytes);
            g_string_append(text, units[i].name);
            return;
        }
    g_string_append(text, "none");
}

static gboolean
read_share(const char *text, double *share)
{
    const char *rest = read_decimal(text, share);
    return rest && !*rest && fabs(*share) <= SNUG_MAX_SIDE;
}

static gboolean
parse_pivot(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugPivot *pivot = field;
    *pivot = (SnugPivot){.is_set = *text && !g_str_equal(text, "none")};
    g_auto(GStrv) parts = split_list(text);
    return !pivot->is_set ||
           (g_strv_length(parts) == 2 && read_share(parts[0], &pivot->share.x) &&
            read_share(parts[1], &pivot->share.y)) ||
           expected(error, "0.5,1");
}

static void
format_pivot(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugPivot *pivot = field;
    if (!pivot->is_set) {
        g_string_append(text, "none");
        return;
    }
    snug_append_number(text, pivot->share.x);
    snug_append_number(next_item(text), pivot->share.y);
}

static gboolean
parse_borders(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    SnugBorders *value = field;
    *value = (SnugBorders){.is_set = *text && !g_str_equal(text, "none")};
    int *sides[] = {&value->borders.left, &value->borders.top, &value->borders.right, &value->borders.bottom};
    g_auto(GStrv) parts = split_list(text);
    gboolean is_valid = g_strv_length(parts) == G_N_ELEMENTS(sides);
    for (guint i = 0; is_valid && i < G_N_ELEMENTS(sides); i++)
        is_valid = read_int(parts[i], 0, SNUG_MAX_SIDE, sides[i]);
    return !value->is_set || is_valid || expected(error, "8,4,8,12");
}

static void
format_borders(const SnugSetting *setting, gconstpointer field, GString *text)
{
    const SnugBorders *value = field;
    if (value->is_set)
        g_string_append_printf(text, "%d,%d,%d,%d", value->borders.left, value->borders.top,
                               value->borders.right, value->borders.bottom);
    else
        g_string_append(text, "none");
}

static gboolean
parse_colour(const SnugSetting *setting, const char *text, gpointer field, GError **error)
{
    const char *digits = text + (text[0] == '#');
    guint64 colour = 0;
    *(int *)field = -1;
    if (!*text || g_str_equal(text, "none"))
        return TRUE;
    if (strlen(digits) != 6 || !g_ascii_string_to_unsigned(digits, 16, 0, 0xFFFFFF, &colour, NULL))
        return expected(error, "#ff00ff");
    *(int *)field = (int)colour;
    return TRUE;
}

static void
format_colour(const SnugSetting *setting, gconstpointer field, GString *text)
{
    if (*(const int *)field < 0)
        g_string_append(text, "none");
    else
        g_string_append_printf(text, "#%06x", *(const guint *)field);
}

static const struct {
    Parser parse;
    Formatter format;
} types[] = {
    [SNUG_TYPE_TOGGLE] = {parse_toggle, format_toggle},
    [SNUG_TYPE_NUMBER] = {parse_number, format_number},
    [SNUG_TYPE_CHOICE] = {parse_choice, format_choice},
    [SNUG_TYPE_FLAGS] = {parse_flags, format_flags},
    [SNUG_TYPE_TEXT] = {parse_text, format_text},
    [SNUG_TYPE_FILE] = {parse_path, format_text},
    [SNUG_TYPE_FOLDER] = {parse_path, format_text},
    [SNUG_TYPE_PERCENT] = {parse_percent, format_percent},
    [SNUG_TYPE_SCALES] = {parse_scales, format_scales},
    [SNUG_TYPE_TARGETS] = {parse_targets, format_targets},
    [SNUG_TYPE_TEXTURES] = {parse_textures, format_textures},
    [SNUG_TYPE_SIZE] = {parse_size, format_size},
    [SNUG_TYPE_SIZE_LIMITS] = {parse_size_limits, format_size_limits},
    [SNUG_TYPE_BYTES] = {parse_bytes, format_bytes},
    [SNUG_TYPE_PIVOT] = {parse_pivot, format_pivot},
    [SNUG_TYPE_BORDERS] = {parse_borders, format_borders},
    [SNUG_TYPE_COLOUR] = {parse_colour, format_colour},
};

gboolean
snug_settings_parse(SnugSettings *settings, const SnugSetting *setting, const char *text, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL))
        return snug_fail(error, SNUG_ERROR_USAGE, _("The value for %s is not UTF-8 text"), setting->key);
    SnugSettings parsed = *settings;
    g_autoptr(GError) cause = NULL;
    if (!types[setting->type].parse(setting, text, G_STRUCT_MEMBER_P(&parsed, setting->offset), &cause))
        return snug_fail(error, SNUG_ERROR_USAGE, _("“%s” is not a value for %s: %s"), text, setting->key,
                         cause->message);
    *settings = parsed;
    return TRUE;
}

char *
snug_settings_format(const SnugSettings *settings, const SnugSetting *setting)
{
    GString *text = g_string_new(NULL);
    types[setting->type].format(setting, (const char *)settings + setting->offset, text);
    return g_string_free(text, FALSE);
}
