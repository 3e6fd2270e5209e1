#include "sheet/spelling.h"

#include "base/names.h"

/* The length of the character at `c` if XML cannot hold it or it would end a line, else 0. */
static gsize
unfit_length(const char *c)
{
    if ((guchar)*c < ' ')
        return 1;
    return *c == '\xEF' && c[1] == '\xBF' && (c[2] == '\xBE' || c[2] == '\xBF') ? 3 : 0;
}

gboolean
snug_text_is_plain(const char *text)
{
    for (const char *c = text; *c; c++)
        if (unfit_length(c) > 0)
            return FALSE;
    return g_utf8_validate(text, -1, NULL);
}

char *
snug_spell_plain(const char *name)
{
    char *spelled = g_utf8_make_valid(name, -1);
    for (char *c = spelled; *c; c++)
        for (gsize i = unfit_length(c); i > 0; i--)
            c[i - 1] = '_';
    return spelled;
}

/* Commas separate the names in default.res.json. */
char *
snug_spell_egret(const char *name)
{
    return g_strdelimit(snug_spell_plain(name), ".,", '_');
}

char *
snug_fold_creator(const char *spelled)
{
    return g_strdelimit(snug_name_strip_extension(spelled), "/\\", '-');
}
