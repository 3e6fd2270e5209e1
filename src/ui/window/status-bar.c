#include "ui/window/status-bar.h"

#include "ui/window/problem-list.h"

/* Most repacks are over sooner, and a spinner that flashes is a distraction. */
enum { SPINNER_DELAY_MS = 300 };

struct _SnugStatusBar {
    SnugPanel parent_instance;
    GtkWidget *line, *summary, *spinner;
    GtkWidget *exporting, *progress;
    GtkWidget *problems, *problem_icon, *problem_count;
    guint spinner_timer;
};

G_DEFINE_FINAL_TYPE(SnugStatusBar, snug_status_bar, SNUG_TYPE_PANEL)

/* NULL unless the texture is `auto`. */
static char *
describe_choice(const SnugPreview *preview)
{
    if (preview->plan->settings.textures.count > 0)
        return NULL;
    if (preview->is_choosing)
        return g_strdup(_("Choosing a texture…"));
    const SnugTextureList *textures = &preview->atlas->textures;
    const char *first = textures->items[0].format->label;
    if (textures->count == 1)
        return g_strdup_printf(_("Chose %s"), first);
    return g_strdup_printf(_("Chose %s, with %s as fallback"), first, textures->items[1].format->label);
}

static char *
summarise(const SnugPreview *preview, guint64 file_bytes)
{
    guint sprites = preview->atlas->frames->len;
    guint pages = preview->atlas->pages->len;
    g_autofree char *memory = snug_format_memory(preview->gpu_bytes);
    g_autofree char *loose = snug_format_memory(preview->loose.bytes);
    g_autofree char *file = file_bytes > 0 ? g_format_size(file_bytes) : g_strdup("…");
    g_autofree char *sprite_text = g_strdup_printf(ngettext("%u sprite", "%u sprites", sprites), sprites);
    if (pages == 0)
        return g_steal_pointer(&sprite_text);
    g_autofree char *page_text = g_strdup_printf(ngettext("%u page", "%u pages", pages), pages);
    g_autofree char *fill_text = g_strdup_printf(_("%.1f%% filled"), 100 * preview->fill);
    g_autofree char *memory_text = g_strdup_printf(_("%s in memory (loose: %s)"), memory, loose);
    g_autofree char *file_text = g_strdup_printf(_("%s on disk"), file);
    g_autofree char *choice = describe_choice(preview);
    if (preview->is_choosing)
        return g_strjoin("  ·  ", sprite_text, page_text, fill_text, choice, NULL);
    return g_strjoin("  ·  ", sprite_text, page_text, fill_text, memory_text, file_text, choice, NULL);
}

static void
start_spinner(gpointer data)
{
    SnugStatusBar *self = data;
    self->spinner_timer = 0;
    gtk_spinner_start(GTK_SPINNER(self->spinner));
}

static void
status_changed(SnugStatusBar *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    if (preview && preview->is_partial) {
        guint count = preview->plan->sources->len;
        snug_label_printf(self->summary, ngettext("Reading %u image…", "Reading %u images…", count), count);
    } else {
        g_autofree char *text = preview ? summarise(preview, snug_session_get_file_bytes(session)) : NULL;
        gtk_label_set_label(GTK_LABEL(self->summary), text ? text : "");
    }

    if (!snug_session_is_busy(session)) {
        g_clear_handle_id(&self->spinner_timer, g_source_remove);
        gtk_spinner_stop(GTK_SPINNER(self->spinner));
    } else if (!self->spinner_timer) {
        self->spinner_timer = g_timeout_add_once(SPINNER_DELAY_MS, start_spinner, self);
    }
}

static void
count_problems(SnugStatusBar *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugSurvey *survey = snug_session_get_survey(session);
    guint faults = survey ? survey->fault_count : 0;
    guint total = survey ? faults + survey->tip_count : 0;
    if (faults > 0)
        snug_label_printf(self->problem_count, ngettext("%u problem", "%u problems", faults), faults);
    else
        snug_label_printf(self->problem_count, ngettext("%u tip", "%u tips", total), total);
    snug_image_change_icon(self->problem_icon,
                           faults > 0 ? "dialog-warning-symbolic" : "dialog-information-symbolic");
    snug_widget_set_class(self->problems, "warning", faults > 0);
    /* An open list stays while there may be more to come. */
    if (total == 0 && !snug_session_is_surveying(session))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->problems), FALSE);
    gtk_widget_set_visible(self->problems,
                           total > 0 || gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->problems)));
}

void
snug_status_bar_show_progress(SnugStatusBar *self, double share)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), share);
    gtk_widget_set_visible(self->exporting, TRUE);
}

void
snug_status_bar_hide_progress(SnugStatusBar *self)
{
    gtk_widget_set_visible(self->exporting, FALSE);
}

void
snug_status_bar_show_problems(SnugStatusBar *self)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->problems), TRUE);
}

static void
add_progress(SnugStatusBar *self)
{
    self->exporting =
        snug_box_add(self->line, g_object_new(GTK_TYPE_BOX, "spacing", 8, "visible", FALSE, NULL));
    snug_box_add(self->exporting, snug_label_new(_("Exporting…"), NULL));
    self->progress =
        snug_box_add(self->exporting, g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL));
    snug_widget_describe(self->progress, _("Export progress"), NULL);
    snug_box_add(self->exporting, g_object_new(GTK_TYPE_BUTTON, "label", _("Cancel"), "tooltip-text",
                                               _("Stop, and leave the last export as it is"), "action-name",
                                               "win.cancel-export", "has-frame", FALSE, NULL));
}

static void
add_problems(SnugStatusBar *self, SnugSession *session)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    self->problem_icon = snug_box_add(content, gtk_image_new());
    self->problem_count = snug_box_add(content, snug_label_new(NULL, NULL));
    self->problems = snug_box_add(
        self->line, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", FALSE, NULL));
    snug_widget_describe(self->problems, _("Problems"), _("What is wrong, or could be better"));

    GtkWidget *list = snug_problem_list_new(session);
    gtk_box_prepend(GTK_BOX(self), list);
    g_object_bind_property(self->problems, "active", list, "visible", G_BINDING_SYNC_CREATE);
}

static void
snug_status_bar_dispose(GObject *object)
{
    g_clear_handle_id(&SNUG_STATUS_BAR(object)->spinner_timer, g_source_remove);
    G_OBJECT_CLASS(snug_status_bar_parent_class)->dispose(object);
}

static void
snug_status_bar_class_init(SnugStatusBarClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_status_bar_dispose;
}

static void
snug_status_bar_init(SnugStatusBar *self)
{
    gtk_widget_set_vexpand(GTK_WIDGET(self), FALSE);
    self->line = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    gtk_widget_add_css_class(self->line, "status-line");
    self->summary = snug_box_add(self->line, snug_label_new(NULL, "numeric"));
    gtk_label_set_ellipsize(GTK_LABEL(self->summary), PANGO_ELLIPSIZE_END);
    self->spinner = snug_box_add(
        self->line, g_object_new(GTK_TYPE_SPINNER, "hexpand", TRUE, "halign", GTK_ALIGN_START, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->spinner), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Packing…"), -1);
    add_progress(self);
}

GtkWidget *
snug_status_bar_new(SnugSession *session)
{
    SnugStatusBar *self = snug_panel_new(SNUG_TYPE_STATUS_BAR, session);
    add_problems(self, session);
    snug_session_follow(session, "status-changed", G_CALLBACK(status_changed), self);
    snug_session_follow(session, "survey-changed", G_CALLBACK(count_problems), self);
    return GTK_WIDGET(self);
}
