/* Every atlas of the project, with what it costs. */
#include "ui/overview/atlas-row.h"
#include "ui/views/views.h"
#include "ui/widgets/rows.h"

#define SNUG_TYPE_OVERVIEW (snug_overview_get_type())
G_DECLARE_FINAL_TYPE(SnugOverview, snug_overview, SNUG, OVERVIEW, SnugPanel)

typedef enum { ORDER_NAME, ORDER_MEMORY, ORDER_DOWNLOAD } Order;

struct _SnugOverview {
    SnugPanel parent_instance;
    SnugSurvey *survey;
    GPtrArray *listings; /* the survey's, as they are shown */
    Order order;
    int scale;
    SnugFigures most;
    GtkWidget *pages, *memory, *download, *list;
};

G_DEFINE_FINAL_TYPE(SnugOverview, snug_overview, SNUG_TYPE_PANEL)

static SnugFigures
figures_of(const SnugOverview *self, const SnugListing *listing)
{
    return listing->summary ? *snug_summary_figures(listing->summary, self->scale) : (SnugFigures){};
}

static int
compare_costs(gconstpointer a, gconstpointer b, gpointer data)
{
    const SnugOverview *self = data;
    SnugFigures first = figures_of(self, *(const SnugListing *const *)a);
    SnugFigures second = figures_of(self, *(const SnugListing *const *)b);
    if (self->order == ORDER_MEMORY)
        return (first.gpu_bytes < second.gpu_bytes) - (first.gpu_bytes > second.gpu_bytes);
    return (first.download_bytes < second.download_bytes) - (first.download_bytes > second.download_bytes);
}

static void
show_totals(SnugOverview *self)
{
    SnugFigures sum = self->most = (SnugFigures){};
    gboolean has_pages = TRUE;
    gboolean has_memory = TRUE;
    gboolean has_download = TRUE;
    for (guint i = 0; i < self->listings->len; i++) {
        const SnugListing *listing = self->listings->pdata[i];
        SnugFigures figures = figures_of(self, listing);
        sum.page_count += figures.page_count;
        sum.gpu_bytes += figures.gpu_bytes;
        sum.download_bytes += figures.download_bytes;
        self->most.gpu_bytes = MAX(self->most.gpu_bytes, figures.gpu_bytes);
        self->most.download_bytes = MAX(self->most.download_bytes, figures.download_bytes);
        has_pages &= listing->summary != NULL;
        has_memory &= listing->summary && listing->summary->has_textures;
        has_download &= listing->summary && listing->summary->is_weighed;
    }
    g_autofree char *pages = g_strdup_printf("%u", sum.page_count);
    g_autofree char *memory = snug_format_memory(sum.gpu_bytes);
    g_autofree char *download = g_format_size(sum.download_bytes);
    gtk_label_set_label(GTK_LABEL(self->pages), has_pages ? pages : "…");
    gtk_label_set_label(GTK_LABEL(self->memory), has_memory ? memory : "…");
    gtk_label_set_label(GTK_LABEL(self->download), has_download ? download : "…");
}

static GtkWidget *
row_new(gpointer self)
{
    return g_object_new(SNUG_TYPE_ATLAS_ROW, NULL);
}

static void
show_row(gpointer owner, GtkWidget *row, guint index)
{
    const SnugOverview *self = owner;
    snug_atlas_row_show(SNUG_ATLAS_ROW(row), self->listings->pdata[index], self->scale, &self->most);
}

static void
update(SnugOverview *self)
{
    static const SnugRowMaker maker = {row_new, show_row};
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    SnugSession *session = snug_panel_get_session(self);
    snug_survey_replace(&self->survey, snug_session_get_survey(session));
    self->scale = snug_session_get_scale(session);
    g_ptr_array_set_size(self->listings, 0);
    for (guint i = 0; self->survey && i < self->survey->plans->len; i++)
        if (snug_plan_is_atlas(self->survey->listings[i].plan))
            g_ptr_array_add(self->listings, &self->survey->listings[i]);
    if (self->order != ORDER_NAME)
        g_ptr_array_sort_with_data(self->listings, compare_costs, self);
    show_totals(self);
    snug_rows_show(self->list, self->listings->len, &maker, self);
}

