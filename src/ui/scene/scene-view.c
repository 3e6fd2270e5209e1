#include "ui/views/views.h"

GtkWidget *
snug_scene_view_new(SnugSession *session)
{
    return adw_bin_new();
}
