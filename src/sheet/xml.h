/* XML in, through GMarkup: it starts at once and expands no entities of the file's own. */
#pragma once

#include "base/base.h"

/* The bytes after UTF-8's byte order mark, if there is one. */
const char *snug_skip_byte_order_mark(GBytes *file, gsize *size);

/* Runs `parser` over a whole document, within the nesting limit. Errors give the line but no file. */
gboolean snug_xml_parse(GBytes *file, const GMarkupParser *parser, gpointer data, GError **error);
