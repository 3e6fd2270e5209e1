#include "ui/formats/format-row.h"

enum { NAME, MEMORY, SAVING, ALPHA, FILE_SIZE, DOWNLOAD, QUALITY, WORST, WORST_NAME, COLUMN_COUNT };

static const struct {
    const char *title, *help;
    int width;   /* at least; what is left over is shared out */
    int needs;   /* the width of table from which it is shown */
    int stretch; /* its share of what is left over */
    double xalign;
} columns[COLUMN_COUNT] = {
    {N_("Format"), N_("Choose a format to see what it does to the art"), 100, 0, 2, 0},
    {N_("Memory"), N_("What the pages take on the graphics card"), 66, 0, 1, 1},
    {N_("Saves"), N_("The memory saved against PNG"), 50, 500, 1, 1},
    {N_("Alpha"), N_("Whether transparency is kept"), 64, 780, 1, 1},
    {N_("File"), N_("The size of the pages on disk"), 66, 0, 1, 1},
    {N_("Download"), N_("Their size as a server sends them: gzipped, unless they are image files"), 72, 0, 1,
     1},
    {N_("Quality"), N_("How true all the sprites stay (PSNR). Above 40 dB the change is hard to see"), 60, 0,
     1, 1},
    {N_("Worst"), N_("The quality of the sprite that suffers most"), 60, 0, 1, 1},
    {N_("Worst sprite"), N_("The sprite that suffers most"), 130, 640, 6, 0},
};

struct _SnugFormatRow {
    GtkListBoxRow parent_instance;
    const SnugTrial *figures;
    GtkWidget *cells[COLUMN_COUNT];
    GtkWidget *in_use;
};

G_DEFINE_FINAL_TYPE(SnugFormatRow, snug_format_row, GTK_TYPE_LIST_BOX_ROW)

char *
snug_format_quality(double psnr)
{
    return isinf(psnr) ? g_strdup(_("Exact")) : g_strdup_printf(_("%.1f dB"), psnr);
}

/* Cells take their widths from the columns, so rows line up without being measured against each other. */
static void
measure_cells(GtkWidget *line, GtkOrientation orientation, int for_size, int *minimum, int *natural,
              int *minimum_baseline, int *natural_baseline)
{
    *minimum = 0;
    if (orientation == GTK_ORIENTATION_VERTICAL)
        gtk_widget_measure(gtk_widget_get_first_child(line), orientation, -1, minimum, NULL, NULL, NULL);
    *natural = *minimum;
}

static void
allocate_cells(GtkWidget *line, int width, int height, int baseline)
{
    int spare = width, stretch = 0, x = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        spare -= width >= columns[i].needs ? columns[i].width : 0;
        stretch += width >= columns[i].needs ? columns[i].stretch : 0;
    }
    GtkWidget *cell = gtk_widget_get_first_child(line);
    for (int i = 0; i < COLUMN_COUNT; i++, cell = gtk_widget_get_next_sibling(cell)) {
        gtk_widget_set_child_visible(cell, width >= columns[i].needs);
        if (width < columns[i].needs)
            continue;
        GtkRequisition least;
        gtk_widget_get_preferred_size(cell, &least, NULL);
        int share = MAX(columns[i].width + spare * columns[i].stretch / MAX(stretch, 1), least.width);
        gboolean is_mirrored = gtk_widget_get_direction(line) == GTK_TEXT_DIR_RTL;
        GtkAllocation place = {is_mirrored ? width - x - share : x, 0, share, MAX(height, least.height)};
        gtk_widget_size_allocate(cell, &place, -1);
        x += share;
    }
}

static GtkWidget *
line_new(void)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_set_layout_manager(line, gtk_custom_layout_new(NULL, measure_cells, allocate_cells));
    return line;
}

static GtkWidget *
add_cell(GtkWidget *box, int column, const char *text)
{
    GtkWidget *label = snug_box_add(box, snug_label_new(text, "numeric"));
    g_object_set(label, "xalign", columns[column].xalign, "ellipsize",
                 column == WORST_NAME ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END, "margin-start",
                 column == WORST_NAME ? 14 : 0, NULL);
    return label;
}

GtkWidget *
snug_format_header_new(void)
{
    GtkWidget *line = line_new();
    gtk_widget_set_css_classes(line, (const char *[]){"format-header", "caption-heading", "dim-label", NULL});
    for (int i = 0; i < COLUMN_COUNT; i++)
        gtk_widget_set_tooltip_text(add_cell(line, i, _(columns[i].title)), _(columns[i].help));
    return line;
}

const SnugTrial *
snug_format_row_get_figures(SnugFormatRow *self)
{
    return self->figures;
}

