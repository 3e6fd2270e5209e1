/* Rewrites image references in an EXML file. An XML parser would not give back the other bytes as they were.
 */
#include "export/egret.h"

#include "base/names.h"

typedef struct {
    const char *text, *end;
    const char *copied; /* how far the text has been passed on */
    GString *result;
    const SnugEgretProject *project;
    GPtrArray *changes;
    guint lines_copied;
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

/* The frame as `sheet_json.key`, if just one sheet of `plan` has it, or of any atlas if that is NULL. */
static char *
refer_to(const SnugEgretProject *project, const char *key, const SnugPlan *plan)
{
    const GPtrArray *sheets = g_hash_table_lookup(project->sheets_by_key, key);
    for (guint i = 0; sheets && i < sheets->len; i++) {
        const SnugEgretSheet *sheet = sheets->pdata[i];
        if (plan ? sheet->plan == plan : sheets->len == 1)
            return g_strconcat(sheet->name, ".", key, NULL);
    }
    return NULL;
}

/* Since a skin was last rewritten, the frame may have gone to another page or atlas, or become loose again.
 */
static char *
follow(const SnugEgretProject *project, const char *key, const SnugPlan *former_plan)
{
    char *reference = refer_to(project, key, former_plan);
    if (reference)
        return reference;
    if (g_hash_table_contains(project->sheets_by_key, key))
        return refer_to(project, key, NULL);
    return g_hash_table_contains(project->foreign_keys, key) ? g_strdup(key) : NULL;
}

/* What a skin should say in place of `said`; NULL if that is not one of our frames, or could mean two. */
static char *
resolve(const SnugEgretProject *project, const char *said)
{
    g_autofree char *sheet_name = g_strndup(said, strcspn(said, "."));
    const SnugPlan *plan = strchr(said, '.') ? g_hash_table_lookup(project->own_names, sheet_name) : NULL;
    if (plan)
        return follow(project, said + strlen(sheet_name) + 1, plan);
    if (g_hash_table_contains(project->foreign_keys, said))
        return NULL;
    if (g_hash_table_contains(project->sheets_by_key, said))
        return refer_to(project, said, NULL);

    /* It may be an image's URL, from the folder above the resources. */
    g_autofree char *root = snug_path_resolve("../..", project->resources_path);
    g_autofree char *path = snug_path_resolve(said, root);
    g_autofree char *file = snug_key_for_path(path);
    const SnugEgretSheet *sheet = g_hash_table_lookup(project->sheets_by_file, file);
    return sheet ? refer_to(project, g_hash_table_lookup(project->keys_by_file, file), sheet->plan) : NULL;
}

static char *
unescape(const char *start, const char *end)
{
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}};
    GString *text = g_string_new_len(start, end - start);
    for (guint i = 0; i < G_N_ELEMENTS(entities); i++)
        g_string_replace(text, entities[i][0], entities[i][1], 0);
    return g_string_free(text, FALSE);
}

static void
edit_value(Editor *editor, const char *start, const char *end)
{
    g_autofree char *said = unescape(start, end);
    g_autofree char *meant = resolve(editor->project, said);
    if (!meant || g_str_equal(meant, said))
        return;
    for (const char *c = editor->copied; c < start; c++)
        editor->lines_copied += *c == '\n';
    g_autofree char *escaped = g_markup_escape_text(meant, -1);
    g_string_append(g_string_append_len(editor->result, editor->copied, start - editor->copied), escaped);
    editor->copied = end;
    g_ptr_array_add(editor->changes,
                    g_strdup_printf(_("line %u: %s becomes %s"), editor->lines_copied + 1, said, meant));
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
snug_egret_edit_skin(GBytes *skin, const SnugEgretProject *project, GPtrArray *changes)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(skin, &size);
    Editor editor = {text, text + size, text, g_string_sized_new(size), project, changes};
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
