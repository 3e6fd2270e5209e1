/* What each texture format would cost and what it would do to the art, from the budgets at the top, through
 * the decoded pixels, to the table. */
#include "ui/formats/parts.h"
#include "ui/views/views.h"

#define SNUG_TYPE_FORMATS_VIEW (snug_formats_view_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatsView, snug_formats_view, SNUG, FORMATS_VIEW, SnugPanel)

enum { LEAST_LOUPE_HEIGHT = 150, LEAST_TABLE_HEIGHT = 190 };

struct _SnugFormatsView {
    SnugPanel parent_instance;
    SnugTrials *trials;
};

G_DEFINE_FINAL_TYPE(SnugFormatsView, snug_formats_view, SNUG_TYPE_PANEL)

static void
follow_visibility(SnugFormatsView *self)
{
    snug_trials_hold(self->trials, SNUG_HOLD_HIDDEN, !gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static GtkWidget *
top_new(SnugTrials *trials)
{
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_widget_add_css_class(top, "budgets");
    GtkWidget *gauges =
        snug_box_add(top, g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, NULL));
    snug_box_add(gauges, snug_gauge_new(trials, SNUG_BUDGET_MEMORY));
    snug_box_add(gauges, snug_gauge_new(trials, SNUG_BUDGET_DOWNLOAD));
    snug_box_add(top, snug_recommender_new(trials));
    return top;
}

static GtkWidget *
panes_new(SnugTrials *trials)
{
    SnugLoupe *loupe = snug_loupe_new(trials);
    GtkWidget *upper = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_size_request(GTK_WIDGET(loupe), -1, LEAST_LOUPE_HEIGHT);
    snug_box_add(upper, snug_loupe_with_controls(loupe));
    snug_box_add(upper, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    snug_box_add(upper, snug_format_details_new(trials, loupe));

    GtkWidget *table = snug_format_table_new(trials, loupe);
    gtk_widget_set_size_request(table, -1, LEAST_TABLE_HEIGHT);
    return g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child", upper,
                        "end-child", table, "shrink-start-child", FALSE, "shrink-end-child", FALSE, "vexpand",
                        TRUE, NULL);
}

static void
snug_formats_view_finalize(GObject *object)
{
    g_object_unref(SNUG_FORMATS_VIEW(object)->trials);
    G_OBJECT_CLASS(snug_formats_view_parent_class)->finalize(object);
}

static void
snug_formats_view_class_init(SnugFormatsViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_formats_view_finalize;
}

static void
snug_formats_view_init(SnugFormatsView *self)
{
    g_signal_connect_after(self, "map", G_CALLBACK(follow_visibility), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(follow_visibility), NULL);
}

GtkWidget *
snug_formats_view_new(SnugSession *session)
{
    SnugFormatsView *self = snug_panel_new(SNUG_TYPE_FORMATS_VIEW, session);
    self->trials = snug_trials_new(session);
    snug_box_add(self, top_new(self->trials));
    snug_box_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    snug_box_add(self, panes_new(self->trials));
    return GTK_WIDGET(self);
}
