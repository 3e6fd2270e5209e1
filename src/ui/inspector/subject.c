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
sample_at(const SnugSubject *subject, SnugSession *session, guint index)
{
    const GPtrArray *keys = subject->keys;
    SnugWhere where = subject->is_project ? SNUG_WHOLE_PROJECT : snug_session_get_where(session);
    if (keys)
        where.key = keys->pdata[(gsize)index * keys->len / count_samples(keys)];
    return where;
}

static SnugSubject *
subject_new(SnugSession *session, GPtrArray *keys, gboolean is_project)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    SnugSubject *subject = g_rc_box_new0(SnugSubject);
    subject->keys = keys ? g_ptr_array_ref(keys) : NULL;
    subject->is_project = is_project;
    subject->inherits = keys || (!is_project && snug_session_has_many_atlases(session));
    subject->is_subfolder = !keys && !is_project && snug_session_get_where(session).key;
    subject->samples = g_array_new(FALSE, FALSE, sizeof(SnugSettings));
    for (guint i = 0; i < count_samples(keys); i++) {
        SnugWhere where = sample_at(subject, session, i);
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
snug_subject_new(SnugSession *session, GPtrArray *keys)
{
    return subject_new(session, keys, FALSE);
}

SnugSubject *
snug_subject_new_for_project(SnugSession *session)
{
    return subject_new(session, NULL, TRUE);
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
    if (g_str_equal(setting->key, "glyph") &&
        !snug_settings_any_target(&subject->chosen, SNUG_TARGET_IS_FONT))
        return FALSE;
    if (subject->keys)
        return (setting->scope & subject->scope) == subject->scope;
    if (subject->is_project)
        return (setting->scope & SNUG_AT_PROJECT) != 0;
    /* Its name, and how folders become atlases, are its rule's to say. */
    if (subject->is_subfolder && (setting->scope == SNUG_AT_ATLAS || g_str_equal(setting->key, "join")))
        return FALSE;
    return !subject->inherits || (setting->scope & SNUG_AT_ATLAS);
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
    gboolean is_atlas = !subject->keys && !subject->is_project;
    for (guint i = 0; i < subject->samples->len; i++) {
        SnugWhere where = is_atlas ? snug_session_home_of(session, setting) : sample_at(subject, session, i);
        if (snug_project_get_own(snug_session_get_project(session), where, setting->key))
            return TRUE;
    }
    return FALSE;
}

/* The nearest level at or above `where` that gives the setting, by name; NULL if none does. */
static char *
find_giver(SnugSession *session, SnugWhere where, const char *setting)
{
    const SnugProject *project = snug_session_get_project(session);
    g_autofree char *key = g_strdup(where.key ? where.key : "");
    for (char *slash = NULL; (slash = strrchr(key, G_DIR_SEPARATOR)); *slash = '\0')
        if (snug_project_get_own(project, (SnugWhere){where.atlas, key}, setting))
            return g_utf8_make_valid(slash + 1, -1);
    if (!snug_project_get_own(project, (SnugWhere){where.atlas}, setting))
        return NULL;
    const char *name = snug_project_get_own(project, (SnugWhere){where.atlas}, "name");
    return g_strdup(name ? name : "atlas");
}

char *
snug_subject_explain_origin(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting)
{
    if (subject->is_project) {
        g_autofree char *giver = find_giver(session, snug_session_get_where(session), setting->key);
        return giver ? g_strdup_printf(_("“%s” has its own"), giver) : NULL;
    }
    if (!subject->inherits || snug_subject_overrides(subject, session, setting))
        return NULL;
    g_autofree char *giver = find_giver(session, sample_at(subject, session, 0), setting->key);
    if (giver)
        return g_strdup_printf(_("From “%s”"), giver);
    return snug_project_get_own(snug_session_get_project(session), SNUG_WHOLE_PROJECT, setting->key)
               ? g_strdup(_("From the project"))
               : NULL;
}

gboolean
snug_subject_set(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting,
                 const char *value, const char *gesture, GError **error)
{
    if (!subject->is_project)
        return snug_session_set(session, subject->keys, setting->key, value, gesture, error);
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    if (!snug_project_set(draft, SNUG_WHOLE_PROJECT, setting->key, value, error))
        return FALSE;
    snug_session_commit(session, draft, gesture);
    return TRUE;
}
