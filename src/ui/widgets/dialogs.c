#include "ui/widgets/dialogs.h"

enum { LONG_LIST = 8 };

typedef struct {
    GtkWidget *owner;
    SnugChosenFunc chosen;
} Choosing;

typedef struct {
    GtkWidget *owner;
    char *path;
} Showing;

typedef struct {
    gpointer owner;
    AdwMessageDialog *dialog;
    GtkWidget *control, *complaint;
    gboolean (*check)(gpointer owner, const char *text, GError **error);
    SnugEnteredFunc entered;
} Prompting;

static GtkWindow *
window_of(gpointer widget)
{
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

static void
chooser_closed(GtkNativeDialog *native, int response, gpointer data)
{
    g_autofree Choosing *choosing = data;
    g_autoptr(GtkNativeDialog) dialog = native;
    g_autoptr(GtkWidget) owner = choosing->owner;
    if (response != GTK_RESPONSE_ACCEPT || !gtk_widget_get_realized(owner))
        return;

    g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file))
            g_strv_builder_add(builder, g_file_peek_path(file));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0])
        choosing->chosen(owner, (const char *const *)paths);
}

void
snug_choose_files(gpointer owner, const SnugChooser *chooser, SnugChosenFunc chosen)
{
    GtkFileChooserNative *native =
        gtk_file_chooser_native_new(chooser->title, window_of(owner), chooser->action, chooser->accept, NULL);
    GtkFileChooser *files = GTK_FILE_CHOOSER(native);
    gtk_file_chooser_set_select_multiple(files, chooser->multiple);
    if (chooser->filter)
        gtk_file_chooser_add_filter(files, chooser->filter);
    if (chooser->folder) {
        g_autoptr(GFile) folder = g_file_new_for_path(chooser->folder);
        gtk_file_chooser_set_current_folder(files, folder, NULL);
    }
    if (chooser->name)
        gtk_file_chooser_set_current_name(files, chooser->name);

    Choosing *choosing = g_memdup2(&(Choosing){g_object_ref(owner), chosen}, sizeof(Choosing));
    g_signal_connect(native, "response", G_CALLBACK(chooser_closed), choosing);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

void
snug_ask(gpointer owner, const char *heading, const char *body, const SnugAnswer *answers,
         SnugAnsweredFunc answered)
{
    g_autofree char *text = g_utf8_make_valid(body, -1);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window_of(owner), heading, text));
    adw_message_dialog_set_close_response(dialog, answers->id);
    for (const SnugAnswer *answer = answers; answer->id; answer++) {
        adw_message_dialog_add_response(dialog, answer->id, answer->label);
        adw_message_dialog_set_response_appearance(dialog, answer->id, answer->appearance);
        if (answer == answers || answer->appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, answer->id);
    }
    if (answered)
        g_signal_connect_object(dialog, "response", G_CALLBACK(answered), owner, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static char *
read_prompt(const Prompting *prompting)
{
    if (GTK_IS_EDITABLE(prompting->control))
        return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(prompting->control))));
    return g_strdup(
        gtk_string_object_get_string(gtk_drop_down_get_selected_item(GTK_DROP_DOWN(prompting->control))));
}

static void
prompt_edited(const Prompting *prompting)
{
    g_autofree char *text = read_prompt(prompting);
    g_autoptr(GError) error = NULL;
    gboolean is_right = *text && (!prompting->check || prompting->check(prompting->owner, text, &error));
    adw_message_dialog_set_response_enabled(prompting->dialog, "accept", is_right);
    gtk_label_set_label(GTK_LABEL(prompting->complaint), error ? error->message : "");
    gtk_widget_set_visible(prompting->complaint, error != NULL);
}

static void
prompt_accepted(const Prompting *prompting)
{
    g_autofree char *text = read_prompt(prompting);
    if (adw_message_dialog_get_response_enabled(prompting->dialog, "accept"))
        prompting->entered(prompting->owner, text);
}

static Prompting *
present_prompt(gpointer owner, const SnugPrompt *prompt, GtkWidget *control, SnugEnteredFunc entered)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    AdwMessageDialog *dialog =
        g_object_new(ADW_TYPE_MESSAGE_DIALOG, "transient-for", window_of(owner), "heading", prompt->heading,
                     "body", prompt->body, "extra-child", box, "close-response", "cancel", NULL);
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "accept", prompt->accept, NULL);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");

    Prompting *prompting = g_new(Prompting, 1);
    snug_box_add(box, control);
    *prompting = (Prompting){owner,         dialog,
                             control,       snug_box_add(box, snug_paragraph_new(NULL, "caption error")),
                             prompt->check, entered};
    g_object_set_data_full(G_OBJECT(dialog), "snug-prompting", prompting, g_free);
    g_signal_connect_swapped(dialog, "response::accept", G_CALLBACK(prompt_accepted), prompting);
    prompt_edited(prompting);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(control);
    return prompting;
}

void
snug_ask_for_name(gpointer owner, const SnugPrompt *prompt, SnugEnteredFunc entered)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", prompt->text, "activates-default", TRUE, NULL);
    snug_widget_describe(entry, _("Name"), NULL);
    Prompting *prompting = present_prompt(owner, prompt, entry, entered);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(prompt_edited), prompting);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, prompt->selected);
}

void
snug_ask_to_pick(gpointer owner, const SnugPrompt *prompt, const char *const *options,
                 SnugEnteredFunc entered)
{
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(options)),
                                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    gtk_drop_down_set_enable_search(GTK_DROP_DOWN(list), g_strv_length((char **)options) > LONG_LIST);
    snug_widget_describe(list, prompt->heading, NULL);
    present_prompt(owner, prompt, list, entered);
}

void
snug_show_error(gpointer owner, const char *heading, const GError *error)
{
    snug_ask(owner, heading, error->message, (SnugAnswer[]){{"close", _("_Close")}, {NULL}}, NULL);
}

void
snug_open_folder(gpointer owner, const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    gtk_show_uri(window_of(owner), uri, GDK_CURRENT_TIME);
}

static void
file_manager_answered(GObject *bus, GAsyncResult *result, gpointer data)
{
    g_autofree Showing *showing = data;
    g_autoptr(GtkWidget) owner = showing->owner;
    g_autofree char *path = showing->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GVariant) answer =
        bus ? g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL) : NULL;
    if (!answer && gtk_widget_get_realized(owner))
        snug_open_folder(owner, folder);
}

void
snug_show_in_file_manager(gpointer owner, const char *path)
{
    GDBusConnection *bus = g_application_get_dbus_connection(g_application_get_default());
    Showing *showing = g_memdup2(&(Showing){g_object_ref(owner), g_strdup(path)}, sizeof(Showing));
    if (!bus) {
        file_manager_answered(NULL, NULL, showing);
        return;
    }
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    const char *uris[] = {uri, NULL};
    g_dbus_connection_call(bus, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1",
                           "org.freedesktop.FileManager1", "ShowItems", g_variant_new("(^ass)", uris, ""),
                           NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, file_manager_answered, showing);
}

void
snug_show_about(gpointer owner)
{
    adw_show_about_window(window_of(owner), "application-name", "Snugsheet", "application-icon", SNUG_APP_ID,
                          "version", SNUG_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
                          _("Packs sprites into atlases for game engines."), NULL);
}
