/* The list of clips, and what can be done to a whole clip. */
#include "ui/animation/parts.h"
#include "ui/inspector/setting-row.h"

static const char *const packing_settings[] = {"clip-one-page", "clip-shared-trim"};

typedef struct {
    SnugReelPart part;
    GtkWidget *list, *length, *popover, *of_clip, *name, *reset, *restore;
    GtkWidget *rows[G_N_ELEMENTS(packing_settings)];
} ClipBar;

static const GPtrArray *
specs_of(const SnugProject *project, SnugSession *session)
{
    return snug_project_atlas(project, snug_session_get_where(session).atlas)->clips;
}

/* An edit that the preview has not caught up with may have renamed the clip, which is then listed last. */
static void
list_clips(ClipBar *self)
{
    const SnugReel *reel = self->part.reel;
    const SnugAtlas *atlas = snug_session_get_preview(reel->session)->atlas;
    g_autofree const char **names = g_new0(const char *, atlas->clips->len + 2);
    for (guint i = 0; i < atlas->clips->len; i++)
        names[i] = snug_atlas_clip(atlas, i)->played.name;
    int found = snug_atlas_find_clip(atlas, reel->clip->name);
    guint index = found >= 0 ? (guint)found : atlas->clips->len;
    names[index] = reel->clip->name;
    snug_list_show(self->list, names, index);
}

static void
show_length(ClipBar *self)
{
    const SnugReel *reel = self->part.reel;
    guint count = reel->played->len;
    double ticks = 0;
    for (guint i = 0; i < count; i++)
        ticks += snug_reel_step(reel, i)->hold;
    snug_label_printf(self->length, ngettext("%u step, %.2f s", "%u steps, %.2f s", count), count,
                      ticks / reel->clip->rate);
}

static void
update(ClipBar *self)
{
    const SnugReel *reel = self->part.reel;
    const GPtrArray *specs = specs_of(snug_session_get_project(reel->session), reel->session);
    gboolean has_deleted = FALSE;
    for (guint i = 0; i < specs->len; i++)
        has_deleted |= snug_clip_spec_is_deleted(specs->pdata[i]);
    gtk_widget_set_visible(self->restore, has_deleted);
    g_autoptr(SnugSubject) subject = snug_subject_new(reel->session, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(self->rows); i++)
        snug_setting_row_show(SNUG_SETTING_ROW(self->rows[i]), subject);

    gtk_widget_set_visible(self->of_clip, reel->clip != NULL);
    gtk_widget_set_visible(self->list, reel->clip != NULL);
    gtk_label_set_label(GTK_LABEL(self->length), "");
    if (!reel->clip)
        return;
    list_clips(self);
    show_length(self);
    snug_text_show(self->name, reel->clip->name);
    gtk_widget_set_visible(self->reset, reel->clip->follows && reel->stored);
}

static void
clip_chosen(ClipBar *self)
{
    SnugReel *reel = self->part.reel;
    guint index = snug_list_get(self->list);
    if (index < snug_session_get_preview(reel->session)->atlas->clips->len)
        snug_reel_open(reel, index);
}

static void
renamed(ClipBar *self)
{
    SnugReel *reel = self->part.reel;
    g_autofree char *name = g_strstrip(g_strdup(snug_text_get(self->name)));
    if (!reel->clip || !*name || g_str_equal(name, reel->clip->name)) {
        update(self);
    } else if (snug_atlas_find_clip(snug_session_get_preview(reel->session)->atlas, name) >= 0) {
        g_autofree char *notice = g_strdup_printf(_("Another clip is named “%s”"), name);
        snug_session_notify(reel->session, notice);
        update(self);
    } else {
        g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
        g_free(clip->name);
        clip->name = g_steal_pointer(&name);
        snug_reel_commit(reel, clip, reel->step, NULL);
    }
}

static GArray *
need_selected_frames(SnugSession *session)
{
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    if (frames->len > 0)
        return g_steal_pointer(&frames);
    snug_session_notify(session, _("First select sprites in the list, in the order in which they play"));
    return NULL;
}

void
snug_make_clip_from_selection(SnugReel *reel)
{
    g_autoptr(GArray) frames = need_selected_frames(reel->session);
    if (!frames)
        return;
    g_autoptr(SnugClipSpec) clip =
        snug_clip_spec_from_frames(snug_session_get_preview(reel->session)->atlas, frames);
    snug_reel_add(reel, clip);
}

