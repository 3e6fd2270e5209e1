/* What the commands print in common. Everything is UTF-8, as file names are. */
#pragma once

#include "atlas/problem.h"
#include "base/json.h"

#include <stdio.h>

void snug_print_error(const char *message);
void snug_print_note(const char *message);

/* On standard error. If `quiet`, only those that make a command fail. */
void snug_print_problems(const GPtrArray *problems, gboolean quiet);

/* For paths and messages, which may not be UTF-8. NULL puts nothing. */
void snug_json_put_text(SnugJsonWriter *json, const char *key, const char *bytes);
void snug_json_put_texts(SnugJsonWriter *json, const char *key, const GPtrArray *texts);
void snug_json_put_problems(SnugJsonWriter *json, const GPtrArray *problems);

/* Finishes the writer. */
void snug_print_json(SnugJsonWriter *json);

/* The report of a command that failed before it had one of its own. */
void snug_print_json_failure(const char *message);

/* Shows on a terminal only. A share of 1 takes it away again. */
void snug_print_progress(double share, gpointer unused);

/* Lines up cells in columns: the first `left_columns` and the last to the left, the rest to the right. `rows`
 * holds a GStrv for each. */
void snug_print_table(const GPtrArray *rows, guint left_columns);
