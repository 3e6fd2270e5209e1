/* The same scene from loose images and from the atlases, side by side, with what each takes to draw. */
#include "base/parallel.h"
#include "ui/scene/scene.h"
#include "ui/session/job.h"
#include "ui/views/views.h"

#define SNUG_TYPE_SCENE_VIEW (snug_scene_view_get_type())
G_DECLARE_FINAL_TYPE(SnugSceneView, snug_scene_view, SNUG, SCENE_VIEW, SnugPanel)

enum { USUAL_SPRITES = 3400, MOST_SPRITES = 20000, LIKENESS_SIDE = 40 };

typedef struct {
    GtkWidget *calls, *memory, *screen;
    SnugPicture *picture;
} Side;

struct _SnugSceneView {
    SnugPanel parent_instance;
    GtkWidget *count, *tints, *cards, *moral;
    Side sides[SNUG_SUPPLY_COUNT];
    guint32 seed;
    SnugCast *cast; /* NULL until it is made for the session's preview */
    gboolean is_stale;
    GCancellable *drawing;
    guint starter;
};

typedef struct {
    SnugCache *cache;
    GPtrArray *plans;
    int scale, side;
    SnugCast *cast;
    SnugScenePlan plan;
    SnugSceneResult results[SNUG_SUPPLY_COUNT];
    SnugPicture *pictures[SNUG_SUPPLY_COUNT];
} Request;

G_DEFINE_FINAL_TYPE(SnugSceneView, snug_scene_view, SNUG_TYPE_PANEL)

static void
draw_side(guint supply, gpointer data)
{
    Request *request = data;
    request->results[supply] = snug_scene_draw(request->cast, supply, &request->plan);
    g_autoptr(SnugImage) image = g_steal_pointer(&request->results[supply].image);
    request->pictures[supply] = snug_picture_new(image);
}

static void
draw(gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    if (!request->cast)
        request->cast =
            snug_cast_new(request->cache, request->plans, request->scale, request->side, cancellable);
    if (request->cast)
        snug_parallel_for(SNUG_SUPPLY_COUNT, draw_side, request);
}

static void
show_side(Side *side, const SnugSceneResult *result, SnugPicture *picture)
{
    guint calls = (guint)result->draw_calls, textures = (guint)result->texture_count;
    g_autofree char *memory = snug_format_memory(result->texture_bytes);
    snug_label_printf(side->calls, ngettext("%'u draw call", "%'u draw calls", calls), calls);
    snug_label_printf(side->memory, ngettext("%s in %'u texture", "%s in %'u textures", textures), memory,
                      textures);
    snug_release_in_background(side->picture, (GDestroyNotify)snug_picture_unref);
    side->picture = snug_picture_ref(picture);
    gtk_widget_queue_draw(side->screen);
}

static const char *
find_moral(const SnugSceneResult *packed)
{
    if (packed->texture_count == 0)
        return _("There are no sprites to draw. Drop images or folders here to add them.");
    if (packed->texture_count == 1)
        return _(
            "A game needs a new draw call each time the texture changes. These sprites share one page, so "
            "one call draws them all.");
    return _(
        "A game needs a new draw call each time the texture changes, and this scene mixes several pages at "
        "random. A larger max size, or one atlas for what is drawn together, saves more.");
}

static void
drawn(gpointer owner, gpointer data)
{
    SnugSceneView *self = owner;
    const Request *request = data;
    if (!self->cast)
        self->cast = snug_cast_ref(request->cast);
    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++)
        show_side(&self->sides[supply], &request->results[supply], request->pictures[supply]);
    gtk_label_set_label(GTK_LABEL(self->moral), find_moral(&request->results[SNUG_SUPPLY_ATLASES]));
    gtk_widget_remove_css_class(self->cards, "stale");
    self->is_stale = FALSE;
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++)
        g_clear_pointer(&request->pictures[supply], snug_picture_unref);
    g_clear_pointer(&request->cast, snug_cast_unref);
    g_ptr_array_unref(request->plans);
    snug_cache_unref(request->cache);
}

static gboolean
may_draw(SnugSceneView *self)
{
    SnugSession *session = snug_panel_get_session(self);
    return snug_session_get_preview(session) && !snug_session_is_busy(session) &&
           gtk_widget_get_mapped(GTK_WIDGET(self));
}

static void
start_drawing(gpointer data)
{
    static const SnugJob job = {draw, drawn, free_request};
    SnugSceneView *self = data;
    SnugSession *session = snug_panel_get_session(self);
    GtkWidget *screen = self->sides[0].screen;
    int density = gtk_widget_get_scale_factor(screen);
    self->starter = 0;
    if (!may_draw(self))
        return;
    const SnugPreview *preview = snug_session_get_preview(session);
    Request request = {
        .cache = snug_cache_ref(snug_session_get_cache(session)),
        .plans = g_ptr_array_ref(preview->plans),
        .scale = preview->atlas->scale,
        .side = LIKENESS_SIDE * density,
        .cast = self->cast ? snug_cast_ref(self->cast) : NULL,
        /* The other screen may be a pixel wider. */
        .plan = {(guint)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->count)),
                 self->seed,
                 {(gtk_widget_get_width(screen) + 1) * density,
                  (gtk_widget_get_height(screen) + 1) * density},
                 gtk_check_button_get_active(GTK_CHECK_BUTTON(self->tints))},
    };
    gtk_widget_add_css_class(self->cards, "stale");
    snug_job_start(&self->drawing, &job, self, g_memdup2(&request, sizeof request));
}

