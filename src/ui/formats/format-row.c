#include "ui/formats/format-row.h"

#include <math.h>

enum { NAME_WIDTH = 150, MEMORY_WIDTH = 76, SAVING_WIDTH = 52, ALPHA_WIDTH = 64, COLUMN_GAP = 10 };

struct _SnugFormatRow {
    GtkListBoxRow parent_instance;
    GtkWidget *in_use, *bar, *memory, *saving;
};

G_DEFINE_FINAL_TYPE(SnugFormatRow, snug_format_row, GTK_TYPE_LIST_BOX_ROW)

/* Cells have fixed widths, so that rows line up without being measured against each other. */
static GtkWidget *
add_cell(GtkWidget *box, const char *text, const char *classes, int width, double xalign)
{
    GtkWidget *label = snug_box_add(box, snug_label_new(text, classes));
    g_object_set(label, "width-request", width, "xalign", xalign, "ellipsize", PANGO_ELLIPSIZE_END,
                 "max-width-chars", 1, NULL);
    return label;
}

GtkWidget *
snug_format_header_new(void)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, COLUMN_GAP);
    gtk_widget_set_css_classes(box, (const char *[]){"format-header", "caption-heading", "dim-label", NULL});
    gtk_widget_set_hexpand(add_cell(box, _("Format, and where it runs"), NULL, NAME_WIDTH, 0), TRUE);
    add_cell(box, _("Memory"), NULL, MEMORY_WIDTH, 1);
    gtk_widget_set_tooltip_text(add_cell(box, _("Saves"), NULL, SAVING_WIDTH, 1),
                                _("The saving against RGBA8888"));
    gtk_widget_set_tooltip_text(add_cell(box, _("Alpha"), NULL, ALPHA_WIDTH, 1),
                                _("Whether transparency is kept"));
    return box;
}

void
snug_format_row_set_cost(SnugFormatRow *self, guint64 bytes, guint64 baseline, guint64 most)
{
    g_autofree char *memory = snug_format_memory(bytes);
    long saving = bytes > 0 && baseline > 0 ? lround(100 - 100.0 * (double)bytes / (double)baseline) : 0;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), (double)bytes / (double)MAX(most, 1));
    gtk_label_set_label(GTK_LABEL(self->memory), bytes > 0 ? memory : _("Too large"));
    if (saving == 0)
        gtk_label_set_label(GTK_LABEL(self->saving), "");
    else
        snug_label_printf(self->saving, saving > 0 ? _("%ld%%") : _("−%ld%%"), ABS(saving));
    gtk_widget_set_css_classes(self->saving,
                               (const char *[]){"numeric", saving > 0 ? "success" : "error", NULL});
}

void
snug_format_row_set_in_use(SnugFormatRow *self, gboolean in_use)
{
    gtk_widget_set_visible(self->in_use, in_use);
}

static void
snug_format_row_class_init(SnugFormatRowClass *class)
{
}

static void
snug_format_row_init(SnugFormatRow *self)
{
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(self), FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "format");
}

GtkWidget *
snug_format_row_new(const char *title, const char *subtitle, SnugAlphaSupport alpha)
{
    static const char *const alpha_labels[] = {
        [SNUG_ALPHA_NONE] = N_("No"),
        [SNUG_ALPHA_ONE_BIT] = N_("On or off"),
        [SNUG_ALPHA_FULL] = N_("Yes"),
        [SNUG_ALPHA_PLANE] = N_("Yes"),
    };
    SnugFormatRow *self = g_object_new(SNUG_TYPE_FORMAT_ROW, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, COLUMN_GAP);
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(self), box);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);

    GtkWidget *main = snug_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 5));
    GtkWidget *names = snug_box_add(main, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    snug_box_add(names, snug_label_new(title, "heading"));
    self->in_use = snug_box_add(names, snug_label_new(_("In use"), "caption-heading badge"));
    gtk_widget_set_visible(self->in_use, FALSE);
    g_object_set(add_cell(names, subtitle, "caption dim-label", -1, 0), "hexpand", TRUE, "tooltip-text",
                 subtitle, NULL);
    self->bar = snug_box_add(main, gtk_progress_bar_new());
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Memory"), -1);

    self->memory = add_cell(box, "…", "numeric", MEMORY_WIDTH, 1);
    self->saving = add_cell(box, NULL, NULL, SAVING_WIDTH, 1);
    add_cell(box, _(alpha_labels[alpha]), alpha == SNUG_ALPHA_NONE ? "warning" : "dim-label", ALPHA_WIDTH, 1);
    return GTK_WIDGET(self);
}
