#include "project/values.h"

static guint
count_of(const SnugValues *values)
{
    return values ? values->count : 0;
}

static void
clear_values(gpointer data)
{
    SnugValues *values = data;
    for (guint i = 0; i < values->count; i++)
        g_ref_string_release(values->items[i].text);
}

SnugValues *
snug_values_ref(SnugValues *values)
{
    return values ? g_atomic_rc_box_acquire(values) : NULL;
}

void
snug_values_unref(SnugValues *values)
{
    if (values)
        g_atomic_rc_box_release_full(values, clear_values);
}

const char *
snug_values_get(const SnugValues *values, const SnugSetting *setting)
{
    for (guint i = 0; i < count_of(values); i++)
        if (values->items[i].setting == setting)
            return values->items[i].text;
    return NULL;
}

static void
append_value(SnugValues *values, const SnugSetting *setting, char *text)
{
    values->items[values->count++] = (SnugValue){setting, text};
}

SnugValues *
snug_values_with(const SnugValues *values, const SnugSetting *setting, const char *text)
{
    guint count = count_of(values);
    SnugValues *result = g_atomic_rc_box_alloc0(sizeof(SnugValues) + (count + 1) * sizeof(SnugValue));
    guint i = 0;
    for (; i < count && values->items[i].setting < setting; i++)
        append_value(result, values->items[i].setting, g_ref_string_acquire(values->items[i].text));
    if (text)
        append_value(result, setting, g_ref_string_new(text));
    for (; i < count; i++)
        if (values->items[i].setting != setting)
            append_value(result, values->items[i].setting, g_ref_string_acquire(values->items[i].text));
    if (result->count == 0)
        g_clear_pointer(&result, snug_values_unref);
    return result;
}

void
snug_values_replace(SnugValues **values, const SnugSetting *setting, const char *text)
{
    SnugValues *old = *values;
    *values = snug_values_with(old, setting, text);
    snug_values_unref(old);
}

void
snug_values_apply(const SnugValues *values, SnugScope scope, SnugSettings *settings)
{
    for (guint i = 0; i < count_of(values); i++)
        if (values->items[i].setting->scope & scope)
            snug_settings_parse(settings, values->items[i].setting, values->items[i].text, NULL);
}

gboolean
snug_values_equal(const SnugValues *a, const SnugValues *b)
{
    if (count_of(a) != count_of(b))
        return FALSE;
    for (guint i = 0; a != b && i < count_of(a); i++)
        if (a->items[i].setting != b->items[i].setting || !g_str_equal(a->items[i].text, b->items[i].text))
            return FALSE;
    return TRUE;
}