static void
mapping_changed(SnugOverview *self)
{
    snug_session_set_weighs_all(snug_panel_get_session(self), gtk_widget_get_mapped(GTK_WIDGET(self)));
    update(self);
}

static void
row_activated(SnugOverview *self, GtkListBoxRow *row)
{
    const SnugListing *listing = self->listings->pdata[gtk_list_box_row_get_index(row)];
    snug_session_set_where(snug_panel_get_session(self), listing->plan->where);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "atlas");
}

static void
order_toggled(GtkToggleButton *button, gpointer order)
{
    SnugOverview *self = SNUG_OVERVIEW(gtk_widget_get_ancestor(GTK_WIDGET(button), SNUG_TYPE_OVERVIEW));
    if (!gtk_toggle_button_get_active(button))
        return;
    self->order = GPOINTER_TO_UINT(order);
    update(self);
}

static GtkWidget *
add_tile(GtkWidget *tiles, const char *caption, const char *help)
{
    GtkWidget *tile = snug_box_add(tiles, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                                       "tooltip-text", help, NULL));
    gtk_widget_set_css_classes(tile, (const char *[]){"card", "total", NULL});
    snug_box_add(tile, snug_paragraph_new(caption, "caption dim-label"));
    return snug_box_add(tile, snug_label_new(NULL, "title-3 numeric"));
}

static void
add_headings(GtkWidget *page)
{
    static const struct {
        const char *label, *help;
    } headings[] = {
        [ORDER_NAME] = {N_("Name"), N_("List the atlases as the sidebar does")},
        [ORDER_MEMORY] = {N_("Memory"), N_("Sort by the memory that each takes in the game")},
        [ORDER_DOWNLOAD] = {N_("Download"), N_("Sort by what a player downloads")},
    };
    GtkWidget *line = snug_box_add(page, g_object_new(GTK_TYPE_BOX, "spacing", SNUG_COLUMN_GAP, "margin-end",
                                                      SNUG_PROBLEMS_WIDTH + SNUG_COLUMN_GAP, NULL));
    gtk_widget_add_css_class(line, "headings");
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", snug_label_new(_(headings[i].label), NULL),
                         "has-frame", FALSE, "active", i == ORDER_NAME, "hexpand", i == ORDER_NAME,
                         "width-request", SNUG_COST_WIDTH, "group", gtk_widget_get_first_child(line), NULL);
        snug_widget_describe(snug_box_add(line, button), _(headings[i].label), _(headings[i].help));
        g_signal_connect(button, "toggled", G_CALLBACK(order_toggled), GUINT_TO_POINTER(i));
    }
}

static void
snug_overview_finalize(GObject *object)
{
    SnugOverview *self = SNUG_OVERVIEW(object);
    snug_survey_replace(&self->survey, NULL);
    g_ptr_array_unref(self->listings);
    G_OBJECT_CLASS(snug_overview_parent_class)->finalize(object);
}

static void
snug_overview_class_init(SnugOverviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_overview_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "overview");
}

static void
snug_overview_init(SnugOverview *self)
{
    self->listings = g_ptr_array_new();
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(page, "page");
    snug_box_add(self, snug_scroller_new(g_object_new(ADW_TYPE_CLAMP, "child", page, "maximum-size", 760,
                                                      "tightening-threshold", 760, NULL)));
    GtkWidget *tiles =
        snug_box_add(page, g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 10, NULL));
    self->pages = add_tile(tiles, _("Pages"), _("The pages of all atlases, at this scale"));
    self->memory = add_tile(tiles, _("In memory"), _("With every atlas loaded at once, at this scale"));
    self->download = add_tile(tiles, _("To download"), _("Every page in its first texture, at this scale"));
    add_headings(page);
    self->list = snug_box_add(page, snug_boxed_list_new());
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(row_activated), self);
    g_signal_connect_after(self, "map", G_CALLBACK(mapping_changed), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(mapping_changed), NULL);
}

GtkWidget *
snug_overview_new(SnugSession *session)
{
    GtkWidget *self = snug_panel_new(SNUG_TYPE_OVERVIEW, session);
    snug_session_follow(session, "survey-changed", G_CALLBACK(update), self);
    return self;
}
