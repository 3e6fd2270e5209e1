/* Prints the milliseconds that a window's session takes to open PROJECT at the atlas of SPRITE, and then to
 * show a copy of SPRITE that is saved beside it. project.py runs it. */
#include "atlas/watch.h"
#include "files/draft.h"
#include "project/project-file.h"
#include "ui/session/session.h"

static void
refresh(const SnugChanges *changes, gpointer session)
{
    snug_session_refresh(session);
}

static SnugHash
wait_for_other_art(SnugSession *session, SnugHash shown)
{
    for (;;) {
        const SnugPreview *preview = snug_session_get_preview(session);
        if (preview && !preview->is_partial && !snug_hash_equal(&preview->atlas->inputs, &shown))
            return preview->atlas->inputs;
        g_main_context_iteration(NULL, TRUE);
    }
}

static double
milliseconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / 1000;
}

int
main(int argc, char **argv)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(SnugProject) project = argc == 3 ? snug_project_load(argv[1], NULL) : NULL;
    g_autoptr(GBytes) sprite = project ? snug_read_document(argv[2], NULL) : NULL;
    if (!sprite)
        return EXIT_FAILURE;
    g_autoptr(SnugSession) session = snug_session_new();
    g_autofree char *folder = g_path_get_dirname(argv[2]);
    snug_session_open(session, project);
    snug_session_set_where(session, (SnugWhere){0, folder});
    SnugHash shown = wait_for_other_art(session, (SnugHash){});
    g_print("%.0f\n", milliseconds_since(start));

    g_autoptr(SnugWatcher) watcher = snug_watcher_new(refresh, session);
    snug_watcher_follow(watcher, project->path, snug_session_get_preview(session)->plans);
    g_usleep(G_USEC_PER_SEC);
    g_autofree char *copy = g_build_filename(folder, "copy.png", NULL);
    start = g_get_monotonic_time();
    snug_write_document(copy, sprite, NULL);
    wait_for_other_art(session, shown);
    g_print("%.0f\n", milliseconds_since(start));
    return EXIT_SUCCESS;
}
