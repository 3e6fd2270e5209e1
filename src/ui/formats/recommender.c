#include "atlas/recommend.h"
#include "ui/formats/parts.h"
#include "ui/session/job.h"

#define SNUG_TYPE_RECOMMENDER (snug_recommender_get_type())
G_DECLARE_FINAL_TYPE(SnugRecommender, snug_recommender, SNUG, RECOMMENDER, SnugPanel)

/* What the button's popover holds. It works only while it can be seen. */
struct _SnugRecommender {
    SnugPanel parent_instance;
    SnugTrials *trials;
    GtkWidget *platforms, *answer, *reason, *spinner, *apply;
    gboolean is_showing;
    SnugTextureList textures; /* empty until they are known */
    GCancellable *working;
};

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    SnugTextureList textures;
    guint64 gpu_bytes;
} Request;

G_DEFINE_FINAL_TYPE(SnugRecommender, snug_recommender, SNUG_TYPE_PANEL)

static void
recommend(gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    if (!snug_recommend(request->cache, request->atlas->plan, &request->textures, cancellable))
        return;
    g_autoptr(SnugAtlas) atlas =
        snug_atlas_rearrange(request->cache, request->atlas, &request->textures, cancellable);
    request->gpu_bytes = atlas ? snug_atlas_gpu_bytes(atlas) : 0;
}

static void
show_answer(SnugRecommender *self, const Request *request)
{
    const SnugTextureChoice *items = request->textures.items;
    g_autofree char *memory = snug_format_memory(request->gpu_bytes);
    g_autofree char *now = snug_format_memory(snug_atlas_gpu_bytes(request->atlas));
    if (request->textures.count == 1) {
        gtk_label_set_label(GTK_LABEL(self->answer), items[0].format->label);
        gtk_label_set_label(GTK_LABEL(self->reason),
                            _("Nothing smaller that the target loads keeps every sprite above the floor. Try "
                              "a lower floor, or another target."));
        return;
    }
    snug_label_printf(self->answer, _("%s, falling back to %s"), items[0].format->label,
                      items[1].format->label);
    snug_label_printf(self->reason, _("%s of memory; now %s. Runs on: %s."), memory, now,
                      _(items[0].format->runs_on));
}

static void
recommended(gpointer owner, gpointer data)
{
    SnugRecommender *self = owner;
    const Request *request = data;
    g_autofree char *offered = snug_texture_list_to_text(&request->textures);
    g_autofree char *current = snug_texture_list_to_text(&request->atlas->textures);
    gboolean is_in_use = g_str_equal(offered, current);
    self->textures = request->textures;
    show_answer(self, request);
    gtk_widget_set_visible(self->spinner, FALSE);
    gtk_button_set_label(GTK_BUTTON(self->apply), is_in_use ? _("In Use") : _("Apply"));
    gtk_widget_set_sensitive(self->apply, !is_in_use);
    snug_trials_hold(self->trials, SNUG_HOLD_RECOMMENDING, FALSE);
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    snug_atlas_unref(request->atlas);
    snug_cache_unref(request->cache);
}

static void
forget_answer(SnugRecommender *self)
{
    snug_job_cancel(&self->working);
    self->textures.count = 0;
    gtk_label_set_label(GTK_LABEL(self->answer), _("Trying the formats…"));
    gtk_label_set_label(GTK_LABEL(self->reason),
                        _("The cheapest come first, on every sprite at every scale."));
    gtk_widget_set_visible(self->spinner, TRUE);
    gtk_button_set_label(GTK_BUTTON(self->apply), _("Apply"));
    gtk_widget_set_sensitive(self->apply, FALSE);
}

static void
catch_up(SnugRecommender *self)
{
    static const SnugJob job = {recommend, recommended, free_request};
    SnugAtlas *atlas = snug_trials_get_atlas(self->trials);
    if (!atlas || !gtk_widget_get_mapped(GTK_WIDGET(self))) {
        forget_answer(self);
    } else if (self->textures.count == 0 && !self->working) {
        Request request = {snug_cache_ref(snug_session_get_cache(snug_panel_get_session(self))),
                           snug_atlas_ref(atlas)};
        snug_job_start(&self->working, &job, self, g_memdup2(&request, sizeof request));
    }
    snug_trials_hold(self->trials, SNUG_HOLD_RECOMMENDING, self->working != NULL);
}

static void
apply(SnugRecommender *self)
{
    SnugTextureList textures = self->textures;
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER)));
    snug_use_textures(snug_panel_get_session(self), &textures);
}

