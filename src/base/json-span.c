#include "base/json-span.h"

static const char *
skip_space(const char *c, const char *end)
{
    while (c < end && g_ascii_isspace(*c))
        c++;
    return c;
}

/* The first of `stops` that is outside any string or bracket that opens after `c`. */
static const char *
find_outside(const char *c, const char *end, const char *stops)
{
    int depth = 0;
    gboolean in_string = FALSE;
    for (; c < end; c++) {
        if (*c == '"')
            in_string = !in_string;
        else if (in_string)
            c += *c == '\\';
        else if (depth == 0 && *c && strchr(stops, *c))
            return c;
        else
            depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
    }
    return end;
}

static SnugSpan
stripped(const char *start, const char *end)
{
    start = skip_space(start, end);
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    return (SnugSpan){start, end};
}

GArray *
snug_json_span_children(SnugSpan container)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(SnugSpan));
    const char *last = container.end - 1;
    for (const char *c = container.start + 1; c < last;) {
        const char *comma = find_outside(c, last, ",");
        SnugSpan child = stripped(c, comma);
        if (child.start < child.end)
            g_array_append_val(children, child);
        c = comma + 1;
    }
    return children;
}

SnugSpan
snug_json_span_root(GBytes *text)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size), *start = find_outside(data, data + size, "{");
    return (SnugSpan){start, MIN(find_outside(start + 1, data + size, "}") + 1, data + size)};
}

SnugSpan
snug_json_span_member(SnugSpan object, const char *key)
{
    SnugSpan value = {};
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    g_autoptr(GArray) members = snug_json_span_children(object);
    for (guint i = 0; i < members->len; i++) {
        SnugSpan member = g_array_index(members, SnugSpan, i);
        const char *colon = find_outside(member.start, member.end, ":");
        SnugSpan name = stripped(member.start, colon);
        if (colon < member.end && (gsize)(name.end - name.start) == strlen(quoted) &&
            memcmp(name.start, quoted, strlen(quoted)) == 0)
            value = stripped(colon + 1, member.end);
    }
    return value;
}
