#include "cli/cli.h"

#include <stdio.h>

enum { HELP_COLUMN = 32 };

static void
print_entry(const char *term, const char *help)
{
    if (strlen(term) + 3 > HELP_COLUMN)
        printf("  %s\n%*s%s\n", term, HELP_COLUMN, "", help);
    else
        printf("  %-*s%s\n", HELP_COLUMN - 2, term, help);
}

static void
append_value_name(GString *term, const SnugSetting *setting)
{
    static const char *const names[] = {
        [SNUG_TYPE_NUMBER] = "N",          [SNUG_TYPE_TEXT] = "TEXT",       [SNUG_TYPE_FILE] = "FILE",
        [SNUG_TYPE_FOLDER] = "DIR",        [SNUG_TYPE_PERCENT] = "PERCENT", [SNUG_TYPE_SCALES] = "50,100,200",
        [SNUG_TYPE_TARGETS] = "A,B",       [SNUG_TYPE_TEXTURES] = "A,B",    [SNUG_TYPE_SIZE] = "N|WxH",
        [SNUG_TYPE_SIZE_LIMITS] = "N|WxH", [SNUG_TYPE_BYTES] = "SIZE",      [SNUG_TYPE_PIVOT] = "X,Y",
        [SNUG_TYPE_BORDERS] = "L,T,R,B",   [SNUG_TYPE_COLOUR] = "RRGGBB",
    };
    if (names[setting->type])
        g_string_append_printf(term, " %s", names[setting->type]);
    char separator = setting->type == SNUG_TYPE_FLAGS ? ',' : '|';
    for (const SnugChoice *choice = setting->choices; choice && choice->id; choice++)
        g_string_append_printf(term, "%c%s", choice == setting->choices ? ' ' : separator, choice->id);
}

static void
print_setting(const SnugSetting *setting)
{
    gboolean is_toggle = setting->type == SNUG_TYPE_TOGGLE;
    g_autoptr(GString) term = g_string_new(NULL);
    g_string_printf(term, "--%s%s", is_toggle ? "[no-]" : "", setting->key);
    append_value_name(term, setting);
    const char *state = g_str_equal(setting->fallback, "true") ? _("on") : _("off");
    g_autofree char *help =
        g_strdup_printf("%s [%s]", _(setting->help), is_toggle ? state : setting->fallback);
    print_entry(term->str, *setting->fallback ? help : _(setting->help));
}

static void
print_settings(void)
{
    const SnugSetting *previous = NULL;
    for (guint i = 0; i < snug_setting_count(); i++) {
        const SnugSetting *setting = snug_setting_at(i);
        if (!snug_setting_is_flag(setting))
            continue;
        if (!previous || previous->group != setting->group)
            printf("\n%s\n", snug_setting_group_label(setting->group));
        print_setting(setting);
        previous = setting;
    }
    printf("\n%s\n", _("Targets"));
    for (guint i = 0; i < snug_target_count(); i++)
        print_entry(snug_target_at(i)->id, _(snug_target_at(i)->help));
    printf("\n%s\n", _("Textures, each as FORMAT or FORMAT:CONTAINER, or auto"));
    for (guint i = 0; i < snug_texture_format_count(); i++)
        print_entry(snug_texture_format_at(i)->id, _(snug_texture_format_at(i)->runs_on));
}

void
snug_print_help(const SnugCommand *only)
{
    SnugTakes takes = SNUG_TAKES_COMMON;
    for (const SnugCommand *command = snug_commands; command->name; command++)
        if (!only || only == command) {
            printf("snugsheet-cli %s %s\n    %s\n", command->name, command->usage, _(command->help));
            takes |= command->takes;
        }
    printf("\n%s\n", _("Options"));
    for (const SnugOption *option = snug_options; option->name; option++) {
        if (!(option->taken_by & takes))
            continue;
        g_autoptr(GString) term = g_string_new(NULL);
        if (option->letter)
            g_string_printf(term, "-%c, ", option->letter);
        g_string_append_printf(term, "--%s %s", option->name, option->value_name ? option->value_name : "");
        print_entry(term->str, _(option->help));
    }
    if (takes & SNUG_TAKES_SETTINGS)
        print_settings();
    printf(
        "\n%s\n",
        _("The exit status is 0 for success, 1 for a fault in the input or output, and 2 for wrong usage."));
}
