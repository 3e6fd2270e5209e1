#include "base/json.h"

#include <math.h>

struct SnugJsonWriter {
    GString *text;
    GString *closers; /* one bracket for each open container */
    int spread_depth;
    gboolean container_is_empty;
};

static void
append_whole(GString *text, guint64 value)
{
    char digits[20];
    gsize start = sizeof digits;
    do
        digits[--start] = (char)('0' + value % 10);
    while ((value /= 10) > 0);
    g_string_append_len(text, digits + start, (gssize)(sizeof digits - start));
}

void
snug_append_number(GString *text, double value)
{
    const guint64 million = 1000000;
    guint64 millionths = (guint64)llround(fmin(fabs(value), 1e12) * (double)million);
    if (value < 0 && millionths > 0)
        g_string_append_c(text, '-');
    append_whole(text, millionths / million);
    guint64 fraction = millionths % million;
    if (fraction > 0)
        g_string_append_c(text, '.');
    for (guint64 unit = million / 10; fraction > 0; fraction %= unit, unit /= 10)
        g_string_append_c(text, (char)('0' + fraction / unit));
}

void
snug_append_json_string(GString *text, const char *value)
{
    g_string_append_c(text, '"');
    for (const char *c = value; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(text, '\\');
        if ((guchar)*c < ' ')
            g_string_append_printf(text, "\\u%04x", (guint)*c);
        else
            g_string_append_c(text, *c);
    }
    g_string_append_c(text, '"');
}

static void
break_line(SnugJsonWriter *writer, gsize depth)
{
    g_string_append_c(writer->text, '\n');
    for (gsize i = 0; i < 2 * depth; i++)
        g_string_append_c(writer->text, ' ');
}

static gboolean
is_spread(const SnugJsonWriter *writer)
{
    return (int)writer->closers->len <= writer->spread_depth;
}

static void
begin_value(SnugJsonWriter *writer, const char *key)
{
    if (!writer->container_is_empty)
        g_string_append_c(writer->text, ',');
    writer->container_is_empty = FALSE;
    if (is_spread(writer))
        break_line(writer, writer->closers->len);
    if (key) {
        snug_append_json_string(writer->text, key);
        g_string_append(writer->text, is_spread(writer) ? ": " : ":");
    }
}

static void
open_container(SnugJsonWriter *writer, const char *brackets)
{
    g_string_append_c(writer->text, brackets[0]);
    g_string_append_c(writer->closers, brackets[1]);
    writer->container_is_empty = TRUE;
}

SnugJsonWriter *
snug_json_writer_new(int spread_depth)
{
    SnugJsonWriter *writer = g_new(SnugJsonWriter, 1);
    *writer = (SnugJsonWriter){g_string_new(NULL), g_string_new(NULL), spread_depth};
    open_container(writer, "{}");
    return writer;
}

void
snug_json_set_spread(SnugJsonWriter *writer, int spread_depth)
{
    writer->spread_depth = spread_depth;
}

void
snug_json_begin_object(SnugJsonWriter *writer, const char *key)
{
    begin_value(writer, key);
    open_container(writer, "{}");
}

void
snug_json_begin_array(SnugJsonWriter *writer, const char *key)
{
    begin_value(writer, key);
    open_container(writer, "[]");
}

void
snug_json_end(SnugJsonWriter *writer)
{
    gsize outer_depth = writer->closers->len - 1;
    if (is_spread(writer) && !writer->container_is_empty)
        break_line(writer, outer_depth);
    g_string_append_c(writer->text, writer->closers->str[outer_depth]);
    g_string_truncate(writer->closers, outer_depth);
    writer->container_is_empty = FALSE;
}

void
snug_json_put_string(SnugJsonWriter *writer, const char *key, const char *value)
{
    begin_value(writer, key);
    snug_append_json_string(writer->text, value);
}

void
snug_json_put_int(SnugJsonWriter *writer, const char *key, gint64 value)
{
    begin_value(writer, key);
    if (value < 0)
        g_string_append_c(writer->text, '-');
    append_whole(writer->text, value < 0 ? -(guint64)value : (guint64)value);
}

void
snug_json_put_number(SnugJsonWriter *writer, const char *key, double value)
{
    begin_value(writer, key);
    snug_append_number(writer->text, value);
}

void
snug_json_put_boolean(SnugJsonWriter *writer, const char *key, gboolean value)
{
    begin_value(writer, key);
    g_string_append(writer->text, value ? "true" : "false");
}

GBytes *
snug_json_writer_finish(SnugJsonWriter *writer)
{
    while (writer->closers->len > 0)
        snug_json_end(writer);
    GBytes *bytes = g_string_free_to_bytes(g_string_append_c(writer->text, '\n'));
    g_string_free(writer->closers, TRUE);
    g_free(writer);
    return bytes;
}
