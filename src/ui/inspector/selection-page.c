#include "ui/inspector/selection-page.h"

#include "ui/inspector/setting-list.h"
#include "ui/widgets/thumbnail.h"

enum { THUMBNAIL = 56 };

struct _SnugSelectionPage {
    SnugPanel parent_instance;
    GtkWidget *picture, *title, *subtitle, *exclude, *include, *settings;
};

G_DEFINE_FINAL_TYPE(SnugSelectionPage, snug_selection_page, SNUG_TYPE_PANEL)

static void
show_picture(SnugSelectionPage *self, const SnugFrame *frame)
{
    if (frame && frame->image) {
        g_autoptr(GdkTexture) texture =
            snug_thumbnail_new(frame->image, THUMBNAIL * gtk_widget_get_scale_factor(self->picture));
        gtk_image_set_from_paintable(GTK_IMAGE(self->picture), GDK_PAINTABLE(texture));
    } else {
        gtk_image_clear(GTK_IMAGE(self->picture));
    }
    gtk_widget_set_visible(self->picture, frame && frame->image);
}

static void
describe(SnugSelectionPage *self, const SnugPreview *preview, const GPtrArray *keys, const SnugNode *node)
{
    g_autoptr(GArray) frames = snug_session_list_selected_frames(snug_panel_get_session(self));
    const SnugFrame *frame =
        frames->len ? snug_atlas_frame(preview->atlas, g_array_index(frames, guint, 0)) : NULL;
    show_picture(self, frame);

    if (keys->len == 1)
        gtk_label_set_label(GTK_LABEL(self->title), node->label);
    else
        snug_label_printf(self->title, ngettext("%u selected", "%u selected", keys->len), keys->len);

    if (frame && keys->len == 1 && node->frame >= 0)
        snug_label_printf(self->subtitle, _("%d × %d"), frame->original.width, frame->original.height);
    else if (frame)
        snug_label_printf(self->subtitle, ngettext("%u sprite", "%u sprites", frames->len), frames->len);
    else
        gtk_label_set_label(GTK_LABEL(self->subtitle), _("Not in the atlas"));
}

static void
update(SnugSelectionPage *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    GPtrArray *keys = snug_session_get_selection(session);
    const SnugNode *node = preview && keys->len ? snug_preview_find_node(preview, keys->pdata[0]) : NULL;
    if (!node)
        return;
    describe(self, preview, keys, node);
    gboolean is_excluded = node->is_left_out && !node->has_problem;
    gtk_widget_set_visible(self->exclude, !is_excluded);
    gtk_widget_set_visible(self->include, is_excluded);
    snug_setting_list_show(SNUG_SETTING_LIST(self->settings), snug_subject_new(session, keys));
}

static GtkWidget *
add_command(GtkWidget *box, const char *label, const char *help, const char *action)
{
    return snug_box_add(box, g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", help,
                                          "action-name", action, "hexpand", TRUE, NULL));
}

static void
add_icon_command(GtkWidget *box, const char *icon, const char *name, const char *action)
{
    gtk_button_set_has_frame(GTK_BUTTON(snug_box_add(box, snug_icon_button_new(icon, name, action))), TRUE);
}

static void
snug_selection_page_class_init(SnugSelectionPageClass *class)
{
}

static void
snug_selection_page_init(SnugSelectionPage *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 10);
    GtkWidget *header =
        snug_box_add(self, g_object_new(GTK_TYPE_BOX, "spacing", 12, "height-request", THUMBNAIL, NULL));
    self->picture = snug_box_add(header, g_object_new(GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL, NULL));
    GtkWidget *text = snug_box_add(header, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                                        "valign", GTK_ALIGN_CENTER, NULL));
    self->title = snug_box_add(text, snug_paragraph_new(NULL, "heading"));
    self->subtitle = snug_box_add(text, snug_paragraph_new(NULL, "dim-label numeric"));

    GtkWidget *commands = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    self->exclude = add_command(commands, _("Exclude"), _("Leave it out of the atlas, but keep it listed"),
                                "win.exclude");
    self->include = add_command(commands, _("Include"), _("Put it back in the atlas"), "win.include");
    add_command(commands, _("Remove"), _("Take it out of the project; the file is not deleted"),
                "win.remove");
    add_icon_command(commands, "snug-atlas-symbolic", _("Move to Another Atlas"), "win.move");
    add_icon_command(commands, "folder-open-symbolic", _("Show in File Manager"), "win.show-file");
    snug_box_add(self,
                 snug_paragraph_new(_("Settings are inherited until you change them."), "caption dim-label"));
}

GtkWidget *
snug_selection_page_new(SnugSession *session)
{
    SnugSelectionPage *self = snug_panel_new(SNUG_TYPE_SELECTION_PAGE, session);
    self->settings = snug_box_add(self, snug_setting_list_new(session));
    snug_session_follow(session, "selection-changed", G_CALLBACK(update), self);
    snug_session_follow(session, "project-changed", G_CALLBACK(update), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(update), self);
    return GTK_WIDGET(self);
}
