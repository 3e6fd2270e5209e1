/* Plays the reel about its pivot, above the controls for doing so. */
#include "ui/animation/parts.h"
#include "ui/sprite/easel.h"
#include "ui/sprite/tool.h"

#include <math.h>

enum { PIVOT_ARM = 6, MAX_RATE = 1000 };

typedef struct {
    SnugReelPart part;
    SnugViewport *easel;
    GtkWidget *play, *playback, *rate, *onion, *textures, *encoding;
    SnugRect stage; /* round all the frames, with their pivots at the origin */
    guint ticker;
    gint64 last_tick;
} Player;

/* On the frame's canvas. One that has none plays about its middle. */
static SnugPoint
pivot_of(const SnugFrame *frame)
{
    SnugPoint share = frame->pivot.is_set ? frame->pivot.share : (SnugPoint){0.5, 0.5};
    return (SnugPoint){share.x * frame->canvas.width, share.y * frame->canvas.height};
}

static const SnugCutout *
cutout_at(const Player *self, guint step)
{
    return snug_cutter_find(&self->part.reel->cutter, snug_reel_step(self->part.reel, step)->key);
}

static void
set_stage(Player *self)
{
    SnugRect stage = {};
    for (guint step = 0; step < self->part.reel->played->len; step++) {
        const SnugCutout *cutout = cutout_at(self, step);
        if (!cutout || !cutout->frame->image)
            continue;
        SnugRect kept = cutout->frame->kept;
        kept.x -= (int)pivot_of(cutout->frame).x;
        kept.y -= (int)pivot_of(cutout->frame).y;
        stage = snug_rect_union(stage, kept);
    }
    stage = snug_rect_union(stage, (SnugRect){0, 0, 1, 1});
    self->stage = snug_rect_grow(stage, 1 + MAX(stage.width, stage.height) / 24);
    snug_viewport_set_content_size(self->easel, (SnugSize){self->stage.width, self->stage.height});
}

static void
draw_step(const Player *self, cairo_t *cr, guint step, SnugPoint origin)
{
    const SnugCutout *cutout = cutout_at(self, step);
    if (!cutout)
        return;
    double zoom = snug_viewport_get_zoom(self->easel);
    SnugPoint pivot = pivot_of(cutout->frame);
    snug_cutout_paint(cutout, cr, (SnugPoint){origin.x - pivot.x * zoom, origin.y - pivot.y * zoom}, zoom);
}

static void
draw_shadow(const Player *self, cairo_t *cr, guint step, SnugPoint origin, GdkRGBA colour)
{
    cairo_push_group_with_content(cr, CAIRO_CONTENT_ALPHA);
    draw_step(self, cr, step, origin);
    cairo_pattern_t *shape = cairo_pop_group(cr);
    colour.alpha = 0.35F;
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_mask(cr, shape);
    cairo_pattern_destroy(shape);
}

static void
draw(const Player *self, cairo_t *cr)
{
    const SnugReel *reel = self->part.reel;
    if (!reel->clip || !cutout_at(self, reel->shown))
        return;
    SnugRect area = snug_easel_area(self->easel, (SnugSize){self->stage.width, self->stage.height});
    SnugPoint origin = snug_easel_to_widget(self->easel, (SnugPoint){-self->stage.x, -self->stage.y});
    snug_viewport_paint_background(self->easel, cr, area);
    cairo_save(cr);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->onion))) {
        guint count = reel->played->len;
        gboolean wraps = reel->clip->playback == SNUG_PLAY_LOOP;
        if (wraps || reel->shown > 0)
            draw_shadow(self, cr, (reel->shown + count - 1) % count, origin, snug_warning_colour);
        if (wraps || reel->shown + 1 < count)
            draw_shadow(self, cr, (reel->shown + 1) % count, origin, snug_mark_colour);
    }
    draw_step(self, cr, reel->shown, origin);
    cairo_restore(cr);
    if (cutout_at(self, reel->shown)->frame->pivot.is_set) {
        snug_trace_cross(cr, (SnugPoint){origin.x + 0.5, origin.y + 0.5}, PIVOT_ARM);
        snug_stroke_mark(cr, &snug_mark_colour, 1);
    }
}

static gboolean
tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Player *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    gint64 passed = self->last_tick ? MIN(now - self->last_tick, G_USEC_PER_SEC) : 0;
    self->last_tick = now;
    snug_reel_advance(self->part.reel, (double)passed / G_USEC_PER_SEC);
    return G_SOURCE_CONTINUE;
}

static void
follow_clock(Player *self)
{
    GtkWidget *widget = self->part.widget;
    gboolean ticks = self->part.reel->is_playing && gtk_widget_get_mapped(widget);
    if (ticks == (self->ticker != 0))
        return;
    if (self->ticker)
        gtk_widget_remove_tick_callback(widget, self->ticker);
    self->ticker = ticks ? gtk_widget_add_tick_callback(widget, tick, self, NULL) : 0;
    self->last_tick = 0;
}

static void
show_textures(Player *self)
{
    const SnugReel *reel = self->part.reel;
    const SnugTextureList *textures = &snug_session_get_preview(reel->session)->atlas->textures;
    const char *labels[SNUG_MAX_LIST + 1] = {NULL};
    for (guint i = 0; i < textures->count; i++)
        labels[i] = textures->items[i].format->label;
    snug_list_show(self->textures, labels, reel->texture);
    const SnugCutouts *cutouts = reel->cutter.cutouts;
    gtk_widget_set_visible(self->encoding, cutouts && cutouts->is_draft);
    gtk_label_set_label(GTK_LABEL(self->encoding), cutouts && cutouts->error
                                                       ? cutouts->error->message
                                                       : _("Shown uncompressed while the page is encoded…"));
}

