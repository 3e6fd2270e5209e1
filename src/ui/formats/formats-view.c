/* What the atlas would cost in memory in each texture format, beside what its sprites would cost loose. */
#include "ui/formats/format-row.h"
#include "ui/session/job.h"
#include "ui/views/views.h"

#define SNUG_TYPE_FORMATS_VIEW (snug_formats_view_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatsView, snug_formats_view, SNUG, FORMATS_VIEW, SnugPanel)

enum { TILE_ATLAS, TILE_LOOSE, TILE_PADDED, TILE_COUNT };

struct _SnugFormatsView {
    SnugPanel parent_instance;
    GtkWidget *tiles[TILE_COUNT];
    GtkWidget *mipmaps, *table;
    GArray *costs; /* SnugFormatCost, or NULL before the first are known */
    GCancellable *costing;
    gboolean is_stale;
    guint row_adder;
    guint next_format;
};

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    GArray *costs;
} Costing;

G_DEFINE_FINAL_TYPE(SnugFormatsView, snug_formats_view, SNUG_TYPE_PANEL)

/* Image files are all unpacked to RGBA8888, so that row stands for them. */
static const SnugTextureFormat *
in_memory(const SnugTextureFormat *format)
{
    return format->family == SNUG_FAMILY_IMAGE ? snug_texture_format_find("rgba8888") : format;
}

static guint64
cost_of(SnugFormatsView *self, const SnugTextureFormat *format)
{
    gboolean mipmaps = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->mipmaps));
    for (guint i = 0; i < self->costs->len; i++) {
        const SnugFormatCost *cost = &g_array_index(self->costs, SnugFormatCost, i);
        if (cost->format == format && cost->fits)
            return mipmaps ? cost->gpu_bytes_with_mipmaps : cost->gpu_bytes;
    }
    return 0;
}

static void
show_costs(SnugFormatsView *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    if (!self->costs || !preview)
        return;
    guint64 baseline = cost_of(self, snug_texture_format_find("rgba8888"));
    for (GtkWidget *row = gtk_widget_get_first_child(self->table); row;
         row = gtk_widget_get_next_sibling(row)) {
        const SnugTextureFormat *format = g_object_get_data(G_OBJECT(row), "format");
        snug_format_row_set_cost(SNUG_FORMAT_ROW(row), cost_of(self, format), baseline, baseline);
        snug_format_row_set_in_use(SNUG_FORMAT_ROW(row),
                                   in_memory(preview->atlas->textures.items[0].format) == format);
    }
}

static void
find_costs(gpointer data, GCancellable *cancellable)
{
    Costing *costing = data;
    costing->costs = snug_atlas_costs(costing->cache, costing->atlas, cancellable);
}

static void
costs_found(gpointer owner, gpointer data)
{
    SnugFormatsView *self = owner;
    g_clear_pointer(&self->costs, g_array_unref);
    self->costs = g_steal_pointer(&((Costing *)data)->costs);
    self->is_stale = FALSE;
    gtk_widget_remove_css_class(self->table, "stale");
    show_costs(self);
}

static void
free_costing(gpointer data)
{
    g_autofree Costing *costing = data;
    g_clear_pointer(&costing->costs, g_array_unref);
    snug_atlas_unref(costing->atlas);
    snug_cache_unref(costing->cache);
}

