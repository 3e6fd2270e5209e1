#include "ui/formats/parts.h"

#define SNUG_TYPE_FORMAT_DETAILS (snug_format_details_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatDetails, snug_format_details, SNUG, FORMAT_DETAILS, SnugPanel)

struct _SnugFormatDetails {
    SnugPanel parent_instance;
    SnugTrials *trials;
    GtkWidget *title, *saving, *note, *worst, *use;
};

G_DEFINE_FINAL_TYPE(SnugFormatDetails, snug_format_details, SNUG_TYPE_PANEL)

void
snug_use_textures(SnugSession *session, const SnugTextureList *textures)
{
    g_autofree char *text = snug_texture_list_to_text(textures);
    g_autoptr(GError) error = NULL;
    if (!snug_session_set(session, NULL, "texture", text, NULL, &error))
        snug_session_notify(session, error->message);
}

/* A format that not every device has keeps the fallbacks of other families. */
static void
use_chosen(SnugFormatDetails *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugTextureFormat *format = snug_trials_get_chosen(self->trials)->format;
    const SnugTextureList *old = &snug_session_get_preview(session)->atlas->textures;
    SnugTextureList textures = {1, {{format}}};
    for (guint i = 1; i < old->count && format->platforms != SNUG_PLATFORM_ALL; i++)
        if (old->items[i].format->family != format->family)
            textures.items[textures.count++] = old->items[i];
    snug_use_textures(session, &textures);
}

/* NULL if it can be used. */
static const char *
explain_refusal(const SnugTrial *row)
{
    if (row->obstacle)
        return row->remark;
    if (row->cost_state == SNUG_FIGURE_FRESH && !row->cost.fits)
        return _("Some sprites are too large for this format’s pages. Raise the max size.");
    return row->failure;
}

static void
update(SnugFormatDetails *self)
{
    const SnugTrial *row = snug_trials_get_chosen(self->trials);
    const char *refusal = explain_refusal(row);
    gtk_label_set_label(GTK_LABEL(self->title), row->format->label);

    long saving = row->cost_state ? snug_trials_get_saving(self->trials, row) : 0;
    snug_label_printf(self->saving, _("Saves %ld%%"), saving);
    gtk_widget_set_visible(self->saving, saving > 0);

    if (refusal)
        gtk_label_set_label(GTK_LABEL(self->note), refusal);
    else
        snug_label_printf(self->note, _("Runs on: %s. %s"), _(row->format->runs_on),
                          row->remark ? row->remark : "");
    snug_widget_set_class(self->note, "warning", refusal != NULL);
    snug_widget_set_class(self->note, "dim-label", !refusal);

    g_autofree char *help = row->worst_name ? g_strdup_printf(_("Go to “%s”"), row->worst_name) : NULL;
    gtk_widget_set_tooltip_text(self->worst, help ? help : _("Go to the sprite that suffers most"));
    gtk_widget_set_sensitive(self->worst, row->worst_key && row->measure_state == SNUG_FIGURE_FRESH);

    gboolean is_in_use = snug_trials_get_actual(self->trials)->format == row->format;
    gtk_button_set_label(GTK_BUTTON(self->use), is_in_use ? _("In Use") : _("Use Format"));
    gtk_widget_set_sensitive(self->use, !is_in_use && !refusal &&
                                            snug_session_get_preview(snug_panel_get_session(self)));
}

static void
snug_format_details_class_init(SnugFormatDetailsClass *class)
{
}

static void
snug_format_details_init(SnugFormatDetails *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "format-details");
    GtkWidget *line = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *names = snug_box_add(line, g_object_new(GTK_TYPE_BOX, "spacing", 8, "hexpand", TRUE, NULL));
    self->title = snug_box_add(names, snug_label_new(NULL, "heading"));
    self->saving = snug_box_add(names, snug_label_new(NULL, "caption-heading badge"));
    g_object_set(self->saving, "valign", GTK_ALIGN_CENTER, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                 _("The memory saved against PNG"), NULL);
    self->worst = snug_box_add(line, gtk_button_new_with_label(_("Worst Sprite")));
    self->use = snug_box_add(line, gtk_button_new());
    gtk_widget_set_tooltip_text(self->use, _("Export the atlas in this format"));
    g_signal_connect_swapped(self->use, "clicked", G_CALLBACK(use_chosen), self);
    self->note = snug_box_add(self, snug_paragraph_new(NULL, "caption"));
}

GtkWidget *
snug_format_details_new(SnugTrials *trials, SnugLoupe *loupe)
{
    SnugFormatDetails *self = snug_panel_new(SNUG_TYPE_FORMAT_DETAILS, snug_trials_get_session(trials));
    self->trials = trials;
    g_signal_connect_object(self->worst, "clicked", G_CALLBACK(snug_loupe_show_worst), loupe,
                            G_CONNECT_SWAPPED);
    snug_trials_follow(trials, "changed", G_CALLBACK(update), self);
    return GTK_WIDGET(self);
}
