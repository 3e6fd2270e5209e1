/* One harness for each family of parsers. A harness returns for any bytes, and aborts on a broken promise. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *name;
    void (*run)(GBytes *input);
} Harness;

/* Ends with an empty row. */
extern const Harness harnesses[];

void fuzz_binary(GBytes *input);
void fuzz_export(GBytes *input);
void fuzz_import(GBytes *input);
void fuzz_project(GBytes *input);
void fuzz_sheet(GBytes *input);
void fuzz_template(GBytes *input);
void fuzz_texture(GBytes *input);

/* A refusal must come with its reason, and a result without one. */
void require_result_or_error(gconstpointer result, const GError *error);

/* ---- The scratch folder, which is the only place that a harness writes to ---- */

char *scratch_path(const char *name);
void scratch_put(const char *name, GBytes *content);
void scratch_put_white_image(const char *name, int width, int height);

/* Empties the folder, and fills it with the files of an input. Each is its name, a line end and its content,
 * and a form feed on a line of its own comes between two. Returns the path of the first, or NULL. */
char *scratch_unfold(GBytes *input);
