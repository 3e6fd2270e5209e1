#include "ui/window/problem-list.h"

#include "ui/overview/problem-row.h"
#include "ui/widgets/rows.h"

/* Of each kind, so that a thousand of one kind neither hide the others nor take long to list. */
enum { FIRST_ROWS = 4, MORE_ROWS = 20 };

struct _SnugProblemList {
    SnugPanel parent_instance;
    SnugSurvey *survey; /* what the rows point into */
    guint extra_rows[SNUG_PROBLEM_KINDS];
    GtkWidget *heading, *rows;
};

G_DEFINE_FINAL_TYPE(SnugProblemList, snug_problem_list, SNUG_TYPE_PANEL)

static void update(SnugProblemList *self);

/* If there are more, the last row stands for the rest. */
static guint
count_rows(const SnugProblemList *self, SnugProblemKind kind)
{
    return MIN(self->survey->findings[kind]->len, FIRST_ROWS + self->extra_rows[kind]);
}

static void
show_more(SnugProblemList *self, guint kind)
{
    self->extra_rows[kind] += MORE_ROWS;
    update(self);
}

static GtkWidget *
row_new(gpointer self)
{
    GtkWidget *row = snug_problem_row_new(snug_panel_get_session(self));
    g_signal_connect_swapped(row, "show-more", G_CALLBACK(show_more), self);
    return row;
}

static void
show_row(gpointer owner, GtkWidget *row, guint index)
{
    const SnugProblemList *self = owner;
    SnugProblemKind kind = 0;
    while (index >= count_rows(self, kind))
        index -= count_rows(self, kind++);
    const GArray *findings = self->survey->findings[kind];
    if (index + 1 == count_rows(self, kind) && index + 1 < findings->len)
        snug_problem_row_show_rest(SNUG_PROBLEM_ROW(row), self->survey, kind, index);
    else
        snug_problem_row_show(SNUG_PROBLEM_ROW(row), self->survey,
                              &g_array_index(findings, SnugFinding, index));
}

static void
update(SnugProblemList *self)
{
    static const SnugRowMaker maker = {row_new, show_row};
    gboolean is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    snug_survey_replace(&self->survey,
                        is_shown ? snug_session_get_survey(snug_panel_get_session(self)) : NULL);
    guint count = 0;
    for (SnugProblemKind kind = 0; self->survey && kind < (SnugProblemKind)SNUG_PROBLEM_KINDS; kind++)
        count += count_rows(self, kind);
    if (!self->survey)
        memset(self->extra_rows, 0, sizeof self->extra_rows);
    gtk_label_set_label(GTK_LABEL(self->heading), self->survey && self->survey->blocks_export
                                                      ? _("Fix These Before Exporting")
                                                      : _("Worth a Look"));
    snug_rows_show(self->rows, count, &maker, self);
}

static void
snug_problem_list_finalize(GObject *object)
{
    snug_survey_replace(&SNUG_PROBLEM_LIST(object)->survey, NULL);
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
    self->rows = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    g_object_set(snug_box_add(self, snug_scroller_new(self->rows)), "propagate-natural-height", TRUE,
                 "max-content-height", 156, NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}

GtkWidget *
snug_problem_list_new(SnugSession *session)
{
    GtkWidget *self = snug_panel_new(SNUG_TYPE_PROBLEM_LIST, session);
    snug_session_follow(session, "survey-changed", G_CALLBACK(update), self);
    return self;
}
