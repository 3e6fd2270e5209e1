#include "ui/sidebar/sprite-row.h"

#include "base/names.h"
#include "ui/widgets/thumbnail.h"

enum { HEIGHT = 32, INDENT = 10, ICON = 16, THUMBNAIL = 26, GAP = 6, MAX_INDENTS = 7 };

struct _SnugSpriteRow {
    GtkWidget parent_instance;
    SnugSpriteModel *model;
    char *key, *label;
    GdkTexture *thumbnail;
    SnugHash thumbnail_hash;
};

/* A row is drawn from both ends towards its label. */
typedef struct {
    GtkWidget *widget;
    GtkSnapshot *snapshot;
    GdkRGBA colour;
    int left, right;
} Pen;

G_DEFINE_FINAL_TYPE(SnugSpriteRow, snug_sprite_row, GTK_TYPE_WIDGET)

static const SnugNode *
node_of(SnugSpriteRow *self)
{
    const SnugPreview *preview = snug_sprite_model_get_preview(self->model);
    return preview && self->key ? snug_preview_find_node(preview, self->key) : NULL;
}

static int
indent_of(const SnugNode *node)
{
    return (int)MIN(node->depth, MAX_INDENTS) * INDENT;
}

static gboolean
has_children(SnugSpriteRow *self, const SnugNode *node)
{
    return snug_tree_node(snug_sprite_model_get_preview(self->model)->tree, node->end - 1) != node;
}

static void
begin_at(const Pen *pen, int x, int height)
{
    int y = (HEIGHT - height) / 2;
    gtk_snapshot_save(pen->snapshot);
    gtk_snapshot_translate(pen->snapshot, &GRAPHENE_POINT_INIT(x, y));
}

static GdkRGBA
dimmed(const Pen *pen)
{
    return (GdkRGBA){pen->colour.red, pen->colour.green, pen->colour.blue, pen->colour.alpha * 0.6F};
}

static void
draw_icon(const Pen *pen, int x, const char *name, GdkRGBA colour)
{
    g_autoptr(GtkIconPaintable) icon =
        gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gtk_widget_get_display(pen->widget)), name,
                                   NULL, ICON, gtk_widget_get_scale_factor(pen->widget), GTK_TEXT_DIR_LTR, 0);
    begin_at(pen, x, ICON);
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), pen->snapshot, ICON, ICON,
                                             (GdkRGBA[]){colour, colour, colour, colour}, 4);
    gtk_snapshot_restore(pen->snapshot);
}

static void
draw_layout(const Pen *pen, int x, PangoLayout *layout, GdkRGBA colour)
{
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    begin_at(pen, x, height);
    gtk_snapshot_append_layout(pen->snapshot, layout, &colour);
    gtk_snapshot_restore(pen->snapshot);
}

static void
draw_picture(SnugSpriteRow *self, Pen *pen, const SnugNode *node)
{
    const SnugAtlas *atlas = snug_sprite_model_get_preview(self->model)->atlas;
    const SnugFrame *frame = node->frame >= 0 ? snug_atlas_frame(atlas, node->frame) : NULL;
    if (frame && frame->image) {
        if (!self->thumbnail || !snug_hash_equal(&self->thumbnail_hash, &frame->image_hash)) {
            g_clear_object(&self->thumbnail);
            self->thumbnail =
                snug_thumbnail_new(frame->image, THUMBNAIL * gtk_widget_get_scale_factor(pen->widget));
            self->thumbnail_hash = frame->image_hash;
        }
        begin_at(pen, pen->left, THUMBNAIL);
        gtk_snapshot_append_texture(pen->snapshot, self->thumbnail,
                                    &GRAPHENE_RECT_INIT(0, 0, THUMBNAIL, THUMBNAIL));
        gtk_snapshot_restore(pen->snapshot);
    } else {
        draw_icon(pen, pen->left + (THUMBNAIL - ICON) / 2,
                  node->is_folder ? "folder-symbolic" : "image-x-generic-symbolic", dimmed(pen));
    }
    pen->left += THUMBNAIL + GAP;
}