static void
start_costing(SnugFormatsView *self)
{
    static const SnugJob job = {find_costs, costs_found, free_costing};
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    if (!self->is_stale || !preview || snug_session_is_busy(session) ||
        !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    Costing costing = {snug_cache_ref(snug_session_get_cache(session)), snug_atlas_ref(preview->atlas)};
    snug_job_start(&self->costing, &job, self, g_memdup2(&costing, sizeof costing));
}

static void
stop_costing(SnugFormatsView *self)
{
    snug_job_cancel(&self->costing);
}

static void
preview_changed(SnugFormatsView *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    if (!preview)
        return;
    guint64 bytes[TILE_COUNT] = {preview->gpu_bytes, preview->loose.bytes, preview->loose.pot_bytes};
    for (guint i = 0; i < TILE_COUNT; i++) {
        g_autofree char *text = snug_format_memory(bytes[i]);
        gtk_label_set_label(GTK_LABEL(self->tiles[i]), text);
    }
    self->is_stale = TRUE;
    gtk_widget_add_css_class(self->table, "stale");
    start_costing(self);
}

/* A row at a time, because making them all would hold up the window. */
static gboolean
add_row(gpointer data)
{
    SnugFormatsView *self = data;
    const SnugTextureFormat *format = snug_texture_format_at(self->next_format++);
    if (in_memory(format) == format) {
        gboolean is_for_images = in_memory(snug_texture_format_find("png")) == format;
        GtkWidget *row = snug_format_row_new(format->label,
                                             is_for_images ? _("Everywhere; PNG, WebP and JPEG load as this")
                                                           : _(format->runs_on),
                                             format->alpha);
        g_object_set_data(G_OBJECT(row), "format", (gpointer)format);
        gtk_list_box_append(GTK_LIST_BOX(self->table), row);
    }
    if (self->next_format < snug_texture_format_count())
        return G_SOURCE_CONTINUE;
    self->row_adder = 0;
    show_costs(self);
    return G_SOURCE_REMOVE;
}

static GtkWidget *
add_tile(GtkWidget *tiles, const char *caption, const char *classes)
{
    GtkWidget *tile = snug_box_add(tiles, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_set_css_classes(tile, (const char *[]){"card", "tile", NULL});
    GtkWidget *figure = snug_box_add(tile, snug_label_new(NULL, classes));
    snug_box_add(tile, snug_paragraph_new(caption, "caption dim-label"));
    return figure;
}

static void
snug_formats_view_dispose(GObject *object)
{
    SnugFormatsView *self = SNUG_FORMATS_VIEW(object);
    stop_costing(self);
    g_clear_handle_id(&self->row_adder, g_source_remove);
    g_clear_pointer(&self->costs, g_array_unref);
    G_OBJECT_CLASS(snug_formats_view_parent_class)->dispose(object);
}

static void
snug_formats_view_class_init(SnugFormatsViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_formats_view_dispose;
}

static void
snug_formats_view_init(SnugFormatsView *self)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    gtk_widget_add_css_class(page, "page");
    snug_box_add(self, snug_scroller_new(g_object_new(ADW_TYPE_CLAMP, "child", page, "maximum-size", 860,
                                                      "tightening-threshold", 760, NULL)));

    GtkWidget *tiles =
        snug_box_add(page, g_object_new(GTK_TYPE_BOX, "spacing", 10, "homogeneous", TRUE, NULL));
    self->tiles[TILE_ATLAS] = add_tile(tiles, _("As this atlas"), "title-3 numeric accent");
    self->tiles[TILE_LOOSE] = add_tile(tiles, _("As loose images"), "title-3 numeric");
    self->tiles[TILE_PADDED] = add_tile(tiles, _("Loose, padded to powers of two"), "title-3 numeric");

    GtkWidget *heading = snug_box_add(page, g_object_new(GTK_TYPE_BOX, "margin-top", 10, NULL));
    snug_box_add(heading, snug_paragraph_new(_("Memory in Each Format"), "heading"));
    self->mipmaps = snug_box_add(heading, gtk_check_button_new_with_label(_("With mipmaps")));
    gtk_widget_set_tooltip_text(self->mipmaps, _("Count the smaller copies of each page too"));
    g_signal_connect_swapped(self->mipmaps, "toggled", G_CALLBACK(show_costs), self);

    snug_box_add(page, snug_format_header_new());
    self->table = snug_box_add(page, snug_boxed_list_new());
    self->row_adder = g_idle_add(add_row, self);
    g_signal_connect_after(self, "map", G_CALLBACK(start_costing), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(stop_costing), NULL);
}

GtkWidget *
snug_formats_view_new(SnugSession *session)
{
    SnugFormatsView *self = snug_panel_new(SNUG_TYPE_FORMATS_VIEW, session);
    snug_session_follow(session, "project-changed", G_CALLBACK(stop_costing), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(preview_changed), self);
    return GTK_WIDGET(self);
}
