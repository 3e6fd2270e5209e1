#include "sheet/spelling.h"

#include "base/names.h"
#include "image/decode.h"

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
snug_spell_bare(const char *name)
{
    char *spelled = snug_spell_plain(name);
    spelled[snug_name_extension(spelled) - spelled] = '\0';
    return spelled;
}

/* A colon would make the line a field, and spaces at its ends are dropped. */
char *
snug_spell_atlas(const char *name)
{
    char *spelled = g_strdelimit(snug_spell_bare(name), ":", '_');
    gsize length = strlen(spelled);
    if (length > 0 && spelled[length - 1] == ' ')
        spelled[length - 1] = '_';
    if (spelled[0] == ' ')
        spelled[0] = '_';
    return spelled;
}

char *
snug_spell_file(const char *name)
{
    return g_strdelimit(snug_spell_bare(name), "\\:*?\"<>|", '_');
}

char *
snug_spell_flat(const char *name)
{
    return g_strdelimit(snug_spell_bare(name), "/\\", '-');
}

char *
snug_spell_class(const char *name)
{
    return g_strdelimit(snug_spell_flat(name), " .", '-');
}

char *
snug_unspell_egret(const char *spelled)
{
    char *name = g_strdup(spelled), *underscore = strrchr(name, '_');
    if (underscore && !snug_image_has_known_extension(name)) {
        *underscore = '.';
        if (!snug_image_has_known_extension(name))
            *underscore = '_';
    }
    return name;
}

const char *
snug_libgdx_index(const char *spelled)
{
    enum { MOST_DIGITS = 9 };
    const char *underscore = strrchr(spelled, '_');
    if (!underscore || underscore == spelled || underscore[-1] == ' ')
        return NULL;
    gsize length = strspn(underscore + 1, "0123456789");
    return length > 0 && length <= MOST_DIGITS && !underscore[1 + length] ? underscore + 1 : NULL;
}

char *
snug_fold_libgdx(const char *spelled)
{
    const char *digits = snug_libgdx_index(spelled);
    if (!digits)
        return g_strdup(spelled);
    return g_strdup_printf("%.*s%d", (int)(digits - spelled), spelled,
                           (int)g_ascii_strtoll(digits, NULL, 10));
}

char *
snug_fold_case(const char *spelled)
{
    return g_utf8_casefold(spelled, -1);
}

char *
snug_c_identifier(const char *name)
{
    GString *identifier = g_string_new(NULL);
    for (const char *c = name; *c; c = g_utf8_next_char(c)) {
        if ((guchar)*c >= 0x80)
            g_string_append_printf(identifier, "U%04X", g_utf8_get_char(c));
        else
            g_string_append_c(identifier, g_ascii_isalnum(*c) ? g_ascii_toupper(*c) : '_');
    }
    return g_string_free(identifier, FALSE);
}

char *
snug_fold_c_header(const char *spelled)
{
    g_autofree char *bare = snug_spell_bare(spelled);
    return snug_c_identifier(bare);
}

char *
snug_escape_unity(const char *name)
{
    GString *escaped = g_string_new(NULL);
    for (const char *c = name; *c; c++) {
        if (strchr("%#:;", *c))
            g_string_append_printf(escaped, "%%%02X", (guint)*c);
        else
            g_string_append_c(escaped, *c == '/' || *c == '\\' ? '-' : *c);
    }
    return g_string_free(escaped, FALSE);
}
