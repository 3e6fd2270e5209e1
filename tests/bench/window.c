/* Usage: window FOLDER
 *
 * Times the real window from inside, and prints a name and milliseconds on each line. window.py runs this. */
#include "ui/window/window.h"
#include "ui/application.h"
#include "ui/widgets/viewport.h"
#include "ui/window/status-bar.h"

#include <time.h>

enum { REPEATS = 7, FRAMES = 41, SETTLE_MS = 600 };

/* The main thread's CPU time is what is counted, because other programs cannot stretch it. */
static struct {
    double woke_at, paint_began_at;
    double painting; /* since the main loop woke */
    double longest_callback, last_paint;
    guint paints;
} loop;

static double
milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int
timed_poll(GPollFD *fds, guint count, int timeout)
{
    double busy = milliseconds(CLOCK_THREAD_CPUTIME_ID) - loop.woke_at - loop.painting;
    loop.longest_callback = MAX(loop.longest_callback, busy);
    int result = g_poll(fds, count, timeout);
    loop.woke_at = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    loop.painting = 0;
    return result;
}

static void
paint_began(void)
{
    loop.paint_began_at = milliseconds(CLOCK_THREAD_CPUTIME_ID);
}

static void
paint_ended(void)
{
    loop.last_paint = milliseconds(CLOCK_THREAD_CPUTIME_ID) - loop.paint_began_at;
    loop.painting += loop.last_paint;
    loop.paints++;
}

static void
wait_for_paint(void)
{
    for (guint paints = loop.paints; loop.paints == paints;)
        g_main_context_iteration(NULL, TRUE);
}

static void
wait_for_atlas(SnugSession *session)
{
    while (snug_session_is_busy(session))
        g_main_context_iteration(NULL, TRUE);
    wait_for_paint();
}

static void
raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
}

static void
settle(void)
{
    gboolean is_over = FALSE;
    g_timeout_add_once(SETTLE_MS, raise_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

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
time_selection(SnugSession *session)
{
    const SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    const char *key = snug_atlas_frame(atlas, atlas->frames->len / 2)->key;
    snug_session_select(session, &key, 1);
    settle();
    snug_session_select(session, NULL, 0);
    report_longest_callback("callback-select");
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

static void
wait_for_survey(SnugSession *session)
{
    while (snug_session_is_busy(session) || snug_session_is_surveying(session))
        g_main_context_iteration(NULL, TRUE);
}

static void
open_problem_list(GtkWidget *widget)
{
    if (SNUG_IS_STATUS_BAR(widget))
        snug_status_bar_show_problems(SNUG_STATUS_BAR(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        open_problem_list(child);
}

static void
time_many_atlases(SnugWindow *window)
{
    SnugSession *session = snug_window_get_session(window);
    g_action_group_activate_action(G_ACTION_GROUP(window), "view", g_variant_new_string("atlas"));
    settle();
    loop.longest_callback = 0;
    snug_session_set_each_folder(session, TRUE);
    wait_for_survey(session);
    report_longest_callback("callback-atlases");
    open_problem_list(GTK_WIDGET(window));
    report_longest_callback("callback-problems");
    g_action_group_activate_action(G_ACTION_GROUP(window), "view", g_variant_new_string("overview"));
    wait_for_survey(session);
    report_longest_callback("callback-overview");
}

int
main(int argc, char **argv)
{
    g_autoptr(GApplication) application = snug_application_new();
    g_return_val_if_fail(argc == 2 && g_application_register(application, NULL, NULL), EXIT_FAILURE);
    SnugWindow *window = snug_window_new(GTK_APPLICATION(application));
    GtkWidget *widget = GTK_WIDGET(window);
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect(gtk_widget_get_frame_clock(widget), "before-paint", paint_began, NULL);
    g_signal_connect(gtk_widget_get_frame_clock(widget), "after-paint", paint_ended, NULL);
    g_main_context_set_poll_func(NULL, timed_poll);
    settle();

    time_frames("empty-repaint", widget, repaint);
    settle();
    loop.longest_callback = 0;
    time_drop(window, argv[1]);
    time_edits(snug_window_get_session(window));
    time_frames("pan-fitted", widget, pan);
    time_frames("zoom", widget, zoom);
    snug_viewport_set_zoom(snug_viewport_find(widget), 1);
    time_frames("pan-actual-size", widget, pan);
    time_selection(snug_window_get_session(window));
    g_action_group_activate_action(G_ACTION_GROUP(window), "view", g_variant_new_string("formats"));
    report_longest_callback("callback-formats");
    time_many_atlases(window);
    return EXIT_SUCCESS;
}
