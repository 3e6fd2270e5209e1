#include "ui/formats/format-row.h"
#include "ui/formats/parts.h"

#define SNUG_TYPE_FORMAT_TABLE (snug_format_table_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatTable, snug_format_table, SNUG, FORMAT_TABLE, SnugPanel)

enum { WIDEST = 960 };

struct _SnugFormatTable {
    SnugPanel parent_instance;
    SnugTrials *trials;
    GtkWidget *list, *scroller, *loose, *mipmaps;
    GPtrArray *rows; /* in the order of the trials' */
    guint obstacles; /* a hash of them, to know when to sort again */
    guint row_adder;
};

G_DEFINE_FINAL_TYPE(SnugFormatTable, snug_format_table, SNUG_TYPE_PANEL)

static const SnugTrial *
figures_of(GtkListBoxRow *row)
{
    return snug_format_row_get_figures(SNUG_FORMAT_ROW(row));
}

static int
compare_rows(GtkListBoxRow *first, GtkListBoxRow *second, gpointer)
{
    const SnugTrial *a = figures_of(first), *b = figures_of(second);
    return a->obstacle != b->obstacle ? (int)a->obstacle - (int)b->obstacle : (int)(a - b);
}

static void
head_group(GtkListBoxRow *row, GtkListBoxRow *before, gpointer)
{
    SnugObstacle obstacle = figures_of(row)->obstacle;
    gboolean is_first = obstacle != (before ? figures_of(before)->obstacle : SNUG_OBSTACLE_NONE);
    const char *title = obstacle == SNUG_OBSTACLE_TARGET ? _("The target cannot load these")
                                                         : _("These would lose the art’s transparency");
    gtk_list_box_row_set_header(row, is_first ? snug_label_new(title, "caption-heading format-group") : NULL);
}

static void
scroll_to(SnugFormatTable *self, GtkWidget *row)
{
    GtkAdjustment *position = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller));
    graphene_rect_t box;
    if (gtk_widget_compute_bounds(row, self->list, &box))
        gtk_adjustment_clamp_page(position, box.origin.y, box.origin.y + box.size.height);
}

static void
reveal_chosen(SnugFormatTable *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(self->list));
    if (row)
        scroll_to(self, GTK_WIDGET(row));
}

static void
update_row(SnugFormatTable *self, GtkWidget *row, const SnugPreview *preview)
{
    SnugSettings settings = preview ? preview->plan->settings : *snug_settings_defaults();
    settings.mipmaps |= gtk_check_button_get_active(GTK_CHECK_BUTTON(self->mipmaps));
    snug_format_row_update(SNUG_FORMAT_ROW(row), self->trials, &settings);
    if (figures_of(GTK_LIST_BOX_ROW(row)) == snug_trials_get_chosen(self->trials))
        gtk_list_box_select_row(GTK_LIST_BOX(self->list), GTK_LIST_BOX_ROW(row));
}

static void
update(SnugFormatTable *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    guint obstacles = 0;
    for (guint i = 0; i < self->rows->len; i++) {
        update_row(self, self->rows->pdata[i], preview);
        obstacles = obstacles * 31 + figures_of(self->rows->pdata[i])->obstacle;
    }
    if (obstacles != self->obstacles)
        gtk_list_box_invalidate_sort(GTK_LIST_BOX(self->list));
    self->obstacles = obstacles;
}

static void
show_loose(SnugFormatTable *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    if (!preview)
        return;
    g_autofree char *loose = snug_format_memory(preview->loose.bytes);
    g_autofree char *padded = snug_format_memory(preview->loose.pot_bytes);
    snug_label_printf(self->loose, _("Loose images: %s, or %s in powers of two"), loose, padded);
    gtk_widget_set_visible(self->mipmaps, !preview->plan->settings.mipmaps);
}

/* A row at a time, because making them all would hold up the window. */
static gboolean
add_row(gpointer data)
{
    SnugFormatTable *self = data;
    GtkWidget *row = snug_format_row_new(snug_trials_get_row(self->trials, self->rows->len));
    g_ptr_array_add(self->rows, row);
    gtk_list_box_append(GTK_LIST_BOX(self->list), row);
    update_row(self, row, snug_session_get_preview(snug_panel_get_session(self)));
    if (self->rows->len < snug_texture_format_count())
        return G_SOURCE_CONTINUE;
    self->row_adder = 0;
    return G_SOURCE_REMOVE;
}

static void
row_selected(SnugFormatTable *self, GtkListBoxRow *row)
{
    if (!row)
        return;
    snug_trials_choose(self->trials, figures_of(row)->format);
    scroll_to(self, GTK_WIDGET(row));
}

static GtkWidget *
clamp_new(GtkWidget *child)
{
    return g_object_new(ADW_TYPE_CLAMP, "child", child, "maximum-size", WIDEST, "tightening-threshold",
                        WIDEST, NULL);
}

static GtkWidget *
footer_new(SnugFormatTable *self)
{
    GtkWidget *footer = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_widget_set_css_classes(footer, (const char *[]){"format-footer", "caption", NULL});
    self->loose = snug_box_add(footer, snug_label_new(NULL, "dim-label numeric"));
    g_object_set(self->loose, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                 _("The memory that the sprites would take with no atlas, as they are or each padded to a "
                   "power of two"),
                 NULL);
    self->mipmaps = snug_box_add(footer, gtk_check_button_new_with_label(_("With mipmaps")));
    gtk_widget_set_tooltip_text(self->mipmaps, _("Count the smaller copies of each page in its memory too"));
    g_signal_connect_swapped(self->mipmaps, "toggled", G_CALLBACK(update), self);
    return footer;
}

static void
snug_format_table_dispose(GObject *object)
{
    SnugFormatTable *self = SNUG_FORMAT_TABLE(object);
    g_clear_handle_id(&self->row_adder, g_source_remove);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    G_OBJECT_CLASS(snug_format_table_parent_class)->dispose(object);
}

static void
snug_format_table_class_init(SnugFormatTableClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_format_table_dispose;
}

static void
snug_format_table_init(SnugFormatTable *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "format-table");
    self->rows = g_ptr_array_new();
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                              "activate-on-single-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Texture formats"), -1);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(self->list), compare_rows, NULL, NULL);
    gtk_list_box_set_header_func(GTK_LIST_BOX(self->list), head_group, NULL, NULL);
    g_signal_connect_object(self->list, "row-selected", G_CALLBACK(row_selected), self, G_CONNECT_SWAPPED);

    snug_box_add(self, clamp_new(snug_format_header_new()));
    self->scroller = snug_box_add(self, snug_scroller_new(clamp_new(self->list)));
    g_signal_connect_object(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                            "changed", G_CALLBACK(reveal_chosen), self, G_CONNECT_SWAPPED);
    snug_box_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    snug_box_add(self, clamp_new(footer_new(self)));
}

GtkWidget *
snug_format_table_new(SnugTrials *trials, SnugLoupe *loupe)
{
    SnugSession *session = snug_trials_get_session(trials);
    SnugFormatTable *self = snug_panel_new(SNUG_TYPE_FORMAT_TABLE, session);
    self->trials = trials;
    self->row_adder = g_idle_add(add_row, self);
    g_signal_connect_object(self->list, "row-activated", G_CALLBACK(snug_loupe_show_worst), loupe,
                            G_CONNECT_SWAPPED);
    snug_trials_follow(trials, "changed", G_CALLBACK(update), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(show_loose), self);
    return GTK_WIDGET(self);
}
