#include "sheet/mustache-private.h"

#include "sheet/spelling.h"
#include "sheet/write.h"

#include <math.h>

/* Enough for 200 tokens on each of 200,000 frames. Sections inside sections can ask for any number. */
enum { MAX_STEPS = 40000000 };

typedef struct Scope {
    JsonNode *value;
    const struct Scope *outer;
    int depth;
} Scope;

typedef struct {
    GString *output, *scratch;
    GString *indentation;
    guint steps;
    GError **error;
} Renderer;

static JsonNode *
get_member(JsonNode *node, const char *name)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_object_get_member(json_node_get_object(node), name)
                                                : NULL;
}

static JsonNode *
look_up(const Scope *scope, const SnugOperand *operand)
{
    if (!operand->parts)
        return operand->constant;
    if (!operand->parts[0])
        return scope->value;
    JsonNode *node = NULL;
    for (; scope && !node; scope = scope->outer)
        node = get_member(scope->value, operand->parts[0]);
    for (char **part = operand->parts + 1; node && *part; part++)
        node = get_member(node, *part);
    return node;
}

static GType
type_of(JsonNode *node)
{
    return node ? json_node_get_value_type(node) : G_TYPE_INVALID;
}

static double
to_number(JsonNode *node)
{
    return type_of(node) == G_TYPE_INT64 || type_of(node) == G_TYPE_DOUBLE ? json_node_get_double(node) : NAN;
}

static void
append_value(GString *text, JsonNode *node)
{
    if (type_of(node) == G_TYPE_STRING)
        g_string_append(text, json_node_get_string(node));
    else if (type_of(node) == G_TYPE_BOOLEAN)
        g_string_append(text, json_node_get_boolean(node) ? "true" : "false");
    else if (!isnan(to_number(node)))
        snug_append_exact_number(text, to_number(node));
}

/* As in JavaScript, where the templates come from, zero and the empty text are false. */
static gboolean
is_true(JsonNode *node)
{
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return FALSE;
    if (JSON_NODE_HOLDS_ARRAY(node))
        return json_array_get_length(json_node_get_array(node)) > 0;
    if (type_of(node) == G_TYPE_STRING)
        return *json_node_get_string(node) != '\0';
    return type_of(node) == G_TYPE_BOOLEAN ? json_node_get_boolean(node) : to_number(node) != 0;
}

static double
calculate(SnugFormatterKind kind, double a, double b, double c)
{
    switch (kind) {
    case SNUG_FORMATTER_ADD:
        return a + b;
    case SNUG_FORMATTER_SUBTRACT:
        return a - b;
    case SNUG_FORMATTER_MULTIPLY:
        return a * b;
    case SNUG_FORMATTER_DIVIDE:
        return a / b;
    case SNUG_FORMATTER_OFFSET_LEFT:
        return a + b / 2 - c / 2;
    case SNUG_FORMATTER_OFFSET_RIGHT:
        return c / 2 - (a + b / 2);
    default:
        return c - a - b;
    }
}

