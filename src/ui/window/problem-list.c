#include "ui/window/problem-list.h"

enum { MAX_ROWS = 30 };

struct _SnugProblemList {
    SnugPanel parent_instance;
    SnugPreview *preview; /* owns the problems that the buttons point to */
    GtkWidget *heading, *rows;
};

G_DEFINE_FINAL_TYPE(SnugProblemList, snug_problem_list, SNUG_TYPE_PANEL)

static SnugSession *
session_of(GtkWidget *button)
{
    return snug_panel_get_session(gtk_widget_get_ancestor(button, SNUG_TYPE_PROBLEM_LIST));
}

static void
fix(GtkWidget *button, const SnugProblem *problem)
{
    g_autoptr(GError) error = NULL;
    if (!snug_session_apply_fixes(session_of(button), problem->fixes, &error))
        snug_session_notify(session_of(button), error->message);
}

static void
select_culprit(GtkWidget *button, const char *key)
{
    snug_session_select(session_of(button), &key, 1);
}

/* Paths start where the sprite tree does. A missing source keeps its whole path, to be found by. */
static char *
shorten(const char *message, const SnugTree *tree, const SnugNode *node)
{
    g_autoptr(GString) text = g_string_new(message);
    if (node && !node->is_left_out) {
        while (node->parent >= 0)
            node = snug_tree_node(tree, node->parent);
        g_autofree char *name = g_path_get_basename(node->path);
        g_string_replace(text, node->path, name, 0);
    }
    return g_utf8_make_valid(text->str, -1);
}

static GtkWidget *
row_new(SnugProblemList *self, const SnugProblem *problem)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gboolean is_fault = snug_problem_is_fault(problem);
    GtkWidget *icon =
        snug_box_add(row, gtk_image_new_from_icon_name(is_fault ? "dialog-warning-symbolic"
                                                                : "dialog-information-symbolic"));
    gtk_widget_add_css_class(icon, is_fault ? "warning" : "accent");
    g_autofree char *key = problem->path ? snug_key_for_path(problem->path) : NULL;
    const SnugNode *node = key ? snug_preview_find_node(self->preview, key) : NULL;
    g_autofree char *message = shorten(problem->message, self->preview->tree, node);
    g_object_set(snug_box_add(row, snug_paragraph_new(message, NULL)), "max-width-chars", -1, NULL);

    if (problem->fixes->len > 0) {
        GtkWidget *button = snug_box_add(
            row, g_object_new(GTK_TYPE_BUTTON, "label", g_array_index(problem->fixes, SnugFix, 0).label,
                              "tooltip-text", _("Make this change; it can be undone"), "valign",
                              GTK_ALIGN_CENTER, NULL));
        g_signal_connect(button, "clicked", G_CALLBACK(fix), (gpointer)problem);
    }
    if (node) {
        GtkWidget *button =
            snug_box_add(row, snug_icon_button_new("edit-find-symbolic", _("Select It"), NULL));
        g_signal_connect(button, "clicked", G_CALLBACK(select_culprit), (gpointer)node->key);
    }
    return row;
}

static void
list_problems(SnugProblemList *self)
{
    gboolean is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    snug_box_clear(self->rows);
    snug_preview_replace(&self->preview,
                         is_shown ? snug_session_get_preview(snug_panel_get_session(self)) : NULL);
    if (!self->preview)
        return;
    const GPtrArray *problems = self->preview->atlas->problems;
    gtk_label_set_label(GTK_LABEL(self->heading), snug_problems_block_export(problems)
                                                      ? _("Fix These Before Exporting")
                                                      : _("Worth a Look"));
    guint shown = 0;
    for (int faults = TRUE; faults >= FALSE; faults--) {
        for (guint i = 0; i < problems->len && shown < MAX_ROWS; i++) {
            if (snug_problem_is_fault(problems->pdata[i]) == faults) {
                snug_box_add(self->rows, row_new(self, problems->pdata[i]));
                shown++;
            }
        }
    }
    guint rest = problems->len - shown;
    if (rest > 0)
        snug_label_printf(snug_box_add(self->rows, snug_label_new(NULL, "dim-label")),
                          ngettext("%u more is listed once these are fixed.",
                                   "%u more are listed once these are fixed.", rest),
                          rest);
}

static void
snug_problem_list_finalize(GObject *object)
{
    snug_preview_replace(&SNUG_PROBLEM_LIST(object)->preview, NULL);
    G_OBJECT_CLASS(snug_problem_list_parent_class)->finalize(object);
}

static void
snug_problem_list_class_init(SnugProblemListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_problem_list_finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "problems");
}

static void
snug_problem_list_init(SnugProblemList *self)
{
    self->heading = snug_box_add(self, snug_label_new(NULL, "heading"));
    self->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_object_set(snug_box_add(self, snug_scroller_new(self->rows)), "propagate-natural-height", TRUE,
                 "max-content-height", 160, NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(list_problems), NULL);
}

GtkWidget *
snug_problem_list_new(SnugSession *session)
{
    GtkWidget *self = snug_panel_new(SNUG_TYPE_PROBLEM_LIST, session);
    snug_session_follow(session, "preview-changed", G_CALLBACK(list_problems), self);
    return self;
}
