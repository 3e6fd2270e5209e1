/* A parsed template, which mustache-parse.c makes and mustache-render.c runs. */
#pragma once

#include "sheet/mustache.h"

typedef enum {
    SNUG_FORMATTER_ADD,
    SNUG_FORMATTER_SUBTRACT,
    SNUG_FORMATTER_MULTIPLY,
    SNUG_FORMATTER_DIVIDE,
    SNUG_FORMATTER_OFFSET_LEFT,
    SNUG_FORMATTER_OFFSET_RIGHT,
    SNUG_FORMATTER_MIRROR,
    SNUG_FORMATTER_ESCAPE_NAME,
    SNUG_FORMATTER_JSON,
} SnugFormatterKind;

/* A constant, or else a dotted name. No parts stand for `.`, the current value. */
typedef struct {
    JsonNode *constant;
    GStrv parts;
} SnugOperand;

typedef struct {
    SnugFormatterKind kind;
    SnugOperand arguments[2];
} SnugFormatter;

typedef enum {
    SNUG_TOKEN_LINE_START, /* where a partial is indented */
    SNUG_TOKEN_TEXT,
    SNUG_TOKEN_ESCAPED,
    SNUG_TOKEN_RAW,
    SNUG_TOKEN_SECTION,
    SNUG_TOKEN_INVERTED,
    SNUG_TOKEN_PARTIAL,
} SnugTokenKind;

typedef struct SnugTemplate SnugTemplate;

typedef struct {
    SnugTokenKind kind;
    guint line;
    char *text; /* the text itself, a section's name, or a partial's indentation */
    SnugOperand operand;
    GArray *filters; /* SnugFormatter, or NULL */
    guint end;       /* of a section, the index of the token after it */
    const SnugTemplate *partial;
} SnugToken;

struct SnugTemplate {
    char *path;
    GArray *tokens; /* SnugToken */
};

struct SnugMustache {
    const SnugTemplate *root;
    GHashTable *templates; /* from a path to its SnugTemplate */
    GHashTable *paths;     /* of all that were asked for, found or not */
    SnugHash hash;
};

/* Puts the file and the line before an error's message, and returns FALSE. */
gboolean snug_template_locate(GError **error, const SnugTemplate *template, guint line);
