/* A font is an atlas of its own, with a font target. These edits make one, and show it. */
#pragma once

#include "ui/session/session.h"

gboolean snug_session_shows_font(SnugSession *session);

/* For a folder of glyph images. If it is an atlas's source already, that atlas is shown and read again. */
void snug_font_add_folder(SnugSession *session, const char *folder);

/* Moves the selected sprites and folders out of the current atlas. */
void snug_font_add_selection(SnugSession *session);
