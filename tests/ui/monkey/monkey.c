/* Usage: monkey FOLDER STEPS SEED
 *
 * Plays rounds of random moves in one window, with any warning fatal. test-monkey.py runs this. The seed
 * fixes the dice but not the workers' pace, so each move is printed. */
#include "monkey.h"
#include "project/project-file.h"
#include "ui/application.h"
#include "ui/session/session-private.h"

#include <malloc.h>

enum { ROUND_STEPS = 100, QUIET_MS = 300, WARM_ROUNDS = 3, MAX_GROWTH = 12 << 20, CACHE_BYTES = 1 << 20 };

static Monkey monkey;
static guint steps_left;

/* A sanitizer has an allocator of its own. */
size_t sanitizer_heap_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes") __attribute__((weak));

static gint64
heap_bytes(void)
{
    return (gint64)(sanitizer_heap_bytes ? sanitizer_heap_bytes()
                                         : mallinfo2().uordblks + mallinfo2().hblkhd);
}

static void
raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
}

static void
pause_for(guint milliseconds)
{
    gboolean is_over = FALSE;
    g_timeout_add_once(milliseconds, raise_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

static void
wait_for_preview(void)
{
    while (snug_session_is_busy(monkey.session))
        g_main_context_iteration(NULL, TRUE);
}

static void
wait_for_everything(void)
{
    do
        pause_for(QUIET_MS);
    while (snug_session_is_busy(monkey.session) || snug_session_is_surveying(monkey.session) ||
           monkey.window->exporting);
    dismiss_dialogs(&monkey);
}

/* Most steps leave work under way, for the next to cancel. */
static void
take_step(void)
{
    make_a_move(&monkey);
    guint patience = roll(&monkey, 8);
    if (patience < 3)
        wait_for_preview();
    if (patience < 6)
        pause_for(roll(&monkey, 30));
    dismiss_dialogs(&monkey);
}

static void
check_undo_and_redo(const SnugProject *first)
{
    g_autoptr(SnugProject) last = snug_project_ref(snug_session_get_project(monkey.session));
    g_autoptr(GBytes) text = snug_project_to_bytes(last, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugProject) reopened = snug_project_parse(text, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(snug_project_equal(reopened, last));

    guint depth = 0;
    for (; snug_session_can_undo(monkey.session); depth++)
        snug_session_undo(monkey.session);
    for (guint i = 0; i < depth; i++)
        snug_session_redo(monkey.session);
    g_assert_true(snug_project_equal(snug_session_get_project(monkey.session), reopened));
    for (guint i = 0; i < depth; i++)
        snug_session_undo(monkey.session);
    g_assert_true(snug_project_equal(snug_session_get_project(monkey.session), first));
    g_assert_false(snug_session_is_modified(monkey.session));
}

/* The new one is small, so that entries are also pushed out while they are in use. */
static void
empty_cache(void)
{
    snug_cache_unref(monkey.session->cache);
    monkey.session->cache = snug_cache_new(CACHE_BYTES);
}

static void
start_round(void)
{
    draw_all_art(&monkey);
    g_autoptr(GFile) art = g_file_new_build_filename(monkey.folder, "art", NULL);
    snug_window_take_files(monkey.window, &art, 1);
    wait_for_preview();
}

/* Returns the memory that is in use once the window is back where it began. */
static gint64
play_round(const SnugProject *first, guint steps)
{
    start_round();
    for (guint i = 0; i < steps; i++, steps_left--)
        take_step();
    wait_for_everything();
    check_undo_and_redo(first);
    wait_for_everything();
    empty_cache();
    pause_for(QUIET_MS);
    return heap_bytes();
}

static GtkMenuButton *
find_menu_button(GtkWidget *widget)
{
    GtkMenuButton *found = GTK_IS_MENU_BUTTON(widget) && gtk_menu_button_get_primary(GTK_MENU_BUTTON(widget))
                               ? GTK_MENU_BUTTON(widget)
                               : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_menu_button(child);
    return found;
}

static void
close_in_mid_work(void)
{
    start_round();
    for (guint i = 0; i < 5; i++)
        make_a_move(&monkey);
    dismiss_dialogs(&monkey);
    gtk_menu_button_popup(find_menu_button(GTK_WIDGET(monkey.window)));
    pause_for(roll(&monkey, 30));
    g_object_add_weak_pointer(G_OBJECT(monkey.session), (gpointer *)&monkey.session);
    gtk_window_destroy(GTK_WINDOW(monkey.window));
    for (guint tries = 0; tries < 100 && monkey.session; tries++)
        pause_for(QUIET_MS);
    g_assert_null(monkey.session);
    pause_for(QUIET_MS);
}

static void
test_monkey(void)
{
    g_autoptr(GApplication) application = snug_application_new();
    g_assert_true(g_application_register(application, NULL, NULL));
    monkey.window = snug_window_new(GTK_APPLICATION(application));
    monkey.session = snug_window_get_session(monkey.window);
    gtk_window_present(GTK_WINDOW(monkey.window));

    g_autoptr(SnugProject) first = snug_project_new();
    guint round_count = (steps_left + ROUND_STEPS - 1) / ROUND_STEPS;
    gint64 warm_bytes = 0;
    gint64 last_bytes = G_MAXINT64;
    for (guint round = 1; round <= round_count; round++) {
        gint64 bytes = play_round(first, MIN(steps_left, ROUND_STEPS));
        g_test_message("After round %u, %" G_GINT64_FORMAT " KiB are in use", round, bytes >> 10);
        /* Panels are made when first seen, which takes a few MB. A hidden view may still hold an old cache,
         * so the least counts. */
        if (round <= WARM_ROUNDS)
            warm_bytes = MAX(warm_bytes, bytes);
        if (round + WARM_ROUNDS > round_count)
            last_bytes = MIN(last_bytes, bytes);
    }
    if (last_bytes - warm_bytes > MAX_GROWTH)
        g_test_fail_printf("Memory grew by %" G_GINT64_FORMAT " KiB", (last_bytes - warm_bytes) >> 10);
    close_in_mid_work();
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 4);
    g_autoptr(GRand) chance = g_rand_new_with_seed((guint32)g_ascii_strtoull(argv[3], NULL, 10));
    monkey = (Monkey){.chance = chance, .folder = argv[1]};
    steps_left = (guint)g_ascii_strtoull(argv[2], NULL, 10);
    g_test_add_func("/window/monkey", test_monkey);
    return g_test_run();
}