/* When idle, because the screens have no size until they have been laid out. */
static void
catch_up(SnugSceneView *self)
{
    if (!may_draw(self))
        snug_job_cancel(&self->drawing);
    else if (self->is_stale && !self->drawing && !self->starter)
        self->starter = g_idle_add_once(start_drawing, self);
}

static void
outdate(SnugSceneView *self)
{
    self->is_stale = TRUE;
    snug_job_cancel(&self->drawing);
    catch_up(self);
}

static void
recast(SnugSceneView *self)
{
    snug_release_in_background(g_steal_pointer(&self->cast), (GDestroyNotify)snug_cast_unref);
    outdate(self);
}

static void
shuffle(SnugSceneView *self)
{
    self->seed++;
    outdate(self);
}

static void
paint_screen(GtkDrawingArea *screen, cairo_t *cr, int width, int height, gpointer data)
{
    const Side *side = data;
    if (side->picture)
        snug_picture_paint(side->picture, cr, (SnugPoint){0, 0},
                           1.0 / gtk_widget_get_scale_factor(GTK_WIDGET(screen)));
}

static void
add_side(SnugSceneView *self, SnugSupply supply, const char *title, const char *scene_name)
{
    Side *side = &self->sides[supply];
    GtkWidget *card =
        snug_box_add(self->cards, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                               "overflow", GTK_OVERFLOW_HIDDEN, NULL));
    gtk_widget_add_css_class(card, "card");
    GtkWidget *words = snug_box_add(card, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    snug_box_add(words, snug_label_new(title, "caption-heading dim-label"));
    side->calls = snug_box_add(words, snug_paragraph_new("…", "title-3 numeric"));
    snug_widget_set_class(side->calls, "accent", supply == SNUG_SUPPLY_ATLASES);
    gtk_widget_set_tooltip_text(side->calls,
                                _("The orders that the game gives the graphics card for each frame"));
    side->memory = snug_box_add(words, snug_paragraph_new(NULL, "numeric"));
    gtk_widget_set_tooltip_text(side->memory, _("The memory of the textures that this scene has to load"));

    side->screen = snug_box_add(card, g_object_new(GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "accessible-role",
                                                   GTK_ACCESSIBLE_ROLE_IMG, NULL));
    gtk_accessible_update_property(GTK_ACCESSIBLE(side->screen), GTK_ACCESSIBLE_PROPERTY_LABEL, scene_name,
                                   -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(side->screen), paint_screen, side, NULL);
    g_signal_connect_swapped(side->screen, "resize", G_CALLBACK(outdate), self);
}

static void
add_controls(SnugSceneView *self)
{
    GtkWidget *line = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    snug_box_add(line, snug_label_new(_("Sprites"), NULL));
    self->count = snug_box_add(line, gtk_spin_button_new_with_range(1, MOST_SPRITES, 1));
    gtk_spin_button_set_increments(GTK_SPIN_BUTTON(self->count), 100, 1000);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->count), USUAL_SPRITES);
    snug_widget_describe(self->count, _("Sprites in the scene"), _("How many sprites the scene scatters"));
    g_signal_connect_swapped(self->count, "value-changed", G_CALLBACK(outdate), self);

    GtkWidget *again =
        snug_box_add(line, snug_icon_button_new("media-playlist-shuffle-symbolic", _("Scatter Again"), NULL));
    g_signal_connect_swapped(again, "clicked", G_CALLBACK(shuffle), self);

    self->tints =
        snug_box_add(line, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Colour by draw call"), "active",
                                        TRUE, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL));
    gtk_widget_set_tooltip_text(self->tints, _("Sprites that are drawn in one call share a colour"));
    g_signal_connect_swapped(self->tints, "toggled", G_CALLBACK(outdate), self);
}

static void
snug_scene_view_finalize(GObject *object)
{
    SnugSceneView *self = SNUG_SCENE_VIEW(object);
    snug_job_cancel(&self->drawing);
    g_clear_handle_id(&self->starter, g_source_remove);
    snug_release_in_background(self->cast, (GDestroyNotify)snug_cast_unref);
    for (int supply = 0; supply < SNUG_SUPPLY_COUNT; supply++)
        g_clear_pointer(&self->sides[supply].picture, snug_picture_unref);
    G_OBJECT_CLASS(snug_scene_view_parent_class)->finalize(object);
}

static void
snug_scene_view_class_init(SnugSceneViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_scene_view_finalize;
}

static void
snug_scene_view_init(SnugSceneView *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 12);
    gtk_widget_add_css_class(GTK_WIDGET(self), "scene");
    add_controls(self);
    self->cards = snug_box_add(self, g_object_new(GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, NULL));
    add_side(self, SNUG_SUPPLY_LOOSE, _("Loose images"), _("The scene from loose images"));
    add_side(self, SNUG_SUPPLY_ATLASES, _("Atlases"), _("The scene from the atlases"));
    self->moral = snug_box_add(self, snug_paragraph_new(NULL, "caption dim-label"));
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(catch_up), NULL);
}

GtkWidget *
snug_scene_view_new(SnugSession *session)
{
    SnugSceneView *self = snug_panel_new(SNUG_TYPE_SCENE_VIEW, session);
    snug_session_follow(session, "preview-changed", G_CALLBACK(recast), self);
    snug_session_follow(session, "status-changed", G_CALLBACK(catch_up), self);
    return GTK_WIDGET(self);
}