static void
add_selection(SnugReel *reel)
{
    g_autoptr(GArray) frames = need_selected_frames(reel->session);
    if (!frames)
        return;
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
    snug_clip_spec_add_frames(clip, snug_session_get_preview(reel->session)->atlas, frames);
    snug_reel_commit(reel, clip, reel->played->len, NULL);
}

static void
reset_clip(SnugReel *reel)
{
    snug_reel_commit(reel, NULL, 0, NULL);
}

static void
delete_clip(SnugReel *reel)
{
    g_autoptr(SnugClipSpec) deleted = snug_clip_spec_deleted(reel->clip);
    snug_reel_commit(reel, deleted, 0, NULL);
}

static void
restore_clips(SnugReel *reel)
{
    g_autoptr(SnugProject) draft = snug_session_draft(reel->session);
    const GPtrArray *specs = specs_of(snug_session_get_project(reel->session), reel->session);
    for (guint i = 0; i < specs->len; i++)
        if (snug_clip_spec_is_deleted(specs->pdata[i]))
            snug_project_put_clip(draft, (guint)snug_session_get_where(reel->session).atlas, specs->pdata[i],
                                  NULL);
    snug_session_commit(reel->session, draft, NULL);
}

static GtkWidget *
add_command(ClipBar *self, GtkWidget *box, const char *label, const char *help, GCallback command)
{
    GtkWidget *button = snug_box_add(box, snug_button_new(label, help, command, self->part.reel));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_popover_popdown), self->popover);
    return button;
}

static GtkWidget *
options_new(ClipBar *self)
{
    GtkWidget *box = snug_tool_bar_new(GTK_ORIENTATION_VERTICAL, "popped");
    self->popover =
        g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, "halign", GTK_ALIGN_END, NULL);
    self->of_clip = snug_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    self->name = snug_row_add_captioned(
        self->of_clip, _("Name"),
        snug_text_new(_("Clip name"), _("What the game calls this clip"), G_CALLBACK(renamed), self));
    add_command(self, self->of_clip, _("Add Selected Sprites"),
                _("Put the selected sprites at the end of this clip"), G_CALLBACK(add_selection));
    self->reset = add_command(self, self->of_clip, _("Reset Clip"), _("Go back to the clip as it was found"),
                              G_CALLBACK(reset_clip));
    add_command(self, self->of_clip, _("Delete Clip"), _("Its sprites stay in the atlas"),
                G_CALLBACK(delete_clip));
    self->restore =
        add_command(self, box, _("Bring Back Deleted Clips"),
                    _("Find the deleted clips of numbered files again"), G_CALLBACK(restore_clips));

    GtkWidget *heading = snug_box_add(box, snug_label_new(_("All clips of this atlas"), "caption dim-label"));
    gtk_widget_set_margin_top(heading, 6);
    GtkWidget *list = snug_box_add(box, snug_boxed_list_new());
    for (guint i = 0; i < G_N_ELEMENTS(self->rows); i++) {
        self->rows[i] =
            snug_setting_row_new(self->part.reel->session, snug_setting_find(packing_settings[i]));
        gtk_list_box_append(GTK_LIST_BOX(list), self->rows[i]);
    }
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "popover", self->popover, NULL);
    snug_widget_describe(button, _("Clip Options"),
                         _("Rename or delete the clip, and choose how clips are packed"));
    return button;
}

GtkWidget *
snug_clip_bar_new(SnugReel *reel)
{
    GtkWidget *bar = snug_tool_bar_new(GTK_ORIENTATION_HORIZONTAL, "above");
    ClipBar *self = snug_reel_part_new(bar, sizeof(ClipBar), reel, G_CALLBACK(update));
    self->list = snug_box_add(
        bar, snug_list_new(_("Clip"), _("The clip to play and edit"), G_CALLBACK(clip_chosen), self));
    gtk_widget_set_size_request(self->list, 150, -1);
    self->length = snug_box_add(bar, snug_label_new(NULL, "caption dim-label numeric"));
    g_object_set(self->length, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    snug_box_add(bar, snug_button_new(_("New Clip"), _("Make a clip of the selected sprites"),
                                      G_CALLBACK(snug_make_clip_from_selection), reel));
    snug_box_add(bar, options_new(self));
    return bar;
}
