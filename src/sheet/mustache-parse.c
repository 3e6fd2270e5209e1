#include "sheet/mustache-private.h"

#include "sheet/reading.h"

#define SPACES " \t\r\n"

typedef struct {
    SnugMustache *mustache;
    SnugTemplate *template;
    int depth; /* of partials */
    const char *text, *at;
    guint line;
    char *opener, *closer;
    GArray *sections; /* the indices of those that are open */
} Parser;

typedef struct {
    char sigil; /* or 0 */
    char *content;
    const char *start, *end;
} Tag;

static const SnugTemplate *load_template(SnugMustache *mustache, const char *path, int depth, GError **error);

gboolean
snug_template_locate(GError **error, const SnugTemplate *template, guint line)
{
    g_prefix_error(error, _("%s, line %u: "), template->path, line);
    return FALSE;
}

static void
clear_operand(SnugOperand *operand)
{
    g_clear_pointer(&operand->constant, json_node_unref);
    g_strfreev(operand->parts);
}

static void
clear_filter(gpointer element)
{
    clear_operand(&((SnugFormatter *)element)->arguments[0]);
    clear_operand(&((SnugFormatter *)element)->arguments[1]);
}

static void
clear_token(gpointer element)
{
    SnugToken *token = element;
    g_free(token->text);
    clear_operand(&token->operand);
    g_clear_pointer(&token->filters, g_array_unref);
}

static void
free_template(gpointer data)
{
    SnugTemplate *template = data;
    g_free(template->path);
    g_array_unref(template->tokens);
    g_free(template);
}

/* Takes `text`. */
static SnugToken *
add_token(Parser *parser, SnugTokenKind kind, char *text)
{
    GArray *tokens = parser->template->tokens;
    g_array_append_vals(tokens, &(SnugToken){kind, parser->line, text}, 1);
    return &g_array_index(tokens, SnugToken, tokens->len - 1);
}

static void
mark_line_start(Parser *parser)
{
    if (parser->at == parser->text || parser->at[-1] == '\n')
        add_token(parser, SNUG_TOKEN_LINE_START, NULL);
}

static void
advance(Parser *parser, const char *place)
{
    for (; parser->at < place; parser->at++)
        parser->line += *parser->at == '\n';
}

static void
add_text(Parser *parser, const char *end)
{
    while (parser->at < end) {
        const char *newline = memchr(parser->at, '\n', (gsize)(end - parser->at));
        const char *stop = newline ? newline + 1 : end;
        mark_line_start(parser);
        add_token(parser, SNUG_TOKEN_TEXT, g_strndup(parser->at, (gsize)(stop - parser->at)));
        advance(parser, stop);
    }
}

static SnugOperand
parse_name(const char *name)
{
    return (SnugOperand){.parts = g_strsplit(g_str_equal(name, ".") ? "" : name, ".", -1)};
}

static SnugOperand
parse_argument(char *text)
{
    gsize length = strlen(text);
    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text[length - 1] = '\0';
        return (SnugOperand){json_node_init_string(json_node_alloc(), text + 1)};
    }
    char *end = text;
    double number = length > 0 && strchr("+-.0123456789", text[0]) ? g_ascii_strtod(text, &end) : 0;
    return end > text && !*end ? (SnugOperand){json_node_init_double(json_node_alloc(), number)}
                               : parse_name(text);
}

/* Cuts the text up to the next `separator` outside quotes off `*rest`, which is NULL after the last. */
static char *
next_piece(char **rest, char separator)
{
    char *piece = *rest, *c = piece;
    for (char quote = 0; *c && (quote || *c != separator); c++)
        if (*c == quote || (!quote && (*c == '"' || *c == '\'')))
            quote ^= *c;
    *rest = *c ? c + 1 : NULL;
    *c = '\0';
    return g_strstrip(piece);
}

static gboolean
parse_filter(GArray *filters, char *text, GError **error)
{
    static const struct {
        const char *name;
        guint arguments;
    } known[] = {
        [SNUG_FORMATTER_ADD] = {"add", 1},
        [SNUG_FORMATTER_SUBTRACT] = {"subtract", 1},
        [SNUG_FORMATTER_MULTIPLY] = {"multiply", 1},
        [SNUG_FORMATTER_DIVIDE] = {"divide", 1},
        [SNUG_FORMATTER_OFFSET_LEFT] = {"offsetLeft", 2},
        [SNUG_FORMATTER_OFFSET_RIGHT] = {"offsetRight", 2},
        [SNUG_FORMATTER_MIRROR] = {"mirror", 2},
        [SNUG_FORMATTER_ESCAPE_NAME] = {"escapeName", 0},
        [SNUG_FORMATTER_JSON] = {"json", 0},
    };
    const char *name = next_piece(&text, ':');
    guint kind = 0, count = 0;
    while (kind < G_N_ELEMENTS(known) && !g_str_equal(known[kind].name, name))
        kind++;
    if (kind == G_N_ELEMENTS(known))
        return snug_fail(error, SNUG_ERROR_INVALID, _("there is no filter “%s”"), name);
    SnugFormatter filter = {kind};
    for (; text && count < known[kind].arguments; count++)
        filter.arguments[count] = parse_argument(next_piece(&text, ':'));
    g_array_append_val(filters, filter);
    if (text || count < known[kind].arguments)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         g_dngettext(GETTEXT_PACKAGE, "the filter “%s” takes %u value",
                                     "the filter “%s” takes %u values", known[kind].arguments),
                         name, known[kind].arguments);
    return TRUE;
}

