#include "ui/inspector/setting-list.h"

#include "ui/inspector/setting-row.h"

typedef struct {
    GtkWidget *expander; /* NULL for a group that is always open */
    gboolean has_rows;
} Group;

struct _SnugSettingList {
    SnugPanel parent_instance;
    SnugSubject *subject;
    GtkWidget *main, *advanced;
    Group groups[SNUG_GROUP_HIDDEN];
    GPtrArray *rows;
    SnugSettingGroup group_count; /* of those made so far */
    guint group_maker;
};

G_DEFINE_FINAL_TYPE(SnugSettingList, snug_setting_list, SNUG_TYPE_PANEL)

/* Rows are made only once they can be seen. */
static void
add_rows(SnugSettingList *self, SnugSettingGroup id)
{
    Group *group = &self->groups[id];
    SnugScope scope = self->subject->keys ? SNUG_AT_FOLDER | SNUG_AT_SPRITE : SNUG_AT_PROJECT | SNUG_AT_ATLAS;
    for (guint i = 0; !group->has_rows && i < snug_setting_count(); i++) {
        const SnugSetting *setting = snug_setting_at(i);
        if (setting->group != id || !(setting->scope & scope))
            continue;
        GtkWidget *row = snug_setting_row_new(snug_panel_get_session(self), setting);
        snug_setting_row_show(SNUG_SETTING_ROW(row), self->subject);
        g_ptr_array_add(self->rows, row);
        if (group->expander)
            adw_expander_row_add_row(ADW_EXPANDER_ROW(group->expander), row);
        else
            gtk_list_box_append(GTK_LIST_BOX(self->main), row);
    }
    group->has_rows = TRUE;
}

static void
expanded(GtkWidget *expander, GParamSpec *property, SnugSettingList *self)
{
    for (SnugSettingGroup id = 0; id < SNUG_GROUP_HIDDEN; id++)
        if (self->groups[id].expander == expander)
            add_rows(self, id);
}

static gboolean
group_applies(SnugSettingList *self, SnugSettingGroup id)
{
    for (guint i = 0; i < snug_setting_count(); i++)
        if (snug_setting_at(i)->group == id && snug_subject_takes(self->subject, snug_setting_at(i)))
            return TRUE;
    return FALSE;
}

static void
show_group(SnugSettingList *self, SnugSettingGroup id)
{
    Group *group = &self->groups[id];
    if (id == SNUG_GROUP_MAIN || (id == SNUG_GROUP_SPRITE && self->subject->keys)) {
        add_rows(self, id);
        return;
    }
    if (!group->expander) {
        group->expander = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", snug_setting_group_label(id), NULL);
        g_signal_connect(group->expander, "notify::expanded", G_CALLBACK(expanded), self);
        gtk_list_box_append(GTK_LIST_BOX(self->advanced), group->expander);
    }
    gtk_widget_set_visible(group->expander, group_applies(self, id));
}

/* One group at a time, because making them all would hold up the window. */
static gboolean
make_next_group(gpointer data)
{
    SnugSettingList *self = data;
    show_group(self, self->group_count++);
    if (self->group_count < SNUG_GROUP_HIDDEN)
        return G_SOURCE_CONTINUE;
    self->group_maker = 0;
    return G_SOURCE_REMOVE;
}

void
snug_setting_list_show(SnugSettingList *self, SnugSubject *subject)
{
    g_clear_pointer(&self->subject, snug_subject_unref);
    self->subject = subject;
    for (guint i = 0; i < self->rows->len; i++)
        snug_setting_row_show(self->rows->pdata[i], self->subject);
    for (SnugSettingGroup id = 0; id < self->group_count; id++)
        show_group(self, id);
    if (self->group_count == 0 && !self->group_maker)
        self->group_maker = g_idle_add_full(G_PRIORITY_HIGH_IDLE, make_next_group, self, NULL);
}

static void
snug_setting_list_dispose(GObject *object)
{
    g_clear_handle_id(&SNUG_SETTING_LIST(object)->group_maker, g_source_remove);
    G_OBJECT_CLASS(snug_setting_list_parent_class)->dispose(object);
}

static void
snug_setting_list_finalize(GObject *object)
{
    SnugSettingList *self = SNUG_SETTING_LIST(object);
    g_clear_pointer(&self->subject, snug_subject_unref);
    g_ptr_array_unref(self->rows);
    G_OBJECT_CLASS(snug_setting_list_parent_class)->finalize(object);
}

static void
snug_setting_list_class_init(SnugSettingListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_setting_list_dispose;
    G_OBJECT_CLASS(class)->finalize = snug_setting_list_finalize;
}

static void
snug_setting_list_init(SnugSettingList *self)
{
    self->rows = g_ptr_array_new();
    self->main = snug_box_add(self, snug_boxed_list_new());
    snug_box_add(self, snug_label_new(_("Advanced"), "heading section"));
    self->advanced = snug_box_add(self, snug_boxed_list_new());
}

GtkWidget *
snug_setting_list_new(SnugSession *session)
{
    return snug_panel_new(SNUG_TYPE_SETTING_LIST, session);
}
