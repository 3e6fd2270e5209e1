#include "ui/formats/parts.h"
#include "ui/inspector/setting-row.h"

#define SNUG_TYPE_GAUGE (snug_gauge_get_type())
G_DECLARE_FINAL_TYPE(SnugGauge, snug_gauge, SNUG, GAUGE, SnugPanel)

static const struct {
    const char *setting, *title;
    GFormatSizeFlags units;
} budgets[] = {
    [SNUG_BUDGET_MEMORY] = {"memory-budget", N_("Memory"), G_FORMAT_SIZE_IEC_UNITS},
    [SNUG_BUDGET_DOWNLOAD] = {"download-budget", N_("Download"), G_FORMAT_SIZE_DEFAULT},
};

struct _SnugGauge {
    SnugPanel parent_instance;
    SnugTrials *trials;
    SnugBudget budget;
    GtkWidget *figure, *bar, *verdict;
};

G_DEFINE_FINAL_TYPE(SnugGauge, snug_gauge, SNUG_TYPE_PANEL)

static void
show_setting(GtkWidget *row)
{
    g_autoptr(SnugSubject) subject = snug_subject_new(g_object_get_data(G_OBJECT(row), "session"), NULL);
    snug_setting_row_show(SNUG_SETTING_ROW(row), subject);
}

GtkWidget *
snug_lone_setting_new(SnugSession *session, const char *key)
{
    GtkWidget *list = snug_boxed_list_new();
    GtkWidget *row = snug_setting_row_new(session, snug_setting_find(key));
    gtk_list_box_append(GTK_LIST_BOX(list), row);
    g_object_set_data(G_OBJECT(row), "session", session);
    snug_session_follow(session, "project-changed", G_CALLBACK(show_setting), row);
    return list;
}

static void
show_share(SnugGauge *self, guint64 bytes, guint64 budget)
{
    g_autofree char *allowed = g_format_size_full(budget, budgets[self->budget].units);
    double share = budget > 0 ? (double)bytes / (double)budget : 0;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), MIN(share, 1));
    snug_widget_set_class(GTK_WIDGET(self), "over", share > 1);
    if (budget == 0)
        gtk_label_set_label(GTK_LABEL(self->verdict), _("Set a budget…"));
    else if (share > 1)
        snug_label_printf(self->verdict, _("Over %s"), allowed);
    else
        snug_label_printf(self->verdict, _("%.0f%% of %s"), 100 * share, allowed);
}

static void
update(SnugGauge *self)
{
    const SnugPreview *preview = snug_session_get_preview(snug_panel_get_session(self));
    if (!preview)
        return;
    const SnugTrial *actual = snug_trials_get_actual(self->trials);
    const SnugSettings *settings = &preview->plan->settings;
    gboolean is_memory = self->budget == SNUG_BUDGET_MEMORY;
    SnugFigureState state = is_memory ? SNUG_FIGURE_FRESH : actual->measure_state;
    guint64 bytes = is_memory ? preview->gpu_bytes : actual->measure.download_bytes;
    g_autofree char *taken = g_format_size_full(bytes, budgets[self->budget].units);
    gtk_label_set_label(GTK_LABEL(self->figure), state ? taken : "…");
    snug_widget_set_class(self->figure, "dim-label", state != SNUG_FIGURE_FRESH);
    show_share(self, state ? bytes : 0, is_memory ? settings->memory_budget : settings->download_budget);
}

static void
make_popover(GtkMenuButton *button, gpointer data)
{
    if (gtk_menu_button_get_popover(button))
        return;
    const char *key = budgets[SNUG_GAUGE(data)->budget].setting;
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                                  "width-request", 270, NULL);
    snug_box_add(box, snug_lone_setting_new(snug_panel_get_session(data), key));
    snug_box_add(box, snug_paragraph_new(_(snug_setting_find(key)->help), "caption dim-label"));
    gtk_menu_button_set_popover(button,
                                g_object_new(GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL));
}

static void
snug_gauge_class_init(SnugGaugeClass *class)
{
}

static void
snug_gauge_init(SnugGauge *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "gauge");
}

GtkWidget *
snug_gauge_new(SnugTrials *trials, SnugBudget budget)
{
    SnugGauge *self = snug_panel_new(SNUG_TYPE_GAUGE, snug_trials_get_session(trials));
    const SnugSetting *setting = snug_setting_find(budgets[budget].setting);
    self->trials = trials;
    self->budget = budget;

    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    GtkWidget *line = snug_box_add(lines, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    g_object_set(snug_box_add(line, snug_label_new(_(budgets[budget].title), "caption")), "hexpand", TRUE,
                 "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    self->figure = snug_box_add(line, snug_label_new(NULL, "caption-heading numeric"));
    self->bar = snug_box_add(lines, gtk_progress_bar_new());
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->bar), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(setting->label), -1);
    self->verdict = snug_box_add(lines, snug_label_new(NULL, "caption numeric verdict"));
    gtk_label_set_ellipsize(GTK_LABEL(self->verdict), PANGO_ELLIPSIZE_END);

    GtkWidget *button =
        snug_box_add(self, g_object_new(GTK_TYPE_MENU_BUTTON, "child", lines, "has-frame", FALSE, NULL));
    gtk_widget_set_halign(gtk_widget_get_parent(lines), GTK_ALIGN_FILL);
    gtk_widget_set_hexpand(lines, TRUE);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, self, NULL);
    snug_widget_describe(button, _(setting->label), _(setting->help));
    snug_trials_follow(trials, "changed", G_CALLBACK(update), self);
    return GTK_WIDGET(self);
}