static gboolean
add_expression(Parser *parser, SnugTokenKind kind, char *content, GError **error)
{
    SnugToken *token = add_token(parser, kind, g_strdup(content));
    token->operand = parse_name(next_piece(&content, '|'));
    if (content) {
        token->filters = g_array_new(FALSE, FALSE, sizeof(SnugFormatter));
        g_array_set_clear_func(token->filters, clear_filter);
    }
    while (content)
        if (!parse_filter(token->filters, next_piece(&content, '|'), error))
            return FALSE;
    return TRUE;
}

static SnugToken *
innermost_section(const Parser *parser)
{
    guint count = parser->sections->len;
    return count > 0 ? &g_array_index(parser->template->tokens, SnugToken,
                                      g_array_index(parser->sections, guint, count - 1))
                     : NULL;
}

static gboolean
open_section(Parser *parser, SnugTokenKind kind, char *content, GError **error)
{
    if (parser->sections->len >= SNUG_MAX_DEPTH)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"),
                         SNUG_MAX_DEPTH);
    g_array_append_val(parser->sections, parser->template->tokens->len);
    return add_expression(parser, kind, content, error);
}

static gboolean
close_section(Parser *parser, const char *name, GError **error)
{
    SnugToken *section = innermost_section(parser);
    if (!section)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the section “%s” ends, but it never began"), name);
    if (!g_str_equal(section->text, name))
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("the section “%s” ends while “%s” from line %u is open"), name, section->text,
                         section->line);
    section->end = parser->template->tokens->len;
    g_array_set_size(parser->sections, parser->sections->len - 1);
    return TRUE;
}

static gboolean
set_delimiters(Parser *parser, const char *content, GError **error)
{
    gsize length = strcspn(content, SPACES);
    const char *closer = content + length + strspn(content + length, SPACES);
    if (!*closer || strpbrk(closer, SPACES))
        return snug_fail(error, SNUG_ERROR_INVALID, _("a change of delimiters needs two of them"));
    g_free(parser->opener);
    g_free(parser->closer);
    parser->opener = g_strndup(content, length);
    parser->closer = g_strdup(closer);
    return TRUE;
}

/* The specification has a missing partial add nothing. Takes `indentation`. */
static gboolean
add_partial(Parser *parser, const char *name, char *indentation, GError **error)
{
    SnugToken *token = add_token(parser, SNUG_TOKEN_PARTIAL, indentation);
    if (!snug_name_is_contained(name))
        return snug_fail(error, SNUG_ERROR_INVALID, _("the name “%s” is empty or leads out of its folder"),
                         name);
    if (parser->depth >= SNUG_MAX_DEPTH)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"),
                         SNUG_MAX_DEPTH);
    g_autofree char *folder = g_path_get_dirname(parser->template->path);
    g_autofree char *file = g_strconcat(name, snug_name_extension(parser->template->path), NULL);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_hash_table_add(parser->mustache->paths, g_strdup(path));
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    token->partial = load_template(parser->mustache, path, parser->depth + 1, error);
    return token->partial != NULL;
}

static gboolean
scan_tag(const Parser *parser, const char *start, Tag *tag)
{
    const char *inside = start + strlen(parser->opener);
    inside += strspn(inside, SPACES);
    *tag = (Tag){.start = start};
    if (*inside && strchr("#^/>!={&", *inside))
        tag->sigil = *inside++;
    g_autofree char *closer =
        g_strconcat(tag->sigil == '{' ? "}" : "", tag->sigil == '=' ? "=" : "", parser->closer, NULL);
    const char *close = strstr(inside, closer);
    if (!close)
        return FALSE;
    tag->content = g_strstrip(g_strndup(inside, (gsize)(close - inside)));
    tag->end = close + strlen(closer);
    return TRUE;
}

