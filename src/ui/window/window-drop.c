/* How sprites come in: dropped, chosen with Add, or given as arguments. */
#include "base/names.h"
#include "import/import.h"
#include "ui/window/window-private.h"

gboolean
snug_is_project_file(GFile *file)
{
    const char *path = g_file_peek_path(file);
    return path && g_ascii_strcasecmp(snug_name_extension(path), ".snug") == 0;
}

void
snug_window_take_files(SnugWindow *self, GFile *const *files, guint count)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(count, NULL, TRUE);
    for (guint i = 0; i < count; i++) {
        const char *path = g_file_peek_path(files[i]);
        if (snug_is_project_file(files[i])) {
            if (count > 1)
                snug_session_notify(self->session, _("Drop a project by itself to open it"));
            else
                snug_window_open_project(self, path);
        } else if (path && snug_import_kind(path) != SNUG_IMPORT_NONE) {
            if (count > 1)
                snug_session_notify(self->session,
                                    _("Drop a sheet or another packer’s project by itself to import it"));
            else
                snug_window_import(self, path);
        } else if (path) {
            g_ptr_array_add(paths, (gpointer)path);
        } else {
            g_autofree char *name = g_file_get_parse_name(files[i]);
            g_autofree char *text = g_strdup_printf(_("“%s” is not on this computer; save it first"), name);
            snug_session_notify(self->session, text);
        }
    }
    if (paths->len > 0)
        snug_session_add_paths(self->session, (const char *const *)paths->pdata);
}

static gboolean
dropped(SnugWindow *self, const GValue *value)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next)
        g_ptr_array_add(files, link->data);
    gtk_widget_set_visible(self->drop_hint, FALSE);
    snug_window_take_files(self, (GFile **)files->pdata, files->len);
    return TRUE;
}

static void
show_drop_hint(GtkDropTarget *target, GParamSpec *property, SnugWindow *self)
{
    if (self->drop_hint)
        gtk_widget_set_visible(self->drop_hint, gtk_drop_target_get_current_drop(target) != NULL);
}

static void
sources_chosen(gpointer window, const char *const *paths)
{
    snug_session_add_paths(SNUG_WINDOW(window)->session, paths);
}

static void
add_images(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Images"));
    gtk_file_filter_add_mime_type(filter, "image/*");
    gtk_file_filter_add_suffix(filter, "plist");
    SnugChooser chooser = {_("Add Images"), _("_Add"), GTK_FILE_CHOOSER_ACTION_OPEN, .multiple = TRUE,
                           .filter = filter};
    snug_choose_files(window, &chooser, sources_chosen);
}

static void
add_folder(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugChooser chooser = {_("Add Folder"), _("_Add"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                           .multiple = TRUE};
    snug_choose_files(window, &chooser, sources_chosen);
}

void
snug_window_init_drop(SnugWindow *self)
{
    static const GActionEntry actions[] = {{"add-images", add_images}, {"add-folder", add_folder}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);

    /* Only copies are accepted, because a move would tell the file manager to delete the art. Capturing keeps
     * text entries from taking a drop as text. */
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(dropped), self);
    g_signal_connect(target, "notify::current-drop", G_CALLBACK(show_drop_hint), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
