#include "stopwatch.h"

#include "ui/application.h"

enum { SETTLE_MS = 600 };

LoopTimes loop;

double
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
    loop.longest_paint = MAX(loop.longest_paint, loop.last_paint);
    loop.paints++;
}

void
wait_for_paint(void)
{
    for (guint paints = loop.paints; loop.paints == paints;)
        g_main_context_iteration(NULL, TRUE);
}

void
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

void
settle(void)
{
    gboolean is_over = FALSE;
    g_timeout_add_once(SETTLE_MS, raise_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

void
wait_for_survey(SnugSession *session)
{
    while (snug_session_is_busy(session) || snug_session_is_surveying(session))
        g_main_context_iteration(NULL, TRUE);
}

static void
list_widgets(GtkWidget *widget, GPtrArray *widgets)
{
    g_ptr_array_add(widgets, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        list_widgets(child, widgets);
}

gpointer
find_widget(gpointer root, GType type)
{
    g_autoptr(GPtrArray) widgets = g_ptr_array_new();
    list_widgets(root, widgets);
    for (guint i = 0; i < widgets->len; i++)
        if (g_type_is_a(G_OBJECT_TYPE(widgets->pdata[i]), type))
            return widgets->pdata[i];
    g_error("The window has no %s", g_type_name(type));
}

SnugWindow *
open_timed_window(void)
{
    GApplication *application = snug_application_new();
    if (!g_application_register(application, NULL, NULL))
        g_error("The application could not start");
    SnugWindow *window = snug_window_new(GTK_APPLICATION(application));
    gtk_window_present(GTK_WINDOW(window));
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    g_signal_connect(frames, "before-paint", paint_began, NULL);
    g_signal_connect(frames, "after-paint", paint_ended, NULL);
    g_main_context_set_poll_func(NULL, timed_poll);
    settle();
    return window;
}
