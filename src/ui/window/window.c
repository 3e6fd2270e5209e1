#include "ui/inspector/inspector.h"
#include "ui/sidebar/sidebar.h"
#include "ui/views/views.h"
#include "ui/widgets/context-menu.h"
#include "ui/window/recent.h"
#include "ui/window/status-bar.h"
#include "ui/window/welcome.h"
#include "ui/window/window-private.h"

G_DEFINE_FINAL_TYPE(SnugWindow, snug_window, ADW_TYPE_APPLICATION_WINDOW)

SnugSession *
snug_window_get_session(SnugWindow *self)
{
    return self->session;
}

void
snug_window_enable(SnugWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)),
                                enabled);
}

void
snug_window_toast(SnugWindow *self, const char *text, const char *button, const char *action)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    adw_toast_overlay_add_toast(self->toasts, g_object_new(ADW_TYPE_TOAST, "title", markup, "button-label",
                                                           button, "action-name", action, "priority",
                                                           ADW_TOAST_PRIORITY_HIGH, NULL));
}

char *
snug_list_lines(const char *lead, const GPtrArray *lines)
{
    enum { MAX_LINES = 12 };
    GString *text = g_string_new(lead);
    if (lead)
        g_string_append_c(text, '\n');
    for (guint i = 0; i < MIN(lines->len, MAX_LINES); i++)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", (const char *)lines->pdata[i]);
    if (lines->len > MAX_LINES) {
        guint rest = lines->len - MAX_LINES;
        g_string_append_printf(g_string_append_c(text, '\n'), ngettext("and %u more", "and %u more", rest),
                               rest);
    }
    return g_string_free(text, FALSE);
}

void
snug_window_finish_typing(SnugWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    if (GTK_IS_TEXT(focus))
        g_signal_emit_by_name(focus, "activate");
}

char *
snug_window_project_name(SnugWindow *self)
{
    const char *path = snug_session_get_project(self->session)->path;
    return path ? g_filename_display_basename(path) : g_strdup(_("Untitled"));
}

static void
show_notice(SnugWindow *self, const char *text)
{
    snug_window_toast(self, text, NULL, NULL);
}

static void
project_changed(SnugWindow *self)
{
    const SnugProject *project = snug_session_get_project(self->session);
    gboolean is_blank = !project->path && project->atlases->len == 1 && !snug_project_has_sources(project);
    g_autofree char *name = is_blank ? g_strdup(g_get_application_name()) : snug_window_project_name(self);
    g_autofree char *title = g_strconcat(name, snug_session_is_modified(self->session) ? " •" : "", NULL);
    g_autofree char *folder = project->path ? snug_describe_folder_of(project->path) : NULL;
    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, folder ? folder : "");
    gtk_widget_set_visible(self->export_button, !is_blank);
    snug_stack_show(self->pages, gtk_stack_get_child_by_name(self->pages, is_blank ? "welcome" : "editor"));
}

static void
list_recent(SnugWindow *self)
{
    snug_recent_fill_menu(self->recent_menu);
}

static void
remember_size(GtkWindow *window)
{
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set_int(snug_preferences(), "window-width", width);
    g_settings_set_int(snug_preferences(), "window-height", height);
    g_settings_set_boolean(snug_preferences(), "window-maximized", gtk_window_is_maximized(window));
}

static void
restore_size(GtkWindow *window)
{
    gtk_window_set_default_size(window, g_settings_get_int(snug_preferences(), "window-width"),
                                g_settings_get_int(snug_preferences(), "window-height"));
    if (g_settings_get_boolean(snug_preferences(), "window-maximized"))
        gtk_window_maximize(window);
    g_signal_connect(window, "unmap", G_CALLBACK(remember_size), NULL);
}

static void
add_panels(SnugWindow *self)
{
    self->sidebar = snug_sidebar_new(self->session);
    self->views = snug_views_new(self->session);
    gtk_paned_set_start_child(self->panes, self->sidebar);
    gtk_paned_set_end_child(self->panes, self->views);
    snug_box_add(self->columns, snug_inspector_new(self->session));
    self->status_bar = snug_box_add(self->editor, snug_status_bar_new(self->session));
    gtk_stack_add_named(self->pages, self->editor, "editor");
    gtk_stack_add_named(self->pages, snug_welcome_new(), "welcome");
}

/* GTK 4.8 complains when a window goes while one of its menus is open. */
static void
snug_window_unmap(GtkWidget *widget)
{
    snug_close_popovers(widget);
    GTK_WIDGET_CLASS(snug_window_parent_class)->unmap(widget);
}

static void
snug_window_dispose(GObject *object)
{
    SnugWindow *self = SNUG_WINDOW(object);
    snug_job_cancel(&self->loading);
    snug_job_cancel(&self->saving);
    snug_window_stop_export(self);
    snug_window_stop_recovery(self);
    snug_window_stop_watching(self);
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(snug_preferences(), self);
    gtk_widget_dispose_template(GTK_WIDGET(self), SNUG_TYPE_WINDOW);
    G_OBJECT_CLASS(snug_window_parent_class)->dispose(object);
}

static void
snug_window_finalize(GObject *object)
{
    SnugWindow *self = SNUG_WINDOW(object);
    g_object_unref(self->session);
    g_free(self->path_to_open);
    g_free(self->file_id);
    G_OBJECT_CLASS(snug_window_parent_class)->finalize(object);
}

static void
snug_window_class_init(SnugWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = snug_window_dispose;
    G_OBJECT_CLASS(class)->finalize = snug_window_finalize;
    widget_class->unmap = snug_window_unmap;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/io/github/snugsheet/Snugsheet/window/window.ui");
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, title);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, banners);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, panes);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, editor);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, columns);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, drop_hint);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, SnugWindow, recent_menu);
}

static void
snug_window_init(SnugWindow *self)
{
    self->session = snug_session_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    snug_widget_name_after_tooltips(GTK_WIDGET(self));
    restore_size(GTK_WINDOW(self));
    add_panels(self);
    snug_window_init_actions(self);
    snug_window_init_drop(self);
    snug_window_init_export(self);
    snug_window_init_import(self);
    snug_window_init_new(self);
    snug_window_init_open(self);
    snug_window_init_recovery(self);
    snug_window_init_save(self);
    snug_window_init_watch(self);

    g_signal_connect_swapped(snug_preferences(), "changed::recent-projects", G_CALLBACK(list_recent), self);
    list_recent(self);
    g_signal_connect_swapped(self->session, "notice", G_CALLBACK(show_notice), self);
    snug_session_follow(self->session, "project-changed", G_CALLBACK(project_changed), self);
}

SnugWindow *
snug_window_new(GtkApplication *application)
{
    return g_object_new(SNUG_TYPE_WINDOW, "application", application, NULL);
}
