/* What is wrong with an atlas, or could be better. */
#pragma once

#include "base/base.h"

typedef enum {
    /* Export refuses while there is one of these. */
    SNUG_PROBLEM_MISSING,
    SNUG_PROBLEM_BROKEN,
    SNUG_PROBLEM_OVERSIZED,
    SNUG_PROBLEM_CLASH,
    SNUG_PROBLEM_SETTINGS,
    /* This one fails the command line only. */
    SNUG_PROBLEM_BUDGET,
    /* The rest are advice. */
    SNUG_PROBLEM_NOTE,
    SNUG_PROBLEM_SHARED_NAME,
    SNUG_PROBLEM_SHARED_PIXELS,
    SNUG_PROBLEM_FAINT_PIXELS,
    SNUG_PROBLEM_LAST_PAGE,
    SNUG_PROBLEM_SHRINKABLE,
} SnugProblemKind;

/* A change of one setting that mends a problem. */
typedef struct {
    char *label; /* for its button */
    char *key;   /* of the sprite or folder to change; NULL for the atlas */
    const char *setting;
    char *value;
} SnugFix;

typedef struct {
    SnugProblemKind kind;
    char *path;    /* of the file or folder at fault, or NULL */
    char *message; /* whole and translated, naming the file */
    GArray *fixes; /* SnugFix, to be applied together; may be empty */
} SnugProblem;

/* A list that owns its problems. */
GPtrArray *snug_problems_new(void);
SnugProblem *snug_problems_add(GPtrArray *problems, SnugProblemKind kind, const char *path,
                               const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Adds those that the list does not hold yet. */
void snug_problems_append(GPtrArray *problems, const GPtrArray *more);
void snug_problem_add_fix(SnugProblem *problem, const char *label, const char *key, const char *setting,
                          const char *value);
void snug_problem_offer_exclusion(SnugProblem *problem, const char *key);

/* Whether it fails the command line. */
gboolean snug_problem_is_fault(const SnugProblem *problem);

gboolean snug_problem_blocks_export(const SnugProblem *problem);
gboolean snug_problems_block_export(const GPtrArray *problems);

/* For reports: "missing", "shared-name". */
const char *snug_problem_kind_id(SnugProblemKind kind);
