/* Usage: window FOLDER
 *
 * Times the real window from inside, and prints a name and milliseconds on each line. window.py runs this. */
#include "stopwatch.h"
#include "ui/widgets/viewport.h"

enum { REPEATS = 7, FRAMES = 41 };

static int
compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
report(const char *name, double *times, guint count)
{
    qsort(times, count, sizeof *times, compare_times);
    g_print("%s %.1f\n", name, times[count / 2]);
}

static void
report_longest_callback(const char *name)
{
    settle();
    report(name, &loop.longest_callback, 1);
    loop.longest_callback = 0;
}

static void
time_drop(SnugWindow *window, const char *folder)
{
    SnugSession *session = snug_window_get_session(window);
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(folder);
    double start = milliseconds(CLOCK_MONOTONIC);
    double work = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    snug_window_take_files(window, &file, 1);
    while (!snug_session_get_preview(session))
        g_main_context_iteration(NULL, TRUE);
    wait_for_paint();
    report("first-sprites", &(double){milliseconds(CLOCK_MONOTONIC) - start}, 1);
    report("first-sprites-cpu", &(double){milliseconds(CLOCK_PROCESS_CPUTIME_ID) - work}, 1);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    wait_for_atlas(session);
    report("all-sprites", &(double){milliseconds(CLOCK_MONOTONIC) - start}, 1);
    report_longest_callback("callback-drop");
}

/* Every padding is new, so that no layout comes from the cache. */
static void
time_edits(SnugSession *session)
{
    double times[REPEATS];
    double work[REPEATS];
    for (guint i = 0; i < REPEATS; i++) {
        g_autofree char *padding = g_strdup_printf("%u", 3 + i);
        times[i] = -milliseconds(CLOCK_MONOTONIC);
        work[i] = -milliseconds(CLOCK_PROCESS_CPUTIME_ID);
        snug_session_set(session, NULL, "padding", padding, NULL, NULL);
        wait_for_atlas(session);
        times[i] += milliseconds(CLOCK_MONOTONIC);
        work[i] += milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    }
    report("new-layout", times, REPEATS);
    report("new-layout-cpu", work, REPEATS);
    report_longest_callback("callback-edit");
}

static void
repaint(GtkWidget *window, guint frame)
{
    snug_widget_set_class(window, "view", frame % 2 == 1);
}

static void
pan(GtkWidget *window, guint frame)
{
    snug_viewport_pan(snug_viewport_find(window), frame % 2 ? 9 : -9, frame % 2 ? 5 : -5);
}

static void
zoom(GtkWidget *window, guint frame)
{
    SnugViewport *viewport = snug_viewport_find(window);
    snug_viewport_set_zoom(viewport, snug_viewport_get_zoom(viewport) * 1.1);
}

static void
time_frames(const char *name, GtkWidget *window, void (*change)(GtkWidget *window, guint frame))
{
    double times[FRAMES];
    for (guint frame = 0; frame < FRAMES; frame++) {
        change(window, frame + 1);
        wait_for_paint();
        times[frame] = loop.last_paint;
    }
    change(window, 0);
    report(name, times, FRAMES);
}

int
main(int argc, char **argv)
{
    g_return_val_if_fail(argc == 2, EXIT_FAILURE);
    SnugWindow *window = open_timed_window();
    GtkWidget *widget = GTK_WIDGET(window);
    time_frames("empty-repaint", widget, repaint);
    settle();
    loop.longest_callback = 0;
    time_drop(window, argv[1]);
    time_edits(snug_window_get_session(window));
    time_frames("pan-fitted", widget, pan);
    time_frames("zoom", widget, zoom);
    snug_viewport_set_zoom(snug_viewport_find(widget), 1);
    time_frames("pan-actual-size", widget, pan);
    return EXIT_SUCCESS;
}
