#include "ui/animation/parts.h"

static void
free_part(gpointer data)
{
    g_autofree SnugReelPart *part = data;
    g_object_unref(part->reel);
}

gpointer
snug_reel_part_new(GtkWidget *widget, gsize size, SnugReel *reel, GCallback update)
{
    SnugReelPart *part = g_malloc0(size);
    *part = (SnugReelPart){widget, g_object_ref(reel)};
    g_object_set_data_full(G_OBJECT(widget), "snug-reel-part", part, free_part);
    GClosure *closure = g_cclosure_new_swap(update, part, NULL);
    g_object_watch_closure(G_OBJECT(widget), closure);
    g_signal_connect_closure(reel, "changed", closure, FALSE);
    return part;
}