static void
update(Player *self)
{
    const SnugReel *reel = self->part.reel;
    follow_clock(self);
    if (!reel->clip)
        return;
    gtk_button_set_icon_name(GTK_BUTTON(self->play), reel->is_playing ? "media-playback-pause-symbolic"
                                                                      : "media-playback-start-symbolic");
    snug_widget_describe(self->play, reel->is_playing ? _("Pause") : _("Play"),
                         reel->is_playing ? _("Pause (Space)") : _("Play (Space)"));
    snug_list_show(self->playback, (const char *[]){_("Loop"), _("Once"), _("Ping-pong"), NULL},
                   reel->clip->playback);
    snug_number_show(self->rate, reel->clip->rate);
    show_textures(self);
    set_stage(self);
}

static void
toggle_playing(SnugReel *reel)
{
    snug_reel_set_playing(reel, !reel->is_playing);
}

static void
step_back(SnugReel *reel)
{
    snug_reel_go_to(reel, (int)reel->shown - 1);
}

static void
step_on(SnugReel *reel)
{
    snug_reel_go_to(reel, (int)reel->shown + 1);
}

static void
timing_changed(Player *self, GtkWidget *control)
{
    SnugReel *reel = self->part.reel;
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
    if (control == self->rate)
        clip->rate = snug_number_get(control);
    else
        clip->playback = snug_list_get(control);
    snug_reel_commit(reel, clip, reel->step,
                     control == self->rate ? snug_gesture_for(control, g_intern_string(clip->name)) : NULL);
}

static void
texture_chosen(Player *self)
{
    snug_reel_set_texture(self->part.reel, snug_list_get(self->textures));
}

static gboolean
press(GtkWidget *widget, GVariant *arguments, gpointer button)
{
    GtkRoot *window = gtk_widget_get_root(widget);
    GtkWidget *focus = gtk_root_get_focus(window);
    gboolean is_in_popover = focus && gtk_widget_get_native(focus) != GTK_NATIVE(window);
    if (is_in_popover || GTK_IS_EDITABLE(focus) || GTK_IS_SWITCH(focus))
        return FALSE;
    g_signal_emit_by_name(button, "clicked");
    return TRUE;
}

/* The key works all over the window while the player shows. Enter still presses a focused button. */
static GtkWidget *
add_transport_button(Player *self, GtkWidget *box, const char *icon, const char *name, guint key,
                     GCallback clicked)
{
    GtkWidget *button = snug_box_add(box, snug_tool_button_new(icon, name, clicked, self->part.reel));
    gtk_button_set_has_frame(GTK_BUTTON(button), TRUE);
    GtkEventController *keys = g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "scope", GTK_SHORTCUT_SCOPE_GLOBAL,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(key, 0), gtk_callback_action_new(press, button, NULL)));
    gtk_widget_add_controller(button, keys);
    return button;
}

static GtkWidget *
controls_new(Player *self)
{
    static const SnugNumberField rate = {
        N_("Frames a second"), N_("How many frames the clip shows in a second"), 0.01, MAX_RATE, TRUE};
    GtkWidget *row = snug_tool_bar_new(GTK_ORIENTATION_HORIZONTAL, "slim");
    GtkWidget *transport = snug_box_add(row, snug_linked_new());
    add_transport_button(self, transport, "media-skip-backward-symbolic", _("Previous Step"), GDK_KEY_comma,
                         G_CALLBACK(step_back));
    self->play = add_transport_button(self, transport, "media-playback-start-symbolic", _("Play"),
                                      GDK_KEY_space, G_CALLBACK(toggle_playing));
    add_transport_button(self, transport, "media-skip-forward-symbolic", _("Next Step"), GDK_KEY_period,
                         G_CALLBACK(step_on));
    self->playback = snug_box_add(row, snug_list_new(_("Playback"), _("What the clip does at its end"),
                                                     G_CALLBACK(timing_changed), self));
    self->rate = snug_box_add(row, snug_number_new(&rate, G_CALLBACK(timing_changed), self));
    GtkWidget *unit = snug_box_add(row, snug_label_new(_("frames a second"), "caption dim-label"));
    gtk_label_set_ellipsize(GTK_LABEL(unit), PANGO_ELLIPSIZE_END);
    return row;
}

static GtkWidget *
viewing_options_new(Player *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_set_css_classes(box, (const char *[]){"floating", "worded", NULL});
    self->onion = snug_box_add(
        box, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _("Onion Skin"), "has-frame", FALSE,
                          "focus-on-click", FALSE, "tooltip-text",
                          _("Show the step before in orange, and the step after in blue"), NULL));
    g_signal_connect_swapped(self->onion, "toggled", G_CALLBACK(gtk_widget_queue_draw), self->easel);
    self->textures = snug_box_add(box, snug_list_new(_("Played from"),
                                                     _("Which of the atlas’s texture formats to play from"),
                                                     G_CALLBACK(texture_chosen), self));
    return box;
}

GtkWidget *
snug_player_new(SnugReel *reel)
{
    GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    Player *self = snug_reel_part_new(widget, sizeof(Player), reel, G_CALLBACK(update));
    self->easel = snug_easel_new(_("Player"), G_CALLBACK(draw), self);
    GtkWidget *overlay = snug_box_add(widget, snug_viewport_with_controls(self->easel));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), viewing_options_new(self));
    self->encoding = snug_label_new(NULL, "floating hover-card caption");
    g_object_set(self->encoding, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "wrap", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->encoding);
    snug_box_add(widget, controls_new(self));

    snug_reel_follow(reel, "advanced", G_CALLBACK(gtk_widget_queue_draw), self->easel);
    g_signal_connect_data(widget, "map", G_CALLBACK(follow_clock), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_data(widget, "unmap", G_CALLBACK(follow_clock), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return widget;
}