static void
show_platforms(SnugRecommender *self)
{
    SnugSession *session = snug_panel_get_session(self);
    SnugSettings settings;
    snug_project_resolve(snug_session_get_project(session), snug_session_get_where(session), &settings);
    guint bit = 1;
    self->is_showing = TRUE;
    for (GtkWidget *button = gtk_widget_get_first_child(self->platforms); button;
         button = gtk_widget_get_next_sibling(button), bit <<= 1)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), (settings.platforms & bit) != 0);
    self->is_showing = FALSE;
}

/* The last platform cannot be turned off. */
static void
platform_toggled(SnugRecommender *self)
{
    if (self->is_showing)
        return;
    SnugSettings settings = {};
    guint bit = 1;
    for (GtkWidget *button = gtk_widget_get_first_child(self->platforms); button;
         button = gtk_widget_get_next_sibling(button), bit <<= 1)
        settings.platforms |= gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) ? bit : 0;
    g_autofree char *text = snug_settings_format(&settings, snug_setting_find("platforms"));
    if (settings.platforms)
        snug_session_set(snug_panel_get_session(self), NULL, "platforms", text, NULL, NULL);
    show_platforms(self);
}

static void
add_platforms(SnugRecommender *self)
{
    const SnugSetting *setting = snug_setting_find("platforms");
    snug_box_add(self, snug_label_new(_("Where does the game run?"), "heading"));
    self->platforms = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_set_css_classes(self->platforms, (const char *[]){"linked", "platforms", NULL});
    for (const SnugChoice *choice = setting->choices; choice->id; choice++) {
        GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(choice->label), "tooltip-text",
                                         _(setting->help), "hexpand", TRUE, NULL);
        g_signal_connect_swapped(snug_box_add(self->platforms, button), "toggled",
                                 G_CALLBACK(platform_toggled), self);
    }
}

static void
add_answer(SnugRecommender *self)
{
    snug_box_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *line =
        snug_box_add(self, g_object_new(GTK_TYPE_BOX, "spacing", 10, "height-request", 56, NULL));
    GtkWidget *words = snug_box_add(line, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    self->answer = snug_box_add(words, snug_paragraph_new(NULL, "heading"));
    self->reason = snug_box_add(words, snug_paragraph_new(NULL, "caption dim-label"));
    self->spinner = snug_box_add(line, g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL));
    self->apply = snug_box_add(line, g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                                  _("Export the atlas in these formats"), NULL));
    gtk_widget_add_css_class(self->apply, "suggested-action");
    g_signal_connect_swapped(self->apply, "clicked", G_CALLBACK(apply), self);
}

static void
snug_recommender_dispose(GObject *object)
{
    snug_job_cancel(&SNUG_RECOMMENDER(object)->working);
    G_OBJECT_CLASS(snug_recommender_parent_class)->dispose(object);
}

static void
snug_recommender_class_init(SnugRecommenderClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_recommender_dispose;
}

static void
snug_recommender_init(SnugRecommender *self)
{
    g_object_set(self, "spacing", 10, "width-request", 380, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "recommender");
    g_signal_connect_after(self, "map", G_CALLBACK(catch_up), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(catch_up), NULL);
}

static void
make_popover(GtkMenuButton *button, gpointer trials)
{
    if (gtk_menu_button_get_popover(button))
        return;
    SnugSession *session = snug_trials_get_session(trials);
    SnugRecommender *self = snug_panel_new(SNUG_TYPE_RECOMMENDER, session);
    self->trials = trials;
    add_platforms(self);
    snug_box_add(self, snug_lone_setting_new(session, "quality-floor"));
    snug_box_add(self,
                 snug_paragraph_new(_("Every sprite must keep this many dB. At 40 the change is hard to "
                                      "see; under 28 it shows at a glance."),
                                    "caption dim-label"));
    add_answer(self);
    snug_session_follow(session, "project-changed", G_CALLBACK(show_platforms), self);
    snug_session_follow(session, "status-changed", G_CALLBACK(catch_up), self);
    gtk_menu_button_set_popover(button,
                                g_object_new(GTK_TYPE_POPOVER, "child", self, "has-arrow", FALSE, NULL));
}

GtkWidget *
snug_recommender_new(SnugTrials *trials)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Recommend"), "valign", GTK_ALIGN_CENTER, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_popover, trials, NULL);
    snug_widget_describe(button, _("Recommend"), _("Find the cheapest format that still looks right"));
    return button;
}
