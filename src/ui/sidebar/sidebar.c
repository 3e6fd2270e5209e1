#include "ui/sidebar/sidebar.h"

#include "ui/sidebar/atlas-list.h"
#include "ui/sidebar/commands.h"
#include "ui/sidebar/sprite-row.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/sprite-menu.h"

struct _SnugSidebar {
    SnugPanel parent_instance;
    SnugSpriteModel *model; /* the list owns it */
    GtkWidget *panes, *search, *list, *no_results;
    char *shown_atlas; /* its name */
    guint atlas_count;
};

G_DEFINE_FINAL_TYPE(SnugSidebar, snug_sidebar, SNUG_TYPE_PANEL)

static void
set_up_row(GtkListItemFactory *factory, GtkListItem *item, SnugSpriteModel *model)
{
    gtk_list_item_set_child(item, snug_sprite_row_new(model));
}

static void
bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
    snug_sprite_row_set_key(SNUG_SPRITE_ROW(gtk_list_item_get_child(item)),
                            gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* `x` comes back in the row's coordinates. */
static SnugSpriteRow *
row_at(GtkWidget *widget, double *x, double y)
{
    GtkWidget *row = gtk_widget_pick(widget, *x, y, GTK_PICK_DEFAULT);
    if (row && !SNUG_IS_SPRITE_ROW(row))
        row = gtk_widget_get_first_child(row);
    graphene_point_t inside;
    if (!SNUG_IS_SPRITE_ROW(row) ||
        !gtk_widget_compute_point(widget, row, &GRAPHENE_POINT_INIT(*x, y), &inside))
        return NULL;
    *x = inside.x;
    return SNUG_SPRITE_ROW(row);
}

static void
toggle(SnugSidebar *self, const char *key)
{
    snug_sprite_model_set_expanded(self->model, key, !snug_sprite_model_is_expanded(self->model, key));
}

static void
pressed(GtkGesture *click, int press_count, double x, double y, SnugSidebar *self)
{
    SnugSpriteRow *row = row_at(self->list, &x, y);
    if (row && snug_sprite_row_hits_arrow(row, x)) {
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
        toggle(self, snug_sprite_row_get_key(row));
    }
}

static void
activated(SnugSidebar *self, guint position)
{
    g_autoptr(GtkStringObject) item = g_list_model_get_item(G_LIST_MODEL(self->model), position);
    const char *key = gtk_string_object_get_string(item);
    if (snug_preview_find_node(snug_sprite_model_get_preview(self->model), key)->frame < 0) {
        toggle(self, key);
        return;
    }
    if (!snug_session_is_selected(snug_panel_get_session(self), key))
        snug_session_select(snug_panel_get_session(self), &key, 1);
    gtk_widget_activate_action(self->list, "win.view", "s", "sprite");
}

static gboolean
key_pressed(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, SnugSidebar *self)
{
    GtkWidget *item = gtk_widget_get_focus_child(self->list);
    if (!item || (key != GDK_KEY_Left && key != GDK_KEY_Right))
        return GDK_EVENT_PROPAGATE;
    SnugSpriteRow *row = SNUG_SPRITE_ROW(gtk_widget_get_first_child(item));
    snug_sprite_model_set_expanded(self->model, snug_sprite_row_get_key(row), key == GDK_KEY_Right);
    return GDK_EVENT_STOP;
}

static void
pick_for_menu(GtkWidget *box, double x, double y)
{
    SnugSession *session = snug_panel_get_session(gtk_widget_get_ancestor(box, SNUG_TYPE_SIDEBAR));
    SnugSpriteRow *row = row_at(box, &x, y);
    const char *key = row ? snug_sprite_row_get_key(row) : NULL;
    if (key && !snug_session_is_selected(session, key))
        snug_session_select(session, &key, 1);
}

static GdkContentProvider *
prepare_drag(GtkDragSource *source, double x, double y, SnugSidebar *self)
{
    double row_x = x;
    SnugSpriteRow *row = row_at(self->list, &row_x, y);
    if (!row)
        return NULL;
    pick_for_menu(self->list, x, y);
    return gdk_content_provider_new_typed(SNUG_TYPE_SESSION, snug_panel_get_session(self));
}

static void
drag_began(GtkDragSource *source, GdkDrag *drag, SnugSidebar *self)
{
    const GPtrArray *keys = snug_session_get_selection(snug_panel_get_session(self));
    const SnugNode *node = snug_preview_find_node(snug_sprite_model_get_preview(self->model), keys->pdata[0]);
    GtkWidget *label = snug_label_new(node ? node->label : NULL, "dragged");
    if (keys->len > 1)
        snug_label_printf(label, ngettext("%u selected", "%u selected", keys->len), keys->len);
    gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)), label);
    gdk_drag_set_hotspot(drag, -12, -12);
}

/* A selection that was made elsewhere is brought into view. */
static void
selection_changed(SnugSidebar *self)
{
    GPtrArray *keys = snug_session_get_selection(snug_panel_get_session(self));
    if (keys->len == 0 || gtk_widget_get_state_flags(self->list) & GTK_STATE_FLAG_FOCUS_WITHIN)
        return;
    guint position = snug_sprite_model_reveal(self->model, keys->pdata[keys->len - 1]);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", position);
}

static void
scroll_to_top(SnugSidebar *self)
{
    if (g_list_model_get_n_items(G_LIST_MODEL(self->model)) > 0)
        gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", 0);
}

