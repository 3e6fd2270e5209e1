#include "ui/sprite/font/font-dialog.h"

#include "base/names.h"
#include "ui/session/job.h"
#include "ui/sprite/font/font-atlas.h"
#include "ui/sprite/font/font-files.h"
#include "ui/sprite/font/font-preview.h"
#include "ui/sprite/tool.h"
#include "ui/widgets/dialogs.h"

enum { USUAL_SIZE = 32, USUAL_OUTLINE = 2, LARGEST_DRAWN = 1024 };

static const char usual_characters[] = "AaBbCcDdEeFfGgHhIiJjKkLlMmNnOoPpQqRrSsTtUuVvWwXxYyZz 0123456789"
                                       ".,:;!?'\"()[]{}<>+-*/=%&@#$_|\\^~`";

#define SNUG_TYPE_FONT_DIALOG (snug_font_dialog_get_type())
G_DECLARE_FINAL_TYPE(SnugFontDialog, snug_font_dialog, SNUG, FONT_DIALOG, AdwWindow)

struct _SnugFontDialog {
    AdwWindow parent_instance;
    SnugSession *session;
    GtkWidget *create, *preview, *family, *style, *size, *colour, *outline, *outline_colour, *characters,
        *name, *note;
    char *home; /* where the font's folder goes; NULL until the user has said, if the project is unsaved */
    GCancellable *saving;
};

G_DEFINE_FINAL_TYPE(SnugFontDialog, snug_font_dialog, ADW_TYPE_WINDOW)

static gboolean
check(GtkWidget *entry, gboolean is_valid)
{
    snug_widget_set_class(entry, "error", !is_valid);
    return is_valid;
}

static gboolean
read_colour(GtkWidget *entry, GdkRGBA *colour)
{
    return check(entry, gdk_rgba_parse(colour, snug_text_get(entry)));
}

/* Returns whether the colours can be read. Sizes are multiplied by `factor`. */
static gboolean
read_lettering(SnugFontDialog *self, double factor, SnugLettering *lettering)
{
    static const char *const styles[] = {"", "Bold", "Italic", "Bold Italic"};
    GtkStringObject *family = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->family));
    factor = MIN(factor, LARGEST_DRAWN / snug_number_get(self->size));
    *lettering = (SnugLettering){
        .face = g_strdup_printf("%s, %s", family ? gtk_string_object_get_string(family) : "",
                                styles[snug_list_get(self->style)]),
        .size = snug_number_get(self->size) * factor,
        .outline = snug_number_get(self->outline) * factor,
        .characters = g_strdup(snug_text_get(self->characters)),
    };
    gboolean has_colour = read_colour(self->colour, &lettering->colour);
    return read_colour(self->outline_colour, &lettering->outline_colour) && has_colour;
}

static void
update(SnugFontDialog *self)
{
    if (!self->session)
        return;
    SnugLettering lettering;
    const char *name = snug_text_get(self->name);
    gboolean is_valid = read_lettering(self, 1, &lettering);
    is_valid &= check(self->characters, *lettering.characters != '\0');
    is_valid &=
        check(self->name, *name && *name != '.' && !strpbrk(name, "/\\") && snug_name_is_contained(name));
    gtk_widget_set_sensitive(self->create, is_valid && !self->saving);
    snug_font_preview_show(self->preview, lettering);
    if (snug_session_get_project(self->session)->path)
        snug_label_printf(
            self->note,
            _("The characters are saved as images in the folder “%s” beside the project, which then "
              "builds without the font."),
            name);
}

static void save(SnugFontDialog *self, gboolean may_replace);

static void
answered(gpointer owner, const char *answer)
{
    if (g_str_equal(answer, "replace"))
        save(owner, TRUE);
}

static void
ask_to_replace(SnugFontDialog *self, const SnugFontFiles *files)
{
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    g_autofree char *folder = g_filename_display_name(files->folder);
    g_autofree char *body = g_strdup_printf(
        ngettext("%u image in %s would be replaced. That cannot be undone.",
                 "%u images in %s would be replaced. That cannot be undone.", files->in_the_way),
        files->in_the_way, folder);
    snug_ask(self, _("Replace the Images?"), body, answers, answered);
}

static void
saved(gpointer owner, gpointer data)
{
    SnugFontDialog *self = owner;
    const SnugFontFiles *files = data;
    update(self);
    if (files->error) {
        snug_show_error(self, _("The Font Could Not Be Saved"), files->error);
    } else if (files->in_the_way > 0) {
        ask_to_replace(self, files);
    } else {
        g_autofree char *notice =
            g_strdup_printf(_("No installed font has these, so they were left out: %s"), files->missing->str);
        if (files->missing->len > 0)
            snug_session_notify(self->session, notice);
        snug_font_add_folder(self->session, files->folder);
        gtk_window_destroy(GTK_WINDOW(self));
    }
}

/* The size is that at 100%, so the images are drawn at whatever scale the project's art is. */
static void
save(SnugFontDialog *self, gboolean may_replace)
{
    static const SnugJob job = {snug_font_files_save, saved, snug_font_files_free};
    SnugSettings settings;
    snug_project_resolve(snug_session_get_project(self->session), SNUG_WHOLE_PROJECT, &settings);
    SnugFontFiles *files = g_new(SnugFontFiles, 1);
    *files = (SnugFontFiles){.folder = g_build_filename(self->home, snug_text_get(self->name), NULL),
                             .may_replace = may_replace,
                             .missing = g_string_new(NULL)};
    read_lettering(self, (double)settings.source_scale / SNUG_SCALE_FULL, &files->lettering);
    snug_job_start(&self->saving, &job, self, files);
    gtk_widget_set_sensitive(self->create, FALSE);
}