/* Takes `text`, which may be NULL. Setting a label to what it says already would lay it out again. */
static void
set_cell(SnugFormatRow *self, int column, char *text, SnugFigureState state)
{
    GtkLabel *label = GTK_LABEL(self->cells[column]);
    const char *shown = text && state != SNUG_FIGURE_UNKNOWN ? text : "";
    if (!g_str_equal(shown, gtk_label_get_label(label)))
        gtk_label_set_label(label, shown);
    snug_widget_set_class(GTK_WIDGET(label), "dim-label", state == SNUG_FIGURE_STALE);
    g_free(text);
}

static void
show_cost(SnugFormatRow *self, long saving, const SnugSettings *settings)
{
    const SnugFormatCost *cost = &self->figures->cost;
    SnugFigureState state = self->figures->cost_state;
    guint64 bytes = settings->mipmaps ? cost->gpu_bytes_with_mipmaps : cost->gpu_bytes;
    set_cell(self, MEMORY, cost->fits ? snug_format_memory(bytes) : g_strdup(_("Too large")), state);
    set_cell(self, SAVING,
             saving ? g_strdup_printf(saving > 0 ? _("%ld%%") : _("−%ld%%"), ABS(saving)) : NULL, state);
    snug_widget_set_class(self->cells[MEMORY], "error",
                          !cost->fits || (settings->memory_budget > 0 && bytes > settings->memory_budget));
    snug_widget_set_class(self->cells[SAVING], "success", saving > 0);
}

static void
show_measure(SnugFormatRow *self, gboolean is_measuring, const SnugSettings *settings)
{
    const SnugTrial *row = self->figures;
    const SnugMeasure *measure = &row->measure;
    SnugFigureState state = row->failure ? SNUG_FIGURE_UNKNOWN : row->measure_state;
    if (is_measuring && state == SNUG_FIGURE_UNKNOWN)
        set_cell(self, FILE_SIZE, g_strdup("…"), SNUG_FIGURE_STALE);
    else
        set_cell(self, FILE_SIZE, g_format_size(measure->file_bytes), state);
    set_cell(self, DOWNLOAD, g_format_size(measure->download_bytes), state);
    set_cell(self, QUALITY, snug_format_quality(snug_measure_psnr(measure)), state);
    set_cell(self, WORST, row->worst_name ? snug_format_quality(measure->worst_psnr) : NULL, state);
    set_cell(self, WORST_NAME, g_strdup(row->worst_name), state);
    snug_widget_set_class(self->cells[DOWNLOAD], "error",
                          settings->download_budget > 0 &&
                              measure->download_bytes > settings->download_budget);
    snug_widget_set_class(self->cells[WORST], "warning", measure->worst_psnr < settings->quality_floor);
}

void
snug_format_row_update(SnugFormatRow *self, SnugTrials *trials, const SnugSettings *settings)
{
    const SnugTrial *row = self->figures;
    show_cost(self, snug_trials_get_saving(trials, row), settings);
    show_measure(self, snug_trials_is_measuring(trials, row), settings);
    gtk_widget_set_visible(self->in_use, snug_trials_get_actual(trials)->format == row->format);
    snug_widget_set_class(GTK_WIDGET(self), "unusable", row->obstacle != SNUG_OBSTACLE_NONE);
    g_autofree char *help =
        row->obstacle ? g_strdup(row->remark) : g_strdup_printf(_("Runs on: %s"), _(row->format->runs_on));
    if (g_strcmp0(help, gtk_widget_get_tooltip_text(GTK_WIDGET(self))) != 0)
        gtk_widget_set_tooltip_text(GTK_WIDGET(self), help);
}

static void
snug_format_row_class_init(SnugFormatRowClass *class)
{
}

static void
snug_format_row_init(SnugFormatRow *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "format");
}

GtkWidget *
snug_format_row_new(const SnugTrial *figures)
{
    static const char *const alpha_labels[] = {
        [SNUG_ALPHA_NONE] = N_("No"),
        [SNUG_ALPHA_ONE_BIT] = N_("On or off"),
        [SNUG_ALPHA_FULL] = N_("Yes"),
        [SNUG_ALPHA_PLANE] = N_("Yes"),
    };
    const SnugTextureFormat *format = figures->format;
    GtkWidget *line = line_new();
    SnugFormatRow *self = g_object_new(SNUG_TYPE_FORMAT_ROW, "child", line, NULL);
    self->figures = figures;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, format->label, -1);

    GtkWidget *name = snug_box_add(line, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_add_css_class(add_cell(name, NAME, format->label), "name");
    self->in_use = snug_box_add(name, gtk_image_new_from_icon_name("object-select-symbolic"));
    gtk_widget_add_css_class(self->in_use, "accent");
    snug_widget_describe(self->in_use, _("In use"), NULL);
    for (int i = NAME + 1; i < COLUMN_COUNT; i++)
        self->cells[i] = add_cell(line, i, i == ALPHA ? _(alpha_labels[format->alpha]) : NULL);
    return GTK_WIDGET(self);
}
