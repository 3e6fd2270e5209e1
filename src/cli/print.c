#include "cli/print.h"

#include <unistd.h>

static gboolean has_printed_json;

/* A file's name may hold escape sequences, which a terminal would obey. */
static void
print_line(const char *prefix, const char *message)
{
    g_autofree char *text = g_utf8_make_valid(message, -1);
    for (char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '?';
    fprintf(stderr, "%s: %s\n", prefix, text);
}

void
snug_print_error(const char *message)
{
    print_line("snugsheet-cli", message);
}

void
snug_print_note(const char *message)
{
    print_line(_("note"), message);
}

void
snug_print_problems(const GPtrArray *problems, gboolean quiet)
{
    for (guint i = 0; i < problems->len; i++) {
        const SnugProblem *problem = problems->pdata[i];
        gboolean is_fault = snug_problem_is_fault(problem);
        if (is_fault || !quiet)
            print_line(is_fault ? _("problem") : _("note"), problem->message);
    }
}

void
snug_json_put_text(SnugJsonWriter *json, const char *key, const char *bytes)
{
    g_autofree char *text = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    if (text)
        snug_json_put_string(json, key, text);
}

void
snug_json_put_texts(SnugJsonWriter *json, const char *key, const GPtrArray *texts)
{
    snug_json_begin_array(json, key);
    for (guint i = 0; i < texts->len; i++)
        snug_json_put_text(json, NULL, texts->pdata[i]);
    snug_json_end(json);
}

void
snug_json_put_problems(SnugJsonWriter *json, const GPtrArray *problems)
{
    snug_json_begin_array(json, "problems");
    for (guint i = 0; i < problems->len; i++) {
        const SnugProblem *problem = problems->pdata[i];
        snug_json_begin_object(json, NULL);
        snug_json_put_string(json, "kind", snug_problem_kind_id(problem->kind));
        snug_json_put_boolean(json, "fault", snug_problem_is_fault(problem));
        snug_json_put_text(json, "path", problem->path);
        snug_json_put_string(json, "message", problem->message);
        snug_json_end(json);
    }
    snug_json_end(json);
}

void
snug_print_json(SnugJsonWriter *json)
{
    g_autoptr(GBytes) text = snug_json_writer_finish(json);
    fwrite(g_bytes_get_data(text, NULL), 1, g_bytes_get_size(text), stdout);
    has_printed_json = TRUE;
}

void
snug_print_json_failure(const char *message)
{
    if (has_printed_json)
        return;
    SnugJsonWriter *json = snug_json_writer_new(1);
    snug_json_put_boolean(json, "ok", FALSE);
    snug_json_put_text(json, "error", message);
    snug_print_json(json);
}

void
snug_print_progress(double share, gpointer)
{
    if (!isatty(fileno(stderr)))
        return;
    if (share < 1)
        fprintf(stderr, "%3d%%\r", (int)(share * 100));
    else
        fputs("    \r", stderr);
}

static int
display_width(const char *text)
{
    int width = 0;
    for (const char *c = text; *c; c = g_utf8_next_char(c))
        width += g_unichar_iswide(g_utf8_get_char(c)) ? 2 : 1;
    return width;
}

void
snug_print_table(const GPtrArray *rows, guint left_columns)
{
    guint count = g_strv_length(rows->pdata[0]);
    g_autofree int *widths = g_new0(int, count);
    for (guint i = 0; i < rows->len; i++)
        for (guint column = 0; column < count; column++)
            widths[column] = MAX(widths[column], display_width(((char **)rows->pdata[i])[column]));
    for (guint i = 0; i < rows->len; i++) {
        char **cells = rows->pdata[i];
        for (guint column = 0; column + 1 < count; column++) {
            int spare = widths[column] - display_width(cells[column]),
                before = column < left_columns ? 0 : spare;
            printf("%*s%s%*s  ", before, "", cells[column], spare - before, "");
        }
        puts(cells[count - 1]);
    }
}
