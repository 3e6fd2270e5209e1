#include "ui/inspector/subject.h"

#include "project/rules.h"

/* Edits reach every key, but a huge selection is described by an even sample. */
enum { MAX_SAMPLES = 64 };

static guint
count_samples(const GPtrArray *keys)
{
    return keys ? MIN(keys->len, MAX_SAMPLES) : 1;
}

static SnugWhere
sample_at(const GPtrArray *keys, SnugSession *session, guint index)
{
    SnugWhere where = snug_session_get_where(session);
    if (keys)
        where.key = keys->pdata[(gsize)index * keys->len / count_samples(keys)];
    return where;
}

SnugSubject *
snug_subject_new(SnugSession *session, GPtrArray *keys)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    SnugSubject *subject = g_rc_box_new0(SnugSubject);
    subject->keys = keys ? g_ptr_array_ref(keys) : NULL;
    subject->samples = g_array_new(FALSE, FALSE, sizeof(SnugSettings));
    for (guint i = 0; i < count_samples(keys); i++) {
        SnugWhere where = sample_at(keys, session, i);
        SnugSettings settings;
        snug_project_resolve(snug_session_get_project(session), where, &settings);
        if (i == 0)
            subject->chosen = settings;
        snug_settings_constrain(&settings);
        g_array_append_val(subject->samples, settings);

        const SnugNode *node = keys && preview ? snug_preview_find_node(preview, where.key) : NULL;
        if (keys)
            subject->scope |= node && node->is_folder ? SNUG_AT_FOLDER : SNUG_AT_SPRITE;
    }
    return subject;
}

SnugSubject *
snug_subject_ref(SnugSubject *subject)
{
    return g_rc_box_acquire(subject);
}

static void
clear_subject(gpointer data)
{
    SnugSubject *subject = data;
    g_clear_pointer(&subject->keys, g_ptr_array_unref);
    g_array_unref(subject->samples);
}

void
snug_subject_unref(SnugSubject *subject)
{
    g_rc_box_release_full(subject, clear_subject);
}

gboolean
snug_subject_takes(const SnugSubject *subject, const SnugSetting *setting)
{
    if (!subject->keys)
        return (setting->scope & (SNUG_AT_PROJECT | SNUG_AT_ATLAS)) != 0;
    return (setting->scope & subject->scope) == subject->scope;
}

char *
snug_subject_format(const SnugSubject *subject, const SnugSetting *setting, gboolean *is_mixed)
{
    char *first = snug_settings_format(&g_array_index(subject->samples, SnugSettings, 0), setting);
    *is_mixed = FALSE;
    for (guint i = 1; i < subject->samples->len && !*is_mixed; i++) {
        g_autofree char *other =
            snug_settings_format(&g_array_index(subject->samples, SnugSettings, i), setting);
        *is_mixed = !g_str_equal(first, other);
    }
    return first;
}

gboolean
snug_subject_overrides(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting)
{
    for (guint i = 0; i < subject->samples->len; i++) {
        SnugWhere where =
            subject->keys ? sample_at(subject->keys, session, i) : snug_session_home_of(session, setting);
        if (snug_project_get_own(snug_session_get_project(session), where, setting->key))
            return TRUE;
    }
    return FALSE;
}