static void
draw_figure(Pen *pen, char *text)
{
    g_autofree char *figure = text;
    g_autofree char *markup = g_strdup_printf("<small>%s</small>", figure);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(pen->widget, NULL);
    int width = 0;
    pango_layout_set_markup(layout, markup, -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    draw_layout(pen, pen->right - width, layout, dimmed(pen));
    pen->right -= width + GAP;
}

static void
draw_status(SnugSpriteRow *self, Pen *pen, const SnugNode *node)
{
    static const GdkRGBA warning = {0.9F, 0.5F, 0, 1};
    const SnugPreview *preview = snug_sprite_model_get_preview(self->model);
    if (node->has_problem || node->is_left_out) {
        draw_icon(pen, pen->right - ICON,
                  node->has_problem ? "dialog-warning-symbolic" : "view-conceal-symbolic",
                  node->has_problem ? warning : pen->colour);
        pen->right -= ICON + GAP;
    } else if (has_children(self, node) && !preview->is_partial) {
        draw_figure(pen, g_strdup_printf("%u", node->frame_count));
    }
    if (node->frame >= 0 && snug_sprite_model_is_by_area(self->model)) {
        SnugRect kept = snug_atlas_frame(preview->atlas, node->frame)->kept;
        draw_figure(pen, g_strdup_printf("%d×%d", kept.width, kept.height));
    }
}

static void
snug_sprite_row_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SnugSpriteRow *self = SNUG_SPRITE_ROW(widget);
    const SnugNode *node = node_of(self);
    if (!node)
        return;
    Pen pen = {widget, snapshot, .left = indent_of(node), .right = gtk_widget_get_width(widget)};
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &pen.colour);
    if (node->is_left_out)
        pen.colour = dimmed(&pen);

    if (has_children(self, node))
        draw_icon(&pen, pen.left,
                  snug_sprite_model_is_expanded(self->model, self->key) ? "pan-down-symbolic"
                                                                        : "pan-end-symbolic",
                  dimmed(&pen));
    pen.left = snug_sprite_model_is_by_area(self->model) ? 0 : pen.left + ICON;
    draw_picture(self, &pen, node);
    draw_status(self, &pen, node);

    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, node->label);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_START);
    pango_layout_set_width(layout, MAX(pen.right - pen.left, 1) * PANGO_SCALE);
    /* Long names differ at their ends, just before the extension. */
    if (!node->is_folder && pango_layout_is_ellipsized(layout))
        pango_layout_set_text(layout, node->label, (int)(snug_name_extension(node->label) - node->label));
    draw_layout(&pen, pen.left, layout, pen.colour);
}

static void
snug_sprite_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
    *minimum = *natural = HEIGHT;
}

static gboolean
snug_sprite_row_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const SnugNode *node = node_of(SNUG_SPRITE_ROW(widget));
    g_autofree char *path = node ? g_filename_display_name(node->path) : NULL;
    gtk_tooltip_set_text(tooltip, path);
    return path != NULL;
}

static void
refresh(SnugSpriteRow *self)
{
    const SnugNode *node = node_of(self);
    const char *label = node ? node->label : "";
    if (g_strcmp0(label, self->label) != 0) {
        g_free(self->label);
        self->label = g_strdup(label);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
        /* It is the list's own item that takes the focus, and so is read out. */
        GtkWidget *item = gtk_widget_get_parent(GTK_WIDGET(self));
        if (item)
            gtk_accessible_update_property(GTK_ACCESSIBLE(item), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
snug_sprite_row_set_key(SnugSpriteRow *self, const char *key)
{
    g_free(self->key);
    self->key = g_strdup(key);
    refresh(self);
}

const char *
snug_sprite_row_get_key(SnugSpriteRow *self)
{
    return self->key;
}

gboolean
snug_sprite_row_hits_arrow(SnugSpriteRow *self, double x)
{
    const SnugNode *node = node_of(self);
    return node && has_children(self, node) && x < indent_of(node) + ICON + GAP;
}

static void
snug_sprite_row_finalize(GObject *object)
{
    SnugSpriteRow *self = SNUG_SPRITE_ROW(object);
    g_object_unref(self->model);
    g_clear_object(&self->thumbnail);
    g_free(self->key);
    g_free(self->label);
    G_OBJECT_CLASS(snug_sprite_row_parent_class)->finalize(object);
}

static void
snug_sprite_row_class_init(SnugSpriteRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = snug_sprite_row_finalize;
    widget_class->snapshot = snug_sprite_row_snapshot;
    widget_class->measure = snug_sprite_row_measure;
    widget_class->query_tooltip = snug_sprite_row_query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
snug_sprite_row_init(SnugSpriteRow *self)
{
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}

GtkWidget *
snug_sprite_row_new(SnugSpriteModel *model)
{
    SnugSpriteRow *self = g_object_new(SNUG_TYPE_SPRITE_ROW, NULL);
    self->model = g_object_ref(model);
    g_signal_connect_object(model, "refreshed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
