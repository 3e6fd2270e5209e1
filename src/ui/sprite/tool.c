#include "ui/sprite/tool.h"

void
snug_tool_build(gpointer panel, SnugToolParts *parts, const char *canvas_name, GCallback draw)
{
    parts->stack = snug_box_add(panel, g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                                                    "vhomogeneous", FALSE, NULL));
    parts->nothing = snug_empty_page_new("image-x-generic-symbolic", _("Select a Sprite"),
                                         _("Pick one in the list, or several to edit them together."));
    parts->work = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_stack_add_child(GTK_STACK(parts->stack), parts->work);
    gtk_stack_add_child(GTK_STACK(parts->stack), parts->nothing);
    /* Neither shows until it is known which should. */
    gtk_widget_set_visible(parts->work, FALSE);
    gtk_widget_set_visible(parts->nothing, FALSE);

    parts->easel = snug_easel_new(canvas_name, draw, panel);
    parts->canvases = snug_box_add(parts->work, g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL));
    snug_box_add(parts->canvases, snug_viewport_with_controls(parts->easel));

    GtkWidget *bar = snug_box_add(parts->work, snug_tool_bar_new(GTK_ORIENTATION_VERTICAL, "below"));
    parts->controls = snug_box_add(bar, gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    parts->note = snug_box_add(bar, snug_paragraph_new(NULL, "caption"));
}

void
snug_tool_show(SnugToolParts *parts, SnugSize content)
{
    snug_stack_show(parts->stack, content.width > 0 ? parts->work : parts->nothing);
    snug_viewport_set_content_size(parts->easel, content);
    /* The frames of one clip share the user's zoom, but other art starts afresh. */
    if (content.width != parts->content.width || content.height != parts->content.height)
        snug_viewport_fit(parts->easel);
    parts->content = content;
}

void
snug_tool_say(const SnugToolParts *parts, const char *warning, const char *hint)
{
    gtk_label_set_label(GTK_LABEL(parts->note), warning ? warning : hint);
    snug_widget_set_class(parts->note, "warning", warning != NULL);
    snug_widget_set_class(parts->note, "dim-label", warning == NULL);
}

SnugSettings
snug_settings_at(SnugSession *session, const char *key)
{
    SnugWhere where = snug_session_get_where(session);
    where.key = key ? key : where.key;
    SnugSettings settings;
    snug_project_resolve(snug_session_get_project(session), where, &settings);
    return settings;
}

char *
snug_list_targets_without(SnugSession *session, SnugTargetFlags flags, guint *count)
{
    SnugTargetList targets = snug_settings_at(session, NULL).targets;
    const char *labels[SNUG_MAX_LIST + 1] = {NULL};
    *count = 0;
    for (guint i = 0; i < targets.count; i++)
        if (!(targets.items[i]->flags & flags))
            labels[(*count)++] = _(targets.items[i]->label);
    return *count > 0 ? g_strjoinv(", ", (char **)labels) : NULL;
}

/* The keys of all that lies inside the selected folders and strips. */
static GPtrArray *
list_inner_keys(const SnugTree *tree, const GPtrArray *selection)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autofree guint8 *is_listed = g_new0(guint8, tree->nodes->len);
    for (guint i = 0; i < selection->len; i++) {
        int top = snug_tree_find(tree, selection->pdata[i]);
        if (top < 0 || is_listed[top])
            continue;
        for (guint inner = (guint)top + 1; inner < snug_tree_node(tree, top)->end; inner++) {
            g_ptr_array_add(keys, (gpointer)snug_tree_node(tree, inner)->key);
            is_listed[inner] = TRUE;
        }
    }
    return keys;
}

void
snug_set_in_draft(SnugSession *session, SnugProject *draft, const char *setting, const char *value)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    if (!preview)
        return;
    guint atlas = (guint)snug_session_get_where(session).atlas;
    const GPtrArray *keys = snug_session_get_selection(session);
    g_autoptr(GError) error = NULL;
    if (!snug_project_set_at_keys(draft, atlas, (const char *const *)keys->pdata, keys->len, setting, value,
                                  &error)) {
        snug_session_notify(session, error->message);
        return;
    }
    g_autoptr(GPtrArray) inner = list_inner_keys(preview->tree, keys);
    snug_project_set_at_keys(draft, atlas, (const char *const *)inner->pdata, inner->len, setting, NULL,
                             NULL);
}

const char *
snug_gesture_for(gconstpointer control, gconstpointer subject)
{
    static gint64 start;
    static gint64 last;
    static char name[80];
    gint64 now = g_get_monotonic_time();
    start = now - last > SNUG_GESTURE_PAUSE ? now : start;
    last = now;
    g_snprintf(name, sizeof name, "%p %p %" G_GINT64_FORMAT, control, subject, start);
    return name;
}

void
snug_set_for_selection(SnugSession *session, const char *setting, const char *value, gconstpointer control)
{
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    snug_set_in_draft(session, draft, setting, value);
    snug_session_commit(session, draft,
                        control ? snug_gesture_for(control, snug_session_get_selection(session)) : NULL);
}
