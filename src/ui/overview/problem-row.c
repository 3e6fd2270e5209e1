#include "ui/overview/problem-row.h"

#include "atlas/art.h"
#include "base/names.h"
#include "ui/widgets/dialogs.h"

struct _SnugProblemRow {
    GtkListBoxRow parent_instance;
    SnugSession *session;
    SnugSurvey *survey;
    SnugProblemKind kind;
    const SnugFinding *finding; /* NULL for the rest of the kind */
    GtkWidget *icon, *atlas, *message, *first, *second, *fix, *reveal;
};

G_DEFINE_FINAL_TYPE(SnugProblemRow, snug_problem_row, GTK_TYPE_LIST_BOX_ROW)

static void
fix(SnugProblemRow *self)
{
    const GArray *all = self->survey->findings[self->kind];
    snug_session_fix(self->session, self->survey, self->finding ? self->finding : (gpointer)all->data,
                     self->finding ? 1 : all->len);
}

static void
reveal(SnugProblemRow *self)
{
    const char *path = self->finding->problem->path;
    g_autofree char *key = path ? snug_key_for_path(path) : NULL;
    snug_session_set_where(self->session, self->finding->plan->where);
    snug_session_select(self->session, (const char *const *)&key, key != NULL);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "atlas");
}

/* The row may show something else, or be gone, by the time that the chooser closes. */
static void
relink(gpointer list, const char *const *paths)
{
    GtkWidget *panel = gtk_widget_get_ancestor(list, SNUG_TYPE_PANEL);
    snug_session_relink(snug_panel_get_session(panel), g_object_get_data(list, "lost-path"), paths[0]);
}

static void
locate(SnugProblemRow *self, gboolean wants_folder)
{
    const char *path = self->finding->problem->path;
    GtkWidget *list = gtk_widget_get_parent(GTK_WIDGET(self));
    char *lost = wants_folder && snug_art_is_candidate(path) ? g_path_get_dirname(path) : g_strdup(path);
    g_object_set_data_full(G_OBJECT(list), "lost-path", lost, g_free);
    g_autofree char *name = g_filename_display_basename(lost);
    g_autofree char *title = g_strdup_printf(_("Find “%s”"), name);
    SnugChooser chooser = {title, _("_Select"),
                           wants_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                        : GTK_FILE_CHOOSER_ACTION_OPEN};
    snug_choose_files(list, &chooser, relink);
}

static void
first_clicked(SnugProblemRow *self)
{
    if (!self->finding) {
        g_signal_emit_by_name(self, "show-more", self->kind);
    } else if (self->kind == SNUG_PROBLEM_MISSING) {
        locate(self, FALSE);
    } else {
        reveal(self);
        g_action_group_change_action_state(G_ACTION_GROUP(gtk_widget_get_root(GTK_WIDGET(self))),
                                           "sort-by-area", g_variant_new_boolean(TRUE));
    }
}

static void
second_clicked(SnugProblemRow *self)
{
    locate(self, TRUE);
}

/* Paths start where the sprite tree does. A missing source keeps its whole path, to be found by. */
static char *
shorten(const SnugFinding *finding)
{
    const SnugProblem *problem = finding->problem;
    const GPtrArray *roots =
        snug_project_atlas(finding->plan->project, (guint)finding->plan->where.atlas)->sources;
    g_autoptr(GString) text = g_string_new(problem->message);
    for (guint i = 0; problem->path && problem->kind != SNUG_PROBLEM_MISSING && i < roots->len; i++) {
        const char *root = finding->plan->where.key ? finding->plan->where.key : roots->pdata[i];
        if (snug_path_below(problem->path, root)) {
            g_autofree char *name = g_path_get_basename(root);
            g_string_replace(text, root, name, 0);
            break;
        }
    }
    return g_utf8_make_valid(text->str, -1);
}

/* A NULL label hides it. */
static void
show_button(GtkWidget *button, const char *label, const char *help)
{
    gtk_widget_set_visible(button, label != NULL);
    if (label) {
        gtk_button_set_label(GTK_BUTTON(button), label);
        gtk_widget_set_tooltip_text(button, help);
    }
}

