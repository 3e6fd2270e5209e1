#include "ui/sprite/slice-survey.h"

#include "image/nine-slice.h"

SnugSliceSurvey *
snug_slice_survey_new(SnugOriginals *originals)
{
    SnugSliceSurvey survey = {originals, g_new0(SnugBorders, originals->selected->len)};
    return g_memdup2(&survey, sizeof survey);
}

void
snug_slice_survey_detect(gpointer survey, GCancellable *cancellable)
{
    SnugSliceSurvey *self = survey;
    const SnugOriginals *originals = self->originals;
    for (guint i = 0; i < originals->selected->len && !g_cancellable_is_cancelled(cancellable); i++) {
        g_autoptr(SnugImage) image =
            snug_frame_load_original(originals->cache, snug_originals_frame(originals, i));
        self->detected[i].is_set = image && snug_nine_slice_detect(image, &self->detected[i].borders);
    }
}

void
snug_slice_survey_weigh(gpointer survey, GCancellable *cancellable)
{
    SnugSliceSurvey *self = survey;
    SnugOriginals *originals = self->originals;
    snug_originals_load(originals, cancellable);
    for (guint i = 0; i < originals->selected->len && !g_cancellable_is_cancelled(cancellable); i++) {
        const SnugFrame *frame = snug_originals_frame(originals, i);
        SnugBorders given = frame->original_nine_slice;
        g_autoptr(SnugImage) image = given.is_set ? snug_frame_load_original(originals->cache, frame) : NULL;
        if (!image)
            continue;
        SnugSize shrunk = snug_settle_borders(image, &given.borders, 1);
        self->pixels += snug_image_area(image);
        self->shrunk_pixels += (guint64)shrunk.width * (guint64)shrunk.height;
    }
}

void
snug_slice_survey_free(gpointer survey)
{
    g_autofree SnugSliceSurvey *self = survey;
    snug_originals_unref(self->originals);
    g_free(self->detected);
}

char *
snug_borders_to_text(SnugBorders borders)
{
    return snug_settings_format(&(SnugSettings){.nine_slice = borders}, snug_setting_find("nine-slice"));
}

void
snug_slice_survey_apply(const SnugSliceSurvey *survey, SnugSession *session)
{
    const SnugOriginals *originals = survey->originals;
    int atlas = snug_session_get_where(session).atlas;
    if (atlas != originals->atlas->plan->where.atlas)
        return;
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    guint missed = 0;
    for (guint i = 0; i < originals->selected->len; i++) {
        g_autofree char *text = snug_borders_to_text(survey->detected[i]);
        if (survey->detected[i].is_set)
            snug_project_set(draft, (SnugWhere){atlas, snug_originals_frame(originals, i)->key}, "nine-slice",
                             text, NULL);
        else
            missed++;
    }
    snug_session_commit(session, draft, NULL);
    g_autofree char *notice =
        g_strdup_printf(ngettext("%u sprite has no plain rows or columns to stretch",
                                 "%u sprites have no plain rows or columns to stretch", missed),
                        missed);
    if (missed > 0)
        snug_session_notify(session, notice);
}
