#include "ui/inspector/setting-row.h"

#include "project/rules.h"

struct _SnugSettingRow {
    GtkListBoxRow parent_instance;
    SnugSession *session;
    const SnugSetting *setting;
    SnugSubject *subject;
    char *value;
    gboolean is_showing;
    gint64 gesture_start, last_edit;
    GtkWidget *label, *origin, *reset, *editor, *note;
};

G_DEFINE_FINAL_TYPE(SnugSettingRow, snug_setting_row, GTK_TYPE_LIST_BOX_ROW)

static const SnugEditor *
editor_for(const SnugSetting *setting)
{
    switch (setting->type) {
    case SNUG_TYPE_TOGGLE:
        return &snug_editor_switch;
    case SNUG_TYPE_NUMBER:
        return &snug_editor_number;
    case SNUG_TYPE_CHOICE:
    case SNUG_TYPE_FLAGS:
    case SNUG_TYPE_TARGETS:
    case SNUG_TYPE_TEXTURES:
    case SNUG_TYPE_SIZE_LIMITS:
        return &snug_editor_options;
    case SNUG_TYPE_SCALES:
        return &snug_editor_scales;
    case SNUG_TYPE_FILE:
    case SNUG_TYPE_FOLDER:
        return &snug_editor_path;
    case SNUG_TYPE_TEXT:
    case SNUG_TYPE_PIVOT:
        return &snug_editor_long_text;
    default:
        return &snug_editor_text;
    }
}

const SnugSetting *
snug_setting_row_get_setting(SnugSettingRow *self)
{
    return self->setting;
}

const char *
snug_setting_row_get_value(SnugSettingRow *self)
{
    return self->value;
}

void
snug_setting_row_refresh(SnugSettingRow *self)
{
    self->is_showing = TRUE;
    editor_for(self->setting)->show(self, self->editor, self->value);
    self->is_showing = FALSE;
}

static void
show_note(SnugSettingRow *self, const char *note, gboolean is_error)
{
    gtk_label_set_label(GTK_LABEL(self->note), note ? note : "");
    gtk_widget_set_visible(self->note, note != NULL);
    snug_widget_set_class(self->note, "error", is_error);
    snug_widget_set_class(self->note, "dim-label", !is_error);
}

void
snug_setting_row_show(SnugSettingRow *self, SnugSubject *subject)
{
    if (self->subject && self->subject->keys != subject->keys)
        self->last_edit = 0;
    g_clear_pointer(&self->subject, snug_subject_unref);
    self->subject = snug_subject_ref(subject);
    gboolean applies = snug_subject_takes(subject, self->setting);
    gtk_widget_set_visible(GTK_WIDGET(self), applies);
    if (!applies)
        return;

    gboolean is_mixed = FALSE;
    g_free(self->value);
    self->value = snug_subject_format(subject, self->setting, &is_mixed);
    snug_setting_row_refresh(self);

    g_autofree char *reason = snug_settings_explain(&subject->chosen, self->setting);
    gboolean overrides = snug_subject_overrides(subject, self->session, self->setting);
    gtk_widget_set_sensitive(self->editor, !reason);
    gtk_widget_set_visible(self->reset, overrides && !reason &&
                                            (subject->inherits || self->setting->group != SNUG_GROUP_MAIN));
    gtk_widget_set_tooltip_text(self->reset,
                                subject->inherits ? _("Inherit this again") : _("Go back to the default"));
    snug_widget_set_class(self->label, "heading", subject->inherits && overrides);
    g_autofree char *origin =
        reason || is_mixed ? NULL : snug_subject_explain_origin(subject, self->session, self->setting);
    gtk_label_set_label(GTK_LABEL(self->origin), origin ? origin : "");
    gtk_widget_set_visible(self->origin, origin != NULL);
    show_note(self, !reason && is_mixed ? _("This differs within the selection.") : reason, FALSE);
}

void
snug_setting_row_submit(SnugSettingRow *self, const char *value)
{
    if (self->is_showing || !self->subject)
        return;
    gint64 now = g_get_monotonic_time();
    if (now - self->last_edit > SNUG_GESTURE_PAUSE || self->setting->type != SNUG_TYPE_NUMBER || !value)
        self->gesture_start = now;
    self->last_edit = now;

    g_autofree char *gesture =
        g_strdup_printf("%s %" G_GINT64_FORMAT, self->setting->key, self->gesture_start);
    g_autoptr(SnugSubject) subject = snug_subject_ref(self->subject);
    g_autoptr(GError) error = NULL;
    snug_subject_set(subject, self->session, self->setting, value, gesture, &error);
    if (self->subject == subject)
        snug_setting_row_refresh(self);
    if (error)
        show_note(self, error->message, TRUE);
}

static void
reset(SnugSettingRow *self)
{
    snug_setting_row_submit(self, NULL);
}

static void
snug_setting_row_dispose(GObject *object)
{
    SnugSettingRow *self = SNUG_SETTING_ROW(object);
    g_clear_pointer(&self->subject, snug_subject_unref);
    g_clear_pointer(&self->value, g_free);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(snug_setting_row_parent_class)->dispose(object);
}

static void
snug_setting_row_class_init(SnugSettingRowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_setting_row_dispose;
}

static void
snug_setting_row_init(SnugSettingRow *self)
{
    g_object_set(self, "activatable", FALSE, "focusable", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "setting");
}

GtkWidget *
snug_setting_row_new(SnugSession *session, const SnugSetting *setting)
{
    SnugSettingRow *self = g_object_new(SNUG_TYPE_SETTING_ROW, "tooltip-text", _(setting->help), NULL);
    self->session = g_object_ref(session);
    self->setting = setting;

    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(self), lines);
    GtkWidget *line =
        snug_box_add(lines, g_object_new(GTK_TYPE_BOX, "spacing", 4, "height-request", 30, NULL));
    GtkWidget *title = snug_box_add(line, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                                       "valign", GTK_ALIGN_CENTER, NULL));
    self->label = snug_box_add(title, snug_paragraph_new(_(setting->label), NULL));
    self->origin = snug_box_add(title, snug_label_new(NULL, "origin dim-label"));
    g_object_set(self->origin, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);

    g_autofree char *reset_name = g_strdup_printf(_("Reset “%s”"), _(setting->label));
    self->reset = snug_box_add(line, snug_icon_button_new("edit-undo-symbolic", reset_name, NULL));
    gtk_widget_add_css_class(self->reset, "reset");
    g_signal_connect_swapped(self->reset, "clicked", G_CALLBACK(reset), self);

    const SnugEditor *editor = editor_for(setting);
    self->editor = snug_box_add(editor->is_wide ? lines : line, editor->create(self));
    gtk_widget_set_valign(self->editor, GTK_ALIGN_CENTER);
    snug_widget_describe(self->editor, _(setting->label), _(setting->help));

    self->note = snug_box_add(lines, snug_paragraph_new(NULL, "caption"));
    return GTK_WIDGET(self);
}
