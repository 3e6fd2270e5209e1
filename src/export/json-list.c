#include "export/json-list.h"

typedef struct {
    GString *text;      /* NULL once it is removed */
    char *lead;         /* the white space before it */
    JsonObject *parsed; /* NULL for a new one */
} Element;

struct SnugJsonList {
    GBytes *whole;
    SnugSpan span;
    GArray *elements;
    /* New objects are spaced as the first old one is. */
    char *element_lead, *member_lead, *object_tail, *list_tail;
    const char *colon;
};

static char *
space_before(const char *end)
{
    const char *start = end;
    while (g_ascii_isspace(start[-1]))
        start--;
    return g_strndup(start, (gsize)(end - start));
}

static SnugSpan
span_of(const GString *text)
{
    return (SnugSpan){text->str, text->str + text->len};
}

static void
clear_element(gpointer data)
{
    Element *element = data;
    if (element->text)
        g_string_free(element->text, TRUE);
    g_free(element->lead);
}

static void
learn_spacing(SnugJsonList *list)
{
    const Element *first = list->elements->len ? &g_array_index(list->elements, Element, 0) : NULL;
    const GString *model = first && first->parsed ? first->text : NULL;
    list->element_lead = g_strdup(first ? first->lead : "\n\t\t");
    list->member_lead =
        model ? g_strndup(model->str + 1, strspn(model->str + 1, " \t\r\n")) : g_strdup("\n\t\t\t");
    list->object_tail = model ? space_before(model->str + model->len - 1) : g_strdup("\n\t\t");
    list->list_tail = space_before(list->span.end - 1);
    list->colon = model && !strstr(model->str, "\": ") ? ":" : ": ";
}

SnugJsonList *
snug_json_list_new(GBytes *text, const char *key, JsonArray *parsed)
{
    SnugSpan span = snug_json_span_member(snug_json_span_root(text), key);
    g_autoptr(GArray) children =
        span.start && *span.start == '[' && span.end[-1] == ']' ? snug_json_span_children(span) : NULL;
    if (!children || children->len != json_array_get_length(parsed))
        return NULL;
    g_autoptr(SnugJsonList) list = g_new0(SnugJsonList, 1);
    *list = (SnugJsonList){text, span, g_array_new(FALSE, FALSE, sizeof(Element))};
    g_array_set_clear_func(list->elements, clear_element);
    for (guint i = 0; i < children->len; i++) {
        SnugSpan child = g_array_index(children, SnugSpan, i);
        JsonObject *object = snug_json_object_at(parsed, i);
        if (object && (*child.start != '{' || child.end[-1] != '}'))
            return NULL;
        Element element = {g_string_new_len(child.start, child.end - child.start), space_before(child.start),
                           object};
        g_array_append_val(list->elements, element);
    }
    learn_spacing(list);
    return g_steal_pointer(&list);
}

void
snug_json_list_free(SnugJsonList *list)
{
    g_array_unref(list->elements);
    g_free(list->element_lead);
    g_free(list->member_lead);
    g_free(list->object_tail);
    g_free(list->list_tail);
    g_free(list);
}

guint
snug_json_list_append(SnugJsonList *list)
{
    Element element = {g_string_new("{"), g_strdup(list->element_lead)};
    g_string_append_c(g_string_append(element.text, list->object_tail), '}');
    return g_array_append_val(list->elements, element)->len - 1;
}

void
snug_json_list_remove(SnugJsonList *list, guint index)
{
    Element *element = &g_array_index(list->elements, Element, index);
    g_string_free(g_steal_pointer(&element->text), TRUE);
}

static void
splice(GString *text, const char *start, const char *end, const char *replacement)
{
    gssize position = start - text->str;
    g_string_insert(g_string_erase(text, position, end - start), position, replacement);
}

/* It goes with the comma before it, or after it if it is the first. */
static void
remove_member(GString *text, const GArray *members, SnugSpan value)
{
    const SnugSpan *member = (const SnugSpan *)members->data, *first = member;
    while (member->end != value.end)
        member++;
    if (member > first)
        splice(text, member[-1].end, member->end, "");
    else
        splice(text, member->start, members->len > 1 ? member[1].start : member->end, "");
}

gboolean
snug_json_list_set(SnugJsonList *list, guint index, const char *key, JsonNode *value)
{
    const Element *element = &g_array_index(list->elements, Element, index);
    JsonNode *old = element->parsed ? json_object_get_member(element->parsed, key) : NULL;
    if (old && value ? json_node_equal(old, value) : old == value)
        return FALSE;
    GString *text = element->text;
    SnugSpan span = snug_json_span_member(span_of(text), key);
    g_autoptr(GArray) members = snug_json_span_children(span_of(text));
    g_autofree char *spelled = value ? json_to_string(value, FALSE) : NULL;
    if (span.start && value) {
        splice(text, span.start, span.end, spelled);
    } else if (span.start) {
        remove_member(text, members, span);
    } else if (value) {
        const char *place =
            members->len ? g_array_index(members, SnugSpan, members->len - 1).end : text->str + 1;
        g_autofree char *member = g_strconcat(members->len ? "," : "", list->member_lead, "\"", key, "\"",
                                              list->colon, spelled, NULL);
        splice(text, place, place, member);
    }
    return TRUE;
}

gboolean
snug_json_list_set_string(SnugJsonList *list, guint index, const char *key, const char *value)
{
    g_autoptr(JsonNode) node = value ? json_node_init_string(json_node_alloc(), value) : NULL;
    return snug_json_list_set(list, index, key, node);
}

GBytes *
snug_json_list_to_bytes(const SnugJsonList *list)
{
    gsize size = 0;
    const char *whole = g_bytes_get_data(list->whole, &size), *comma = "";
    GString *text = g_string_new_len(whole, list->span.start + 1 - whole);
    for (guint i = 0; i < list->elements->len; i++) {
        const Element *element = &g_array_index(list->elements, Element, i);
        if (!element->text)
            continue;
        g_string_append(g_string_append(g_string_append(text, comma), element->lead), element->text->str);
        comma = ",";
    }
    const char *closer = list->span.end - 1;
    return g_string_free_to_bytes(
        g_string_append_len(g_string_append(text, list->list_tail), closer, whole + size - closer));
}
