/* File choosers, questions and the file manager. GTK renews these often, so only this file names its types.
 */
#pragma once

#include "ui/widgets/widgets.h"

typedef struct {
    const char *title;
    const char *accept; /* the button's label, or NULL for the usual one */
    GtkFileChooserAction action;
    gboolean multiple;
    const char *folder; /* these may be NULL */
    const char *name;
    GtkFileFilter *filter;
} SnugChooser;

/* `paths` ends with NULL, and is never empty. */
typedef void (*SnugChosenFunc)(gpointer owner, const char *const *paths);

/* `chosen` is called unless the user cancels, or the widget `owner` has left its window. */
void snug_choose_files(gpointer owner, const SnugChooser *chooser, SnugChosenFunc chosen);

typedef struct {
    const char *id;
    const char *label;
    AdwResponseAppearance appearance;
} SnugAnswer;

typedef void (*SnugAnsweredFunc)(gpointer owner, const char *answer);

/* `answers` end with a NULL id. Escape gives the first, and Enter the suggested one or else the first. */
void snug_ask(gpointer owner, const char *heading, const char *body, const SnugAnswer *answers,
              SnugAnsweredFunc answered);

typedef struct {
    const char *heading, *body, *accept;
    const char *text; /* what the entry holds at first */
    int selected;     /* how many of its characters are selected; -1 for all */
    gboolean (*check)(gpointer owner, const char *text, GError **error); /* may be NULL */
} SnugPrompt;

typedef void (*SnugEnteredFunc)(gpointer owner, const char *text);

/* `entered` is called unless the user cancels, and never with empty text. */
void snug_ask_for_name(gpointer owner, const SnugPrompt *prompt, SnugEnteredFunc entered);
void snug_ask_to_pick(gpointer owner, const SnugPrompt *prompt, const char *const *options,
                      SnugEnteredFunc entered);

void snug_show_error(gpointer owner, const char *heading, const GError *error);

void snug_open_folder(gpointer owner, const char *path);

/* Opens the folder round `path`, with it selected where the file manager can do that. */
void snug_show_in_file_manager(gpointer owner, const char *path);

void snug_show_about(gpointer owner);