/* A tag that prints no value and has its line to itself takes the whole line with it. */
static gboolean
widen_if_standalone(const Parser *parser, Tag *tag)
{
    const char *before = tag->start, *after = tag->end + strspn(tag->end, " \t");
    while (before > parser->at && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    after += after[0] == '\r' && after[1] == '\n';
    if (!tag->sigil || strchr("{&", tag->sigil) || (before > parser->text && before[-1] != '\n') ||
        (*after && *after != '\n'))
        return FALSE;
    tag->start = before;
    tag->end = after + (*after == '\n');
    return TRUE;
}

static gboolean
add_tag(Parser *parser, const Tag *tag, gboolean is_standalone, GError **error)
{
    switch (tag->sigil) {
    case '!':
        return TRUE;
    case '=':
        return set_delimiters(parser, tag->content, error);
    case '#':
    case '^':
        return open_section(parser, tag->sigil == '#' ? SNUG_TOKEN_SECTION : SNUG_TOKEN_INVERTED,
                            tag->content, error);
    case '/':
        return close_section(parser, tag->content, error);
    case '>':
        return add_partial(parser, tag->content,
                           is_standalone ? g_strndup(tag->start, strspn(tag->start, " \t")) : NULL, error);
    default:
        return add_expression(parser, tag->sigil ? SNUG_TOKEN_RAW : SNUG_TOKEN_ESCAPED, tag->content, error);
    }
}

/* After a failure, the parser's line is the one at fault. */
static gboolean
parse(Parser *parser, GError **error)
{
    for (const char *start; (start = strstr(parser->at, parser->opener));) {
        Tag tag;
        if (!scan_tag(parser, start, &tag)) {
            advance(parser, start);
            return snug_fail(error, SNUG_ERROR_INVALID, _("a tag is never closed with “%s”"), parser->closer);
        }
        gboolean is_standalone = widen_if_standalone(parser, &tag);
        add_text(parser, tag.start);
        if (!is_standalone)
            mark_line_start(parser);
        gboolean added = add_tag(parser, &tag, is_standalone, error);
        g_free(tag.content);
        if (!added)
            return FALSE;
        advance(parser, tag.end);
    }
    add_text(parser, parser->at + strlen(parser->at));
    const SnugToken *section = innermost_section(parser);
    if (!section)
        return TRUE;
    parser->line = section->line;
    return snug_fail(error, SNUG_ERROR_INVALID, _("the section “%s” never ends"), section->text);
}

static const SnugTemplate *
load_template(SnugMustache *mustache, const char *path, int depth, GError **error)
{
    SnugTemplate *template = g_hash_table_lookup(mustache->templates, path);
    g_autoptr(GBytes) file = template ? NULL : snug_read_document(path, error);
    if (!file)
        return template;
    g_autofree char *text = snug_text_from_bytes(file);
    if (!g_utf8_validate(text, -1, NULL)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("%s: this is not UTF-8 text"), path);
        return NULL;
    }
    mustache->hash = snug_hash_more(mustache->hash, text, strlen(text));
    template = g_new(SnugTemplate, 1);
    *template = (SnugTemplate){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(SnugToken))};
    g_array_set_clear_func(template->tokens, clear_token);
    g_hash_table_insert(mustache->templates, template->path, template);

    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(guint));
    Parser parser = {mustache, template, depth, text, text, 1, g_strdup("{{"), g_strdup("}}"), sections};
    gboolean parsed = parse(&parser, error) || snug_template_locate(error, template, parser.line);
    g_free(parser.opener);
    g_free(parser.closer);
    return parsed ? template : NULL;
}

/* After a failure it has no root. */
static SnugMustache *
load(const char *path, GError **error)
{
    SnugMustache *mustache = g_new0(SnugMustache, 1);
    mustache->templates = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_template);
    mustache->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(mustache->paths, g_strdup(path));
    mustache->root = load_template(mustache, path, 0, error);
    return mustache;
}

SnugMustache *
snug_mustache_load(const char *path, GError **error)
{
    g_autoptr(SnugMustache) mustache = load(path, error);
    return mustache->root ? g_steal_pointer(&mustache) : NULL;
}

GPtrArray *
snug_mustache_list_files(const char *path)
{
    g_autoptr(SnugMustache) mustache = load(path, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) keys = g_hash_table_get_keys(mustache->paths);
    for (const GList *key = keys; key; key = key->next)
        g_ptr_array_add(paths, g_strdup(key->data));
    g_ptr_array_sort(paths, snug_name_compare_at);
    return paths;
}

void
snug_mustache_free(SnugMustache *mustache)
{
    g_hash_table_unref(mustache->templates);
    g_hash_table_unref(mustache->paths);
    g_free(mustache);
}

SnugHash
snug_mustache_hash(const SnugMustache *mustache)
{
    return mustache->hash;
}
