#include "ui/widgets/panel.h"

typedef struct {
    SnugSession *session;
} SnugPanelPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(SnugPanel, snug_panel, GTK_TYPE_BOX)

static void
snug_panel_dispose(GObject *object)
{
    SnugPanelPrivate *priv = snug_panel_get_instance_private(SNUG_PANEL(object));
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
