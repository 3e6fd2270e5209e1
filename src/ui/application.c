#include "ui/application.h"

#include "ui/widgets/toolkit-faults.h"
#include "ui/widgets/widgets.h"
#include "ui/window/window.h"

static const struct {
    const char *action;
    const char *keys[4];
} shortcuts[] = {
    {"app.quit", {"<Control>q"}},
    {"window.close", {"<Control>w"}},
    {"win.new", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.save", {"<Control>s"}},
    {"win.save-as", {"<Control><Shift>s"}},
    {"win.add-images", {"<Control>i"}},
    {"win.add-folder", {"<Control><Shift>i"}},
    {"win.export", {"<Control>e"}},
    {"win.export-to", {"<Control><Shift>e"}},
    {"win.undo", {"<Control>z"}},
    {"win.redo", {"<Control><Shift>z", "<Control>y"}},
    {"win.refresh", {"F5", "<Control>r"}},
    {"win.search", {"<Control>f"}},
    {"win.zoom-in", {"<Control>plus", "<Control>equal", "<Control>KP_Add"}},
    {"win.zoom-out", {"<Control>minus", "<Control>KP_Subtract"}},
    {"win.zoom-fit", {"<Control>0", "<Control>KP_0"}},
    {"win.zoom-original", {"<Control>1", "<Control>KP_1"}},
    {"win.show-outlines", {"<Control>l"}},
    {"win.view::atlas", {"<Alt>1"}},
    {"win.view::formats", {"<Alt>2"}},
    {"win.view::sprite", {"<Alt>3"}},
    {"win.view::animation", {"<Alt>4"}},
    {"win.view::scene", {"<Alt>5"}},
    {"win.view::overview", {"<Alt>6"}},
    {"win.new-atlas", {"<Control>t"}},
    {"win.next-atlas", {"<Control>Page_Down"}},
    {"win.previous-atlas", {"<Control>Page_Up"}},
    {"win.move", {"<Control>m"}},
    {"win.shortcuts", {"<Control>question"}},
};

/* Each window asks about its own unsaved work. */
static void
quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void
start_up(GtkApplication *application)
{
    static const GActionEntry actions[] = {{"quit", quit}};
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions), application);
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
    gtk_window_set_default_icon_name(SNUG_APP_ID);
    snug_guard_against_toolkit_faults();
}

static SnugWindow *
present_new_window(GtkApplication *application)
{
    SnugWindow *window = snug_window_new(application);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void
open_files(GtkApplication *application, GFile **files, int count)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (int i = 0; i < count; i++) {
        if (snug_is_project_file(files[i]))
            snug_window_take_files(present_new_window(application), &files[i], 1);
        else
            g_ptr_array_add(sources, files[i]);
    }
    if (sources->len > 0)
        snug_window_take_files(present_new_window(application), (GFile **)sources->pdata, sources->len);
}

static int
handle_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("snugsheet %s\n", SNUG_VERSION);
    return EXIT_SUCCESS;
}

GApplication *
snug_application_new(void)
{
    GApplication *application = G_APPLICATION(adw_application_new(SNUG_APP_ID, G_APPLICATION_HANDLES_OPEN));
    g_set_application_name("Snugsheet");
    g_application_set_option_context_parameter_string(application, _("[PROJECT.snug | IMAGE… | FOLDER…]"));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Show the version"), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_signal_connect(application, "startup", G_CALLBACK(start_up), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(present_new_window), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return application;
}
