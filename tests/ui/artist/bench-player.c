/* Usage: bench-player FOLDER [TEXTURE]
 *
 * Plays the folder's first clip at 60 frames a second in the real window, and prints what that costs. */
#include "ui/application.h"
#include "ui/window/window.h"

#include <time.h>

enum { SECONDS = 4 };

static guint paints;

static void
count_paint(void)
{
    paints++;
}

static double
thread_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void
run_for(guint seconds)
{
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_timeout_add_once(seconds * 1000, (GSourceOnceFunc)g_main_loop_quit, loop);
    g_main_loop_run(loop);
}

static void
measure(const char *what)
{
    run_for(1);
    paints = 0;
    double start = thread_milliseconds();
    run_for(SECONDS);
    g_print("%-12s %5.1f frames a second, %5.2f ms of CPU each\n", what, (double)paints / SECONDS,
            paints ? (thread_milliseconds() - start) / paints : 0);
}

static void
press(GtkWidget *widget, const char *tooltip_start)
{
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    if (GTK_IS_BUTTON(widget) && tooltip && g_str_has_prefix(tooltip, tooltip_start))
        g_signal_emit_by_name(widget, "clicked");
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        press(child, tooltip_start);
}

int
main(int argc, char **argv)
{
    g_autoptr(GApplication) application = snug_application_new();
    g_return_val_if_fail(argc >= 2 && g_application_register(application, NULL, NULL), EXIT_FAILURE);
    GtkWidget *window = GTK_WIDGET(snug_window_new(GTK_APPLICATION(application)));
    SnugSession *session = snug_window_get_session(SNUG_WINDOW(window));
    gtk_window_present(GTK_WINDOW(window));
    g_signal_connect(gtk_widget_get_frame_clock(window), "after-paint", count_paint, NULL);

    snug_session_set(session, NULL, "frame-rate", "60", NULL, NULL);
    snug_session_set(session, NULL, "texture", argc > 2 ? argv[2] : "png", NULL, NULL);
    snug_session_add_paths(session, (const char *[]){argv[1], NULL});
    while (snug_session_is_busy(session) || snug_session_get_file_bytes(session) == 0)
        g_main_context_iteration(NULL, TRUE);
    g_action_group_activate_action(G_ACTION_GROUP(window), "view", g_variant_new_string("animation"));
    run_for(1);

    press(window, "Play (");
    measure("playing");
    press(window, "Show the step before");
    measure("onion skin");
    g_action_group_activate_action(G_ACTION_GROUP(window), "view", g_variant_new_string("atlas"));
    measure("hidden");
    return EXIT_SUCCESS;
}
