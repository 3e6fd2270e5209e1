/* Rewrites image references in an EXML file. An XML parser would not give back the other bytes as they were.
 */
#include "export/egret.h"

typedef struct {
    const char *text, *end;
    const char *copied; /* how far the text has been passed on */
    GString *result;
    GHashTable *references;
    GPtrArray *changes;
} Editor;

static gboolean
starts_with(const Editor *editor, const char *c, const char *prefix)
{
    return (gsize)(editor->end - c) >= strlen(prefix) && memcmp(c, prefix, strlen(prefix)) == 0;
}

static const char *
skip_past(const Editor *editor, const char *c, const char *closer)
{
    while (c < editor->end && !starts_with(editor, c, closer))
        c++;
    return c < editor->end ? c + strlen(closer) : c;
}

/* The attribute whose value opens at `quote`: `source`, `icon`, or either with a state such as `source.down`.
 */
static gboolean
names_an_image(const Editor *editor, const char *quote)
{
    const char *end = quote;
    while (end > editor->text && (g_ascii_isspace(end[-1]) || end[-1] == '='))
        end--;
    const char *start = end;
    while (start > editor->text && !g_ascii_isspace(start[-1]))
        start--;
    g_autofree char *name = g_strndup(start, (gsize)(end - start));
    name[strcspn(name, ".")] = '\0';
    return g_str_equal(name, "source") || g_str_equal(name, "icon");
}

static void
edit_value(Editor *editor, const char *start, const char *end)
{
    g_autofree char *said = g_strndup(start, (gsize)(end - start));
    const char *meant = g_hash_table_lookup(editor->references, said);
    if (!meant || g_str_equal(meant, said))
        return;
    g_string_append(g_string_append_len(editor->result, editor->copied, start - editor->copied), meant);
    editor->copied = end;
    guint line = 1;
    for (const char *c = editor->text; c < start; c++)
        line += *c == '\n';
    g_ptr_array_add(editor->changes, g_strdup_printf(_("line %u: %s becomes %s"), line, said, meant));
}

static const char *
edit_tag(Editor *editor, const char *c)
{
    for (; c < editor->end && *c != '>'; c++) {
        const char *closer = *c == '"' || *c == '\'' ? memchr(c + 1, *c, (gsize)(editor->end - c - 1)) : NULL;
        if (!closer)
            continue;
        if (names_an_image(editor, c))
            edit_value(editor, c + 1, closer);
        c = closer;
    }
    return c;
}

GBytes *
snug_egret_edit_skin(GBytes *skin, GHashTable *references, GPtrArray *changes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(skin, &size);
    Editor editor = {text, text + size, text, g_string_sized_new(size), references, changes};
    for (const char *c = text; c < editor.end;) {
        if (starts_with(&editor, c, "<!--"))
            c = skip_past(&editor, c, "-->");
        else if (starts_with(&editor, c, "<![CDATA["))
            c = skip_past(&editor, c, "]]>");
        else
            c = *c == '<' ? edit_tag(&editor, c) : c + 1;
    }
    return g_string_free_to_bytes(
        g_string_append_len(editor.result, editor.copied, editor.end - editor.copied));
}