/* NULL if the filter needs numbers and the result is none. */
static JsonNode *
apply_filter(const SnugFormatter *filter, JsonNode *value, const Scope *scope)
{
    JsonNode *first = look_up(scope, &filter->arguments[0]), *second = look_up(scope, &filter->arguments[1]);
    gboolean joins = filter->kind == SNUG_FORMATTER_ADD &&
                     (type_of(value) == G_TYPE_STRING || type_of(first) == G_TYPE_STRING);
    if (!joins && filter->kind != SNUG_FORMATTER_ESCAPE_NAME && filter->kind != SNUG_FORMATTER_JSON) {
        double result = calculate(filter->kind, to_number(value), to_number(first), to_number(second));
        return isfinite(result) ? json_node_init_double(json_node_alloc(), result) : NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(text, value);
    append_value(text, first);
    if (filter->kind == SNUG_FORMATTER_JSON) {
        g_autofree char *plain = g_strdup(text->str);
        snug_append_json_string(g_string_truncate(text, 0), plain);
    } else if (filter->kind == SNUG_FORMATTER_ESCAPE_NAME) {
        g_autofree char *escaped = snug_escape_unity(text->str);
        g_string_assign(text, escaped);
    }
    return json_node_init_string(json_node_alloc(), text->str);
}

/* `*made` gets the value too if a filter made it, so that the caller frees it. */
static gboolean
evaluate(const SnugToken *token, const Scope *scope, JsonNode **value, JsonNode **made, GError **error)
{
    *value = look_up(scope, &token->operand);
    for (guint i = 0; token->filters && i < token->filters->len; i++) {
        g_autoptr(JsonNode) previous = *made;
        *value = *made = apply_filter(&g_array_index(token->filters, SnugFormatter, i), *value, scope);
        if (!*value)
            return snug_fail(error, SNUG_ERROR_INVALID, _("“%s” does not give a number"), token->text);
    }
    return TRUE;
}

static gboolean render(Renderer *renderer, const SnugTemplate *template, guint start, guint end,
                       const Scope *scope);

static gboolean
render_section(Renderer *renderer, const SnugTemplate *template, guint index, JsonNode *value,
               const Scope *scope)
{
    const SnugToken *token = &g_array_index(template->tokens, SnugToken, index);
    if (is_true(value) != (token->kind == SNUG_TOKEN_SECTION))
        return TRUE;
    if (token->kind == SNUG_TOKEN_INVERTED)
        return render(renderer, template, index + 1, token->end,
                      &(Scope){scope->value, scope->outer, scope->depth + 1});
    JsonArray *list = JSON_NODE_HOLDS_ARRAY(value) ? json_node_get_array(value) : NULL;
    for (guint i = 0; i < (list ? json_array_get_length(list) : 1); i++, renderer->steps++) {
        Scope inner = {list ? json_array_get_element(list, i) : value, scope, scope->depth + 1};
        if (!render(renderer, template, index + 1, token->end, &inner))
            return FALSE;
    }
    return TRUE;
}

static gboolean
render_partial(Renderer *renderer, const SnugToken *token, const Scope *scope)
{
    GString *outer = renderer->indentation;
    g_autoptr(GString) indentation = g_string_new(NULL);
    if (token->text)
        snug_append(indentation, "%s%s", outer->str, token->text);
    renderer->indentation = indentation;
    gboolean rendered = render(renderer, token->partial, 0, token->partial->tokens->len,
                               &(Scope){scope->value, scope->outer, scope->depth + 1});
    renderer->indentation = outer;
    return rendered;
}

static gboolean
check_limits(const Renderer *renderer, const Scope *scope)
{
    if (scope->depth > SNUG_MAX_DEPTH)
        return snug_fail(renderer->error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"),
                         SNUG_MAX_DEPTH);
    if (renderer->steps > MAX_STEPS || renderer->output->len > SNUG_MAX_DOCUMENT_BYTES)
        return snug_fail(renderer->error, SNUG_ERROR_LIMIT,
                         _("the template repeats too much, or writes over %d MiB"),
                         SNUG_MAX_DOCUMENT_BYTES >> 20);
    return TRUE;
}

static gboolean
render_token(Renderer *renderer, const SnugTemplate *template, guint index, const Scope *scope)
{
    const SnugToken *token = &g_array_index(template->tokens, SnugToken, index);
    JsonNode *value = NULL;
    g_autoptr(JsonNode) made = NULL;
    if (!check_limits(renderer, scope) || !evaluate(token, scope, &value, &made, renderer->error))
        return snug_template_locate(renderer->error, template, token->line);
    switch (token->kind) {
    case SNUG_TOKEN_LINE_START:
    case SNUG_TOKEN_TEXT:
        g_string_append(renderer->output, token->text ? token->text : renderer->indentation->str);
        return TRUE;
    case SNUG_TOKEN_ESCAPED:
        append_value(g_string_truncate(renderer->scratch, 0), value);
        snug_append_xml(renderer->output, renderer->scratch->str);
        return TRUE;
    case SNUG_TOKEN_RAW:
        append_value(renderer->output, value);
        return TRUE;
    case SNUG_TOKEN_PARTIAL:
        return !token->partial || render_partial(renderer, token, scope);
    default:
        return render_section(renderer, template, index, value, scope);
    }
}

static gboolean
render(Renderer *renderer, const SnugTemplate *template, guint start, guint end, const Scope *scope)
{
    for (guint i = start; i < end; i = MAX(i + 1, g_array_index(template->tokens, SnugToken, i).end)) {
        renderer->steps++;
        if (!render_token(renderer, template, i, scope))
            return FALSE;
    }
    return TRUE;
}

GBytes *
snug_mustache_render(const SnugMustache *mustache, JsonNode *data, GError **error)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(GString) indentation = g_string_new(NULL);
    Renderer renderer = {output, scratch, indentation, .error = error};
    if (!render(&renderer, mustache->root, 0, mustache->root->tokens->len, &(Scope){data}))
        return NULL;
    return g_string_free_to_bytes(g_steal_pointer(&output));
}
