/* The projects that were opened or saved last. They are the preference `recent-projects`. */
#pragma once

#include "ui/widgets/widgets.h"

/* Paths, the newest first. */
GStrv snug_recent_list(void);
void snug_recent_add(const char *path);
void snug_recent_remove(const char *path);
void snug_recent_fill_menu(GMenu *menu);

/* "~/games/art", to show beside a file's name. */
char *snug_describe_folder_of(const char *path);
