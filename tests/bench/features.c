/* Usage: features FOLDER
 *
 * Uses each feature of the window once, and prints what it took. It changes the art in FOLDER, and writes
 * beside it. window.py runs this. */
#include "project/project-file.h"
#include "stopwatch.h"
#include "ui/window/status-bar.h"
#include "ui/window/window-private.h"

#include <sys/resource.h>

static SnugWindow *window;
static SnugSession *session;
static const char *folder;

static char *
beside_art(const char *name)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    return g_build_filename(parent, name, NULL);
}

static const SnugFrame *
middle_frame(void)
{
    const SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    return snug_atlas_frame(atlas, atlas->frames->len / 2);
}

static void
activate(const char *detailed_action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(detailed_action, &name, &target, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
}

static void
drop(const char *)
{
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    snug_window_take_files(window, &file, 1);
}

/* "key=value", for the selection if there is one. */
static void
set(const char *assignment)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    const GPtrArray *keys = snug_session_get_selection(session);
    g_autoptr(GError) error = NULL;
    snug_session_set(session, keys->len > 0 ? keys : NULL, parts[0], parts[1], NULL, &error);
    g_assert_no_error(error);
}

static void
search(const char *text)
{
    GtkEditable *entry = find_widget(window->sidebar, GTK_TYPE_SEARCH_ENTRY);
    gtk_editable_set_text(entry, text);
    g_signal_emit_by_name(entry, "search-changed");
}

static void
select_one(const char *)
{
    const char *key = middle_frame()->key;
    snug_session_select(session, &key, 1);
}

static void
select_all(const char *)
{
    gtk_selection_model_select_all(gtk_list_view_get_model(find_widget(window->sidebar, GTK_TYPE_LIST_VIEW)));
}

static void
repaint_sprite(const char *)
{
    const SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    g_autoptr(GFile) from = g_file_new_for_path(snug_atlas_frame(atlas, 0)->source->path);
    g_autoptr(GFile) to = g_file_new_for_path(middle_frame()->source->path);
    g_assert_true(g_file_copy(from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
    while (!snug_session_is_busy(session))
        g_main_context_iteration(NULL, TRUE);
}

static void
list_problems(const char *)
{
    snug_status_bar_show_problems(SNUG_STATUS_BAR(window->status_bar));
}

static void
export(const char *name)
{
    g_autofree char *output = beside_art(name);
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    snug_project_set_output(draft, output);
    snug_session_commit(session, draft, NULL);
    activate("export");
}

static void
save(const char *name)
{
    g_autofree char *path = beside_art(name);
    snug_window_save_to(window, path);
}

static void
reopen(const char *name)
{
    g_autofree char *path = beside_art(name);
    snug_window_open_project(window, path);
}

static void
remove_selection(const char *)
{
    snug_session_remove_selection(session);
}

static void
select_sprites(const char *)
{
    const SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    g_autofree const char **keys = g_new(const char *, atlas->frames->len);
    for (guint i = 0; i < atlas->frames->len; i++)
        keys[i] = snug_atlas_frame(atlas, i)->key;
    snug_session_select(session, keys, atlas->frames->len);
}

static void
move_selection(const char *name)
{
    snug_session_move_selection(session, NULL, name);
}

static const struct {
    const char *label; /* NULL for a step that only prepares the next */
    void (*take)(const char *argument);
    const char *argument;
} steps[] = {
    {"Drop the folder", drop},
    {"Change the padding", set, "padding=4"},
    {"Undo", activate, "undo"},
    {"Save a sprite elsewhere", repaint_sprite},
    {"Zoom in", activate, "zoom-in"},
    {"Search", search, "a"},
    {NULL, search, ""},
    {"Select a sprite", select_one},
    {"Give it a pivot", set, "pivot=0.5,1"},
    {"Sprite view", activate, "view::sprite"},
    {"Animation view", activate, "view::animation"},
    {"Scene view", activate, "view::scene"},
    {NULL, activate, "view::atlas"},
    {"Sort by area", activate, "sort-by-area"},
    {"Select all", select_all},
    {"Give all a pivot", set, "pivot=0.5,0.5"},
    {NULL, select_sprites},
    {"Move all to a new atlas", move_selection, "other"},
    {NULL, activate, "undo"},
    {NULL, select_sprites},
    {"Remove all", remove_selection},
    {NULL, activate, "undo"},
    {"Save", save, "game.snug"},
    {"Reopen", reopen, "game.snug"},
    {"Export", export, "output"},
    {"Export unchanged", export, "output"},
    {"Formats view", activate, "view::formats"},
    {NULL, activate, "view::atlas"},
    {"Show at 50%", set, "scale=50"},
    {"One atlas per subfolder", activate, "each-folder"},
    {"Next atlas", activate, "next-atlas"},
    {"Overview", activate, "view::overview"},
    {"Problem list", list_problems},
};

static void
wait_until_shown(void)
{
    while (window->loading || window->saving || window->exporting || snug_session_is_busy(session))
        g_main_context_iteration(NULL, TRUE);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    wait_for_paint();
}

int
main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 2, EXIT_FAILURE);
    folder = argv[1];
    window = open_timed_window();
    session = snug_window_get_session(window);
    g_print("%-26s %9s %9s %17s %14s %9s\n", "", "Shown", "CPU", "Longest callback", "Longest frame",
            "Peak MiB");
    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        loop.longest_callback = loop.longest_paint = 0;
        double shown = -milliseconds(CLOCK_MONOTONIC);
        double work = -milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        steps[i].take(steps[i].argument);
        wait_until_shown();
        shown += milliseconds(CLOCK_MONOTONIC);
        work += milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        settle();
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        if (steps[i].label)
            g_print("%-26s %9.0f %9.0f %17.1f %14.1f %9ld\n", steps[i].label, shown, work,
                    loop.longest_callback, loop.longest_paint, usage.ru_maxrss >> 10);
    }
    return EXIT_SUCCESS;
}