static void
show_subject(SnugProblemRow *self, SnugSurvey *survey, SnugProblemKind kind, const SnugFinding *finding)
{
    self->survey = survey;
    self->kind = kind;
    self->finding = finding;
    gboolean is_fault = finding && snug_problem_is_fault(finding->problem);
    snug_image_change_icon(self->icon, is_fault ? "dialog-warning-symbolic" : "dialog-information-symbolic");
    snug_widget_set_class(self->icon, "warning", is_fault);
    snug_widget_set_class(self->icon, "accent", !is_fault);
    gtk_widget_set_child_visible(self->icon, finding != NULL);
    gtk_widget_set_child_visible(self->reveal, finding && (finding->problem->path || survey->plans->len > 1));
    gtk_widget_set_visible(self->atlas, survey->plans->len > 1);
    gtk_label_set_label(GTK_LABEL(self->atlas), finding ? finding->plan->name : "");
    snug_widget_set_class(self->message, "dim-label", !finding);
}

void
snug_problem_row_show(SnugProblemRow *self, SnugSurvey *survey, const SnugFinding *finding)
{
    const SnugProblem *problem = finding->problem;
    show_subject(self, survey, problem->kind, finding);
    g_autofree char *message = shorten(finding);
    gtk_label_set_label(GTK_LABEL(self->message), message);

    gboolean is_missing = problem->kind == SNUG_PROBLEM_MISSING && problem->path;
    if (problem->kind == SNUG_PROBLEM_BUDGET)
        show_button(self->first, _("Show Largest Sprites"),
                    _("Open the atlas, with its sprites sorted by area"));
    else
        show_button(self->first, is_missing && snug_art_is_candidate(problem->path) ? _("Find File…") : NULL,
                    _("Say where it is now; it keeps its settings"));
    show_button(self->second, is_missing ? _("Find Folder…") : NULL,
                _("Say where its folder is now, to mend all that is missing from there"));
    show_button(self->fix, problem->fixes->len ? g_array_index(problem->fixes, SnugFix, 0).label : NULL,
                _("Make this change; it can be undone"));
}

/* Only where every fix of the kind does the same, and loses no sprite. */
static const char *
label_for_all(SnugProblemKind kind)
{
    switch (kind) {
    case SNUG_PROBLEM_SHARED_NAME:
        return _("Rename All");
    case SNUG_PROBLEM_FAINT_PIXELS:
        return _("Trim All");
    case SNUG_PROBLEM_SHRINKABLE:
        return _("Shrink All");
    default:
        return NULL;
    }
}

void
snug_problem_row_show_rest(SnugProblemRow *self, SnugSurvey *survey, SnugProblemKind kind, guint listed)
{
    guint rest = survey->findings[kind]->len - listed;
    show_subject(self, survey, kind, NULL);
    snug_label_printf(self->message, ngettext("%u more like these", "%u more like these", rest), rest);
    show_button(self->first, _("Show More"), _("List more of this kind"));
    show_button(self->second, NULL, NULL);
    show_button(self->fix, label_for_all(kind), _("Mend every one of this kind, as one step to undo"));
}

static GtkWidget *
add_button(SnugProblemRow *self, GtkWidget *button, void (*clicked)(SnugProblemRow *self))
{
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
    return snug_box_add(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(self)), button);
}

static void
snug_problem_row_class_init(SnugProblemRowClass *class)
{
    g_signal_new("show-more", SNUG_TYPE_PROBLEM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_UINT);
}

static void
snug_problem_row_init(SnugProblemRow *self)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    g_object_set(self, "child", line, "activatable", FALSE, "focusable", FALSE, NULL);
    self->icon = snug_box_add(line, gtk_image_new());
    self->atlas = snug_box_add(line, snug_label_new(NULL, "heading"));
    g_object_set(self->atlas, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 11, "max-width-chars", 11,
                 NULL);
    self->message = snug_box_add(line, snug_paragraph_new(NULL, NULL));
    gtk_label_set_max_width_chars(GTK_LABEL(self->message), -1);
    self->first = add_button(self, gtk_button_new(), first_clicked);
    self->second = add_button(self, gtk_button_new(), second_clicked);
    self->fix = add_button(self, gtk_button_new(), fix);
    self->reveal = add_button(self, snug_icon_button_new("edit-find-symbolic", _("Select It"), NULL), reveal);
}

GtkWidget *
snug_problem_row_new(SnugSession *session)
{
    SnugProblemRow *self = g_object_new(SNUG_TYPE_PROBLEM_ROW, NULL);
    self->session = session;
    return GTK_WIDGET(self);
}
