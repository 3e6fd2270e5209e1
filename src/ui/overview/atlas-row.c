#include "ui/overview/atlas-row.h"

#include "ui/widgets/thumbnail.h"

enum { COVER = 36 };

typedef struct {
    GtkWidget *box, *figure, *budget, *bar;
} Cost;

struct _SnugAtlasRow {
    GtkListBoxRow parent_instance;
    GtkWidget *cover, *name, *contents, *problems;
    Cost memory, download;
    SnugHash cover_hash;
};

G_DEFINE_FINAL_TYPE(SnugAtlasRow, snug_atlas_row, GTK_TYPE_LIST_BOX_ROW)

static void
show_cover(SnugAtlasRow *self, const SnugFrame *frame)
{
    SnugHash hash = frame ? frame->image_hash : (SnugHash){};
    if (snug_hash_equal(&hash, &self->cover_hash))
        return;
    self->cover_hash = hash;
    g_autoptr(GdkTexture) texture =
        frame ? snug_thumbnail_new(frame->image, COVER * gtk_widget_get_scale_factor(self->cover)) : NULL;
    gtk_image_set_from_paintable(GTK_IMAGE(self->cover), GDK_PAINTABLE(texture));
}

/* `bytes` is NULL while it is unknown. */
static void
show_cost(const Cost *cost, const guint64 *bytes, guint64 budget, guint64 most, GFormatSizeFlags units)
{
    g_autofree char *figure = bytes ? g_format_size_full(*bytes, units) : g_strdup("…");
    g_autofree char *limit = g_format_size_full(budget, units);
    gtk_label_set_label(GTK_LABEL(cost->figure), figure);
    snug_label_printf(cost->budget, _("of %s"), limit);
    gtk_widget_set_visible(cost->budget, budget > 0);
    double share = bytes ? (double)*bytes / (double)MAX(budget ? budget : most, 1) : 0;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(cost->bar), MIN(share, 1));
    snug_widget_set_class(cost->box, "budgeted", budget > 0);
    snug_widget_set_class(cost->box, "over", budget > 0 && share > 1);
}

static void
show_problems(SnugAtlasRow *self, const SnugListing *listing)
{
    guint faults = listing->fault_count;
    guint tips = listing->problems->len - faults;
    g_autofree char *help = faults ? g_strdup_printf(ngettext("%u problem", "%u problems", faults), faults)
                                   : g_strdup_printf(ngettext("%u tip", "%u tips", tips), tips);
    guint count = faults ? faults : tips;
    snug_label_printf(self->problems, count > 99 ? "%u+" : "%u", MIN(count, 99));
    gtk_widget_set_tooltip_text(self->problems, help);
    snug_widget_set_class(self->problems, "fault", faults > 0);
    gtk_widget_set_visible(self->problems, count > 0);
}

void
snug_atlas_row_show(SnugAtlasRow *self, const SnugListing *listing, int scale, const SnugFigures *most)
{
    const SnugPlan *plan = listing->plan;
    const SnugSummary *summary = listing->summary;
    const SnugFigures *figures = summary ? snug_summary_figures(summary, scale) : NULL;
    guint sprites = snug_listing_count_sprites(listing);
    g_autofree char *sprite_text = g_strdup_printf(ngettext("%u sprite", "%u sprites", sprites), sprites);
    g_autofree char *page_text =
        figures ? g_strdup_printf(ngettext("%u page", "%u pages", figures->page_count), figures->page_count)
                : NULL;
    g_autofree char *contents = g_strjoin(" · ", sprite_text, page_text, NULL);
    gtk_label_set_label(GTK_LABEL(self->contents), contents);
    if (snug_label_change(self->name, plan->name)) {
        g_autofree char *name = g_strdup_printf(_("Open “%s”"), plan->name);
        snug_widget_describe(GTK_WIDGET(self), name, NULL);
    }

    show_cover(self, summary ? summary->largest : NULL);
    show_cost(&self->memory, summary && summary->has_textures ? &figures->gpu_bytes : NULL,
              plan->settings.memory_budget, most->gpu_bytes, G_FORMAT_SIZE_IEC_UNITS);
    show_cost(&self->download, summary && summary->is_weighed ? &figures->download_bytes : NULL,
              plan->settings.download_budget, most->download_bytes, G_FORMAT_SIZE_DEFAULT);
    show_problems(self, listing);
}

static GtkWidget *
add_column(GtkWidget *line, int width)
{
    return snug_box_add(line,
                        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                     GTK_ALIGN_CENTER, "width-request", width, "hexpand", width < 0, NULL));
}

static GtkWidget *
add_text(GtkWidget *box, const char *classes)
{
    GtkWidget *label = snug_box_add(box, snug_label_new(NULL, classes));
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "hexpand", TRUE, NULL);
    return label;
}

static Cost
add_cost(GtkWidget *line, const char *name)
{
    Cost cost = {add_column(line, SNUG_COST_WIDTH)};
    gtk_widget_add_css_class(cost.box, "cost");
    cost.figure = add_text(cost.box, "figure");
    cost.bar = snug_box_add(cost.box, gtk_progress_bar_new());
    cost.budget = add_text(cost.box, "budget dim-label");
    gtk_accessible_update_property(GTK_ACCESSIBLE(cost.bar), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return cost;
}

static void
snug_atlas_row_class_init(SnugAtlasRowClass *class)
{
}

static void
snug_atlas_row_init(SnugAtlasRow *self)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SNUG_COLUMN_GAP);
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(self), line);
    self->cover = snug_box_add(line, g_object_new(GTK_TYPE_IMAGE, "pixel-size", COVER, NULL));
    GtkWidget *text = add_column(line, -1);
    self->name = add_text(text, "heading");
    self->contents = add_text(text, "caption dim-label");
    self->memory = add_cost(line, _("Memory"));
    self->download = add_cost(line, _("Download"));
    self->problems =
        snug_box_add(add_column(line, SNUG_PROBLEMS_WIDTH), snug_label_new(NULL, "badge caption-heading"));
    gtk_widget_set_halign(self->problems, GTK_ALIGN_END);
}