static void
update_no_results(SnugSidebar *self)
{
    gtk_widget_set_visible(self->no_results, *gtk_editable_get_text(GTK_EDITABLE(self->search)) &&
                                                 g_list_model_get_n_items(G_LIST_MODEL(self->model)) == 0);
}

static void
stop_search(SnugSidebar *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
}

static void
preview_changed(SnugSidebar *self)
{
    const SnugPreview *preview = snug_sprite_model_get_preview(self->model);
    update_no_results(self);
    if (!preview || preview->plans->len == 1)
        g_object_set(self->panes, "position-set", FALSE, NULL);
    if (!preview)
        return;
    gboolean has_more_atlases = preview->plans->len > self->atlas_count;
    self->atlas_count = preview->plans->len;
    if (g_strcmp0(preview->plan->name, self->shown_atlas) == 0)
        return;
    /* A search goes along from atlas to atlas, but must not hide one that was just made. */
    if (has_more_atlases)
        stop_search(self);
    g_free(self->shown_atlas);
    self->shown_atlas = g_strdup(preview->plan->name);
    scroll_to_top(self);
    selection_changed(self);
}

static void
change_order(GSimpleAction *action, GVariant *by_area, gpointer data)
{
    SnugSidebar *self = data;
    g_simple_action_set_state(action, by_area);
    snug_sprite_model_set_by_area(self->model, g_variant_get_boolean(by_area));
    scroll_to_top(self);
}

static void
search_changed(SnugSidebar *self)
{
    snug_sprite_model_search(self->model, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    update_no_results(self);
    scroll_to_top(self);
}

void
snug_sidebar_start_search(SnugSidebar *self)
{
    gtk_widget_grab_focus(self->search);
}

static void
add_search(SnugSidebar *self, GtkWidget *sprites)
{
    GtkWidget *bar = snug_box_add(sprites, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_add_css_class(bar, "top-bar");
    self->search =
        snug_box_add(bar, g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search sprites"),
                                       "hexpand", TRUE, "search-delay", 50, NULL));
    snug_widget_describe(self->search, _("Search sprites"), _("Find sprites by name or folder"));
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(search_changed), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(stop_search), self);

    GtkWidget *sort =
        snug_box_add(bar, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "snug-area-symbolic",
                                       "action-name", "win.sort-by-area", "has-frame", FALSE, NULL));
    snug_widget_describe(sort, _("Sort by Area"), _("List the largest sprites first"));

    self->no_results = snug_box_add(sprites, g_object_new(GTK_TYPE_LABEL, "label", _("No sprites match"),
                                                          "visible", FALSE, "margin-top", 24, NULL));
    gtk_widget_add_css_class(self->no_results, "dim-label");
}

static void
add_list(SnugSidebar *self, GtkWidget *sprites)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), self->model);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    self->list = gtk_list_view_new(GTK_SELECTION_MODEL(self->model), factory);
    gtk_widget_add_css_class(self->list, "navigation-sidebar");
    snug_rows_make_one_tab_stop(self->list);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Sprites"),
                                   -1);
    g_signal_connect_swapped(self->list, "activate", G_CALLBACK(activated), self);

    GtkEventController *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(pressed), self);
    gtk_widget_add_controller(self->list, click);
    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(key_pressed), self);
    gtk_widget_add_controller(self->list, keys);
    GtkEventController *drag = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(drag, "prepare", G_CALLBACK(prepare_drag), self);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(drag_began), self);
    gtk_widget_add_controller(self->list, drag);

    GtkWidget *box = snug_box_add(sprites, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    snug_box_add(box, snug_scroller_new(self->list));
    snug_add_sprite_menu(box, pick_for_menu);
}

static void
snug_sidebar_root(GtkWidget *widget)
{
    static const GActionEntry actions[] = {{"sort-by-area", NULL, NULL, "false", change_order}};
    GTK_WIDGET_CLASS(snug_sidebar_parent_class)->root(widget);
    GActionMap *window = G_ACTION_MAP(gtk_widget_get_root(widget));
    g_action_map_add_action_entries(window, actions, G_N_ELEMENTS(actions), widget);
    snug_add_atlas_commands(window, SNUG_PANEL(widget));
}

static void
snug_sidebar_finalize(GObject *object)
{
    g_free(SNUG_SIDEBAR(object)->shown_atlas);
    G_OBJECT_CLASS(snug_sidebar_parent_class)->finalize(object);
}

static void
snug_sidebar_class_init(SnugSidebarClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_sidebar_finalize;
    GTK_WIDGET_CLASS(class)->root = snug_sidebar_root;
    /* libadwaita styles the name "sidebar" for a widget of its own. */
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "sources");
}

static void
snug_sidebar_init(SnugSidebar *self)
{
    g_object_set(self, "width-request", 200, "hexpand", FALSE, NULL);
}

GtkWidget *
snug_sidebar_new(SnugSession *session)
{
    SnugSidebar *self = snug_panel_new(SNUG_TYPE_SIDEBAR, session);
    self->model = snug_sprite_model_new(session);
    GtkWidget *sprites = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    add_search(self, sprites);
    add_list(self, sprites);
    self->panes = snug_box_add(self, g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                                                  "start-child", snug_atlas_list_new(session), "end-child",
                                                  sprites, "resize-start-child", FALSE, "shrink-start-child",
                                                  FALSE, "shrink-end-child", FALSE, NULL));
    snug_session_follow(session, "preview-changed", G_CALLBACK(preview_changed), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    snug_session_follow(session, "opened", G_CALLBACK(stop_search), self);
    return GTK_WIDGET(self);
}
