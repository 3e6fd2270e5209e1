/* The chosen step's hold, label and event, and the commands that move, repeat and remove it. */
#include "ui/animation/parts.h"
#include "ui/sprite/tool.h"

enum { MAX_HOLD = 10000 };

typedef struct {
    SnugReelPart part;
    GtkWidget *hold, *label, *event, *earlier, *later, *remove;
} StepBar;

static void
update(StepBar *self)
{
    const SnugReel *reel = self->part.reel;
    if (!reel->clip)
        return;
    const SnugStepSpec *step = snug_reel_step(reel, reel->step);
    snug_number_show(self->hold, step->hold);
    snug_text_show(self->label, step->label);
    snug_text_show(self->event, step->event);
    gtk_widget_set_sensitive(self->earlier, reel->step > 0);
    gtk_widget_set_sensitive(self->later, reel->step + 1 < reel->played->len);
    gtk_widget_set_sensitive(self->remove, reel->played->len > 1);
}

static void
edited(StepBar *self, GtkWidget *control)
{
    SnugReel *reel = self->part.reel;
    if (!reel->clip)
        return;
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
    SnugStepSpec *step = snug_spec_step(clip, snug_reel_place(reel, reel->step));
    if (control == self->hold) {
        step->hold = (int)snug_number_get(control);
    } else {
        char **text = control == self->label ? &step->label : &step->event;
        g_free(*text);
        *text = *snug_text_get(control) ? g_strdup(snug_text_get(control)) : NULL;
    }
    snug_reel_commit(reel, clip, reel->step,
                     control == self->hold ? snug_gesture_for(control, GUINT_TO_POINTER(reel->step)) : NULL);
}

static void
move_earlier(SnugReel *reel)
{
    snug_reel_move_step(reel, reel->step, reel->step - 1);
}

static void
move_later(SnugReel *reel)
{
    snug_reel_move_step(reel, reel->step, reel->step + 1);
}

static void
repeat_step(SnugReel *reel)
{
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
    snug_clip_spec_repeat_step(clip, snug_reel_place(reel, reel->step));
    snug_reel_commit(reel, clip, reel->step + 1, NULL);
}

static void
remove_step(SnugReel *reel)
{
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_copy(reel->clip);
    snug_clip_spec_remove_step(clip, snug_reel_place(reel, reel->step));
    snug_reel_commit(reel, clip, reel->step, NULL);
}

static GtkWidget *
add_text(StepBar *self, const char *name, const char *help)
{
    GtkWidget *entry = snug_box_add(self->part.widget, snug_text_new(name, help, G_CALLBACK(edited), self));
    g_object_set(entry, "placeholder-text", name, "hexpand", TRUE, NULL);
    return entry;
}

GtkWidget *
snug_step_bar_new(SnugReel *reel)
{
    static const SnugNumberField hold = {N_("Hold"), N_("For how many frames this step shows"), 1, MAX_HOLD};
    GtkWidget *row = snug_row_new();
    StepBar *self = snug_reel_part_new(row, sizeof(StepBar), reel, G_CALLBACK(update));
    snug_box_add(row, snug_label_new(_("Hold"), "caption dim-label"));
    self->hold = snug_box_add(row, snug_number_new(&hold, G_CALLBACK(edited), self));
    self->label = add_text(self, _("Label"), _("A name by which the game can jump to this step"));
    self->event = add_text(self, _("Event"), _("What the game is told when this step shows"));

    GtkWidget *commands = snug_box_add(row, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    self->earlier =
        snug_box_add(commands, snug_tool_button_new("go-previous-symbolic", _("Move Step Earlier"),
                                                    G_CALLBACK(move_earlier), reel));
    self->later = snug_box_add(commands, snug_tool_button_new("go-next-symbolic", _("Move Step Later"),
                                                              G_CALLBACK(move_later), reel));
    snug_box_add(commands,
                 snug_tool_button_new("edit-copy-symbolic", _("Repeat Step"), G_CALLBACK(repeat_step), reel));
    self->remove = snug_box_add(commands, snug_tool_button_new("user-trash-symbolic", _("Remove Step"),
                                                               G_CALLBACK(remove_step), reel));
    return row;
}
