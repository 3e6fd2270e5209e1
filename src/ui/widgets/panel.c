#include "ui/widgets/panel.h"

typedef struct {
    SnugSession *session;
    guint rehearsal;
} SnugPanelPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(SnugPanel, snug_panel, GTK_TYPE_BOX)

/* The first measuring loads fonts and shapes text, which is too slow to do for all panels at the first drop.
 */
static gboolean
rehearse(gpointer widget)
{
    SnugPanelPrivate *priv = snug_panel_get_instance_private(widget);
    priv->rehearsal = 0;
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL, NULL);
    return G_SOURCE_REMOVE;
}

static void
snug_panel_root(GtkWidget *widget)
{
    static int panel_count;
    SnugPanelPrivate *priv = snug_panel_get_instance_private(SNUG_PANEL(widget));
    GTK_WIDGET_CLASS(snug_panel_parent_class)->root(widget);
    /* Sources of one priority run in one go, so each panel gets its own, inner panels first. */
    if (!priv->rehearsal)
        priv->rehearsal = g_idle_add_full(G_PRIORITY_LOW + panel_count++, rehearse, widget, NULL);
}

static void
snug_panel_dispose(GObject *object)
{
    SnugPanelPrivate *priv = snug_panel_get_instance_private(SNUG_PANEL(object));
    g_clear_handle_id(&priv->rehearsal, g_source_remove);
    g_signal_handlers_disconnect_by_data(priv->session, object);
    G_OBJECT_CLASS(snug_panel_parent_class)->dispose(object);
}

static void
snug_panel_finalize(GObject *object)
{
    g_object_unref(snug_panel_get_session(object));
    G_OBJECT_CLASS(snug_panel_parent_class)->finalize(object);
}

static void
snug_panel_class_init(SnugPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_panel_dispose;
    G_OBJECT_CLASS(class)->finalize = snug_panel_finalize;
    GTK_WIDGET_CLASS(class)->root = snug_panel_root;
}

static void
snug_panel_init(SnugPanel *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}

gpointer
snug_panel_new(GType type, SnugSession *session)
{
    SnugPanel *self = g_object_new(type, NULL);
    SnugPanelPrivate *priv = snug_panel_get_instance_private(self);
    priv->session = g_object_ref(session);
    return self;
}

SnugSession *
snug_panel_get_session(gpointer self)
{
    SnugPanelPrivate *priv = snug_panel_get_instance_private(self);
    return priv->session;
}

typedef struct {
    GtkWidget *panel;
    GCallback update;
} Follower;

static void
update_if_shown(const Follower *follower)
{
    if (gtk_widget_get_mapped(follower->panel))
        ((void (*)(gpointer))follower->update)(follower->panel);
}

void
snug_follow_while_shown(gpointer panel, const char *signal, GCallback update)
{
    Follower *follower = g_memdup2(&(Follower){panel, update}, sizeof(Follower));
    GClosure *closure =
        g_cclosure_new_swap(G_CALLBACK(update_if_shown), follower, (GClosureNotify)G_CALLBACK(g_free));
    g_object_watch_closure(panel, closure);
    g_signal_connect_closure(snug_panel_get_session(panel), signal, closure, FALSE);
    g_signal_connect_after(panel, "map", update, NULL);
}
