#include "ui/widgets/first-fit.h"

struct _SnugFirstFit {
    GtkWidget parent_instance;
    GtkWidget *wide, *narrow;
};

G_DEFINE_FINAL_TYPE(SnugFirstFit, snug_first_fit, GTK_TYPE_WIDGET)

static int
length_of(GtkWidget *child, GtkOrientation orientation)
{
    int natural = 0;
    gtk_widget_measure(child, orientation, -1, NULL, &natural, NULL, NULL);
    return natural;
}

static void
snug_first_fit_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
    int wide = length_of(SNUG_FIRST_FIT(widget)->wide, orientation);
    int narrow = length_of(SNUG_FIRST_FIT(widget)->narrow, orientation);
    *natural = MAX(wide, narrow);
    *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? narrow : *natural;
}

static void
snug_first_fit_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    SnugFirstFit *self = SNUG_FIRST_FIT(widget);
    gboolean has_room = length_of(self->wide, GTK_ORIENTATION_HORIZONTAL) <= width;
    gtk_widget_set_child_visible(self->wide, has_room);
    gtk_widget_set_child_visible(self->narrow, !has_room);
    gtk_widget_allocate(has_room ? self->wide : self->narrow, width, height, baseline, NULL);
}

static void
snug_first_fit_dispose(GObject *object)
{
    g_clear_pointer(&SNUG_FIRST_FIT(object)->wide, gtk_widget_unparent);
    g_clear_pointer(&SNUG_FIRST_FIT(object)->narrow, gtk_widget_unparent);
    G_OBJECT_CLASS(snug_first_fit_parent_class)->dispose(object);
}

static void
snug_first_fit_class_init(SnugFirstFitClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_first_fit_dispose;
    GTK_WIDGET_CLASS(class)->measure = snug_first_fit_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = snug_first_fit_size_allocate;
}

static void
snug_first_fit_init(SnugFirstFit *self)
{
    gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}

static GtkWidget *
adopt(SnugFirstFit *self, GtkWidget *child)
{
    gtk_widget_set_halign(child, GTK_ALIGN_END);
    gtk_widget_set_parent(child, GTK_WIDGET(self));
    return child;
}

GtkWidget *
snug_first_fit_new(GtkWidget *wide, GtkWidget *narrow)
{
    SnugFirstFit *self = g_object_new(SNUG_TYPE_FIRST_FIT, NULL);
    self->wide = adopt(self, wide);
    self->narrow = adopt(self, narrow);
    return GTK_WIDGET(self);
}