static void
home_chosen(gpointer owner, const char *const *paths)
{
    SNUG_FONT_DIALOG(owner)->home = g_strdup(paths[0]);
    save(owner, FALSE);
}

static void
create(SnugFontDialog *self)
{
    const char *project = snug_session_get_project(self->session)->path;
    g_free(self->home);
    self->home = project ? g_path_get_dirname(project) : NULL;
    if (project)
        save(self, FALSE);
    else
        snug_choose_files(
            self,
            &(SnugChooser){_("Where to Keep the Font"), .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER},
            home_chosen);
}

static void
list_families(SnugFontDialog *self)
{
    PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_context_list_families(context, &families, &count);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++)
        names[i] = pango_font_family_get_name(families[i]);
    qsort(names, (gsize)count, sizeof *names, snug_name_compare_at);
    guint usual = 0;
    for (int i = 0; i < count; i++)
        usual = g_str_equal(names[i], "Sans") ? (guint)i : usual;
    snug_list_show(self->family, names, usual);
}

static GtkWidget *
add_text(SnugFontDialog *self, GtkWidget *row, const char *name, const char *help, const char *text)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 8, "max-width-chars", 8,
                                    "hexpand", TRUE, "activates-default", TRUE, NULL);
    snug_widget_describe(entry, name, help);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(update), self);
    return snug_row_add_captioned(row, name, entry);
}

static GtkWidget *
add_number(SnugFontDialog *self, GtkWidget *row, const SnugNumberField *field, double value)
{
    GtkWidget *number = snug_number_new(field, G_CALLBACK(update), self);
    snug_number_show(number, value);
    return snug_row_add_captioned(row, _(field->name), number);
}

static GtkWidget *
form_new(SnugFontDialog *self)
{
    static const SnugNumberField size = {N_("Size"), N_("In pixels, at 100%"), 4, 256};
    static const SnugNumberField outline = {N_("Outline"), N_("Its width in pixels, or 0 for none"), 0, 32};
    const char *colour_help = _("A colour such as #ffcc00, or a name such as white");
    GtkWidget *form = snug_tool_bar_new(GTK_ORIENTATION_VERTICAL, "form");

    GtkWidget *row = snug_box_add(form, snug_row_new());
    self->family = snug_row_add_captioned(
        row, _("Typeface"),
        snug_list_new(_("Typeface"), _("The installed font to draw with"), G_CALLBACK(update), self));
    g_object_set(self->family, "hexpand", TRUE, "enable-search", TRUE, NULL);
    list_families(self);
    self->style =
        snug_row_add_captioned(row, _("Style"), snug_list_new(_("Style"), NULL, G_CALLBACK(update), self));
    snug_list_show(self->style,
                   (const char *[]){_("Regular"), _("Bold"), _("Italic"), _("Bold Italic"), NULL}, 1);

    row = snug_box_add(form, snug_row_new());
    self->size = add_number(self, row, &size, USUAL_SIZE);
    self->colour = add_text(self, row, _("Colour"), colour_help, "#ffffff");
    self->outline = add_number(self, row, &outline, USUAL_OUTLINE);
    self->outline_colour = add_text(self, row, _("Outline colour"), colour_help, "#222222");
    self->characters =
        add_text(self, form, _("Characters"),
                 _("Type or paste any text; each of its characters is drawn once"), usual_characters);
    self->name =
        add_text(self, form, _("Font name"), _("The name of its folder, and of the exported files"), "font");
    self->note = snug_box_add(
        form, snug_paragraph_new(
                  _("The characters are saved as images, in a folder of this name. You will be asked where."),
                  "caption dim-label"));
    return form;
}

static GtkWidget *
header_new(SnugFontDialog *self)
{
    GtkWidget *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-end-title-buttons", FALSE,
                                     "show-start-title-buttons", FALSE, NULL);
    GtkWidget *cancel =
        snug_button_new(_("Cancel"), _("Close without making a font"), G_CALLBACK(gtk_window_close), self);
    adw_header_bar_pack_start(ADW_HEADER_BAR(header), cancel);
    self->create =
        snug_button_new(_("Create"), _("Save the images, and add them as a font"), G_CALLBACK(create), self);
    gtk_widget_add_css_class(self->create, "suggested-action");
    adw_header_bar_pack_end(ADW_HEADER_BAR(header), self->create);
    return header;
}

/* A closed window may be kept alive by whatever reads it aloud, so this cannot wait for its disposal. */
static void
snug_font_dialog_unrealize(GtkWidget *widget)
{
    SnugFontDialog *self = SNUG_FONT_DIALOG(widget);
    snug_job_cancel(&self->saving);
    g_clear_object(&self->session);
    g_clear_pointer(&self->home, g_free);
    GTK_WIDGET_CLASS(snug_font_dialog_parent_class)->unrealize(widget);
}

static void
snug_font_dialog_class_init(SnugFontDialogClass *class)
{
    GTK_WIDGET_CLASS(class)->unrealize = snug_font_dialog_unrealize;
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
snug_font_dialog_init(SnugFontDialog *self)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    snug_box_add(content, header_new(self));
    self->preview = snug_box_add(content, snug_font_preview_new());
    snug_box_add(content, form_new(self));
    g_object_set(self, "content", content, "title", _("New Font"), "modal", TRUE, "destroy-with-parent", TRUE,
                 "default-width", 480, "default-widget", self->create, NULL);
}

void
snug_font_dialog_show(GtkWidget *parent, SnugSession *session)
{
    SnugFontDialog *self =
        g_object_new(SNUG_TYPE_FONT_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
    self->session = g_object_ref(session);
    update(self);
    gtk_widget_grab_focus(self->family);
    gtk_window_present(GTK_WINDOW(self));
}
