/* The selected sprite, large, in one of four tools. */
#include "ui/sprite/tool.h"
#include "ui/views/views.h"

static const SnugOption tools[] = {
    {N_("Pivot"), N_("The point that a sprite is placed by")},
    {N_("Nine-slice"), N_("The borders that do not stretch")},
    {N_("Cut"), N_("Cut a strip or a tile sheet into sprites")},
    {N_("Font"), N_("Make a bitmap font, and check it")},
};

static GtkWidget *(*const makers[G_N_ELEMENTS(tools)])(SnugSession *session) = {
    snug_pivot_tool_new, snug_slice_tool_new, snug_cut_tool_new, snug_font_tool_new};

#define SNUG_TYPE_SPRITE_VIEW (snug_sprite_view_get_type())
G_DECLARE_FINAL_TYPE(SnugSpriteView, snug_sprite_view, SNUG, SPRITE_VIEW, SnugPanel)

struct _SnugSpriteView {
    SnugPanel parent_instance;
    GtkWidget *chooser, *name, *stack;
    GtkWidget *tools[G_N_ELEMENTS(tools)]; /* each made when it is first chosen */
};

G_DEFINE_FINAL_TYPE(SnugSpriteView, snug_sprite_view, SNUG_TYPE_PANEL)

static void
show_tool(SnugSpriteView *self)
{
    guint index = snug_options_get(self->chooser);
    if (!self->tools[index]) {
        self->tools[index] = makers[index](snug_panel_get_session(self));
        gtk_stack_add_child(GTK_STACK(self->stack), self->tools[index]);
    }
    snug_stack_show(self->stack, self->tools[index]);
}

static void
show_name(SnugSpriteView *self)
{
    SnugSession *session = snug_panel_get_session(self);
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    const char *name = frames->len ? snug_atlas_frame(snug_session_get_preview(session)->atlas,
                                                      g_array_index(frames, guint, 0))
                                         ->name
                                   : "";
    guint others = frames->len - 1;
    if (frames->len > 1)
        snug_label_printf(self->name, ngettext("%s and %u more", "%s and %u more", others), name, others);
    else
        gtk_label_set_label(GTK_LABEL(self->name), name);
}

static void
snug_sprite_view_class_init(SnugSpriteViewClass *class)
{
}

static void
snug_sprite_view_init(SnugSpriteView *self)
{
    GtkWidget *bar = snug_box_add(self, snug_tool_bar_new(GTK_ORIENTATION_HORIZONTAL, "above"));
    self->chooser =
        snug_box_add(bar, snug_options_new(tools, G_N_ELEMENTS(tools), G_CALLBACK(show_tool), self));
    self->name = snug_box_add(bar, snug_label_new(NULL, "caption dim-label"));
    g_object_set(self->name, "ellipsize", PANGO_ELLIPSIZE_START, "hexpand", TRUE, "xalign", 1.0, NULL);
    self->stack = snug_box_add(self, g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL));
}

GtkWidget *
snug_sprite_view_new(SnugSession *session)
{
    SnugSpriteView *self = snug_panel_new(SNUG_TYPE_SPRITE_VIEW, session);
    show_tool(self);
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(show_name));
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(show_name));
    return GTK_WIDGET(self);
}
