/* The command line: its commands, and what they are given. */
#pragma once

#include "atlas/cache.h"
#include "project/project.h"

/* The options that only some commands take. */
typedef enum {
    SNUG_TAKES_SETTINGS = 1 << 0,
    SNUG_TAKES_OUTPUT = 1 << 1,
    SNUG_TAKES_SAVE = 1 << 2,
    SNUG_TAKES_ATLASES = 1 << 3,
    SNUG_TAKES_BUILD_OPTIONS = 1 << 4,
    SNUG_TAKES_WATCH = 1 << 5,
    SNUG_TAKES_MEASURE = 1 << 6,
    SNUG_TAKES_COMMON = 1 << 7,
} SnugTakes;

typedef struct SnugCommand SnugCommand;

typedef struct {
    const SnugCommand *command; /* NULL if none was named */
    GPtrArray *operands;        /* this and the next end with NULL */
    GPtrArray *atlases;
    GPtrArray *settings; /* key, value, key, value */
    const char *output, *save, *depfile, *jobs, *preset, *only;
    gboolean json, quiet, overwrite, check, dry_run, watch, measure, help, version;
    SnugCache *cache;
} SnugArguments;

struct SnugCommand {
    const char *name;
    const char *usage;
    const char *help; /* to be translated */
    SnugTakes takes;
    gboolean (*run)(const SnugArguments *arguments, GError **error);
};

typedef enum { SNUG_OPTION_SWITCH, SNUG_OPTION_VALUE, SNUG_OPTION_LIST } SnugOptionKind;

typedef struct {
    const char *name;
    char letter;
    SnugOptionKind kind;
    gsize offset; /* of its field in SnugArguments */
    SnugTakes taken_by;
    const char *value_name;
    const char *help; /* to be translated */
} SnugOption;

/* Both end with a NULL name. */
extern const SnugCommand snug_commands[];
extern const SnugOption snug_options[];

/* Borrows from `argv`. */
gboolean snug_arguments_parse(SnugArguments *arguments, char **argv, GError **error);
void snug_arguments_clear(SnugArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SnugArguments, snug_arguments_clear)

/* Fails with the command's usage. */
gboolean snug_arguments_misused(const SnugArguments *arguments, GError **error);

/* The saved project that the operand names, or else one made of the operands, with the settings applied. */
SnugProject *snug_arguments_project(const SnugArguments *arguments, gboolean is_saved, GError **error);

gboolean snug_setting_is_flag(const SnugSetting *setting);
gboolean snug_is_project_path(const char *path);

void snug_print_help(const SnugCommand *only);

gboolean snug_command_pack(const SnugArguments *arguments, GError **error);
gboolean snug_command_export(const SnugArguments *arguments, GError **error);
gboolean snug_command_cost(const SnugArguments *arguments, GError **error);
gboolean snug_command_unpack(const SnugArguments *arguments, GError **error);
gboolean snug_command_import(const SnugArguments *arguments, GError **error);
