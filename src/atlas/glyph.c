#include "atlas/glyph.h"

#include "base/names.h"

/* Words for the characters that file names cannot hold, or that are easily missed in them. */
static const struct {
    const char *word;
    char character;
} words[] = {{"space", ' '},   {"dot", '.'},       {"period", '.'},      {"comma", ','},
             {"colon", ':'},   {"semicolon", ';'}, {"slash", '/'},       {"backslash", '\\'},
             {"plus", '+'},    {"minus", '-'},     {"star", '*'},        {"asterisk", '*'},
             {"percent", '%'}, {"question", '?'},  {"exclamation", '!'}, {"quote", '"'},
             {"less", '<'},    {"greater", '>'},   {"bar", '|'},         {"underscore", '_'}};

static gunichar
glyph_for_word(const char *word)
{
    guint64 code = 0;
    if (g_utf8_strlen(word, -1) == 1)
        return g_utf8_get_char(word);
    if (g_ascii_strncasecmp(word, "U+", 2) == 0 &&
        g_ascii_string_to_unsigned(word + 2, 16, 1, G_MAXINT, &code, NULL))
        return g_unichar_validate((gunichar)code) ? (gunichar)code : 0;
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(word, words[i].word) == 0)
            return (gunichar)words[i].character;
    return 0;
}

gunichar
snug_glyph_for_name(const char *name)
{
    const char *slash = strrchr(name, '/');
    g_autofree char *stem = snug_name_strip_extension(slash ? slash + 1 : name);
    const char *underscore = strrchr(stem, '_');
    gunichar glyph = glyph_for_word(stem);
    return glyph || !underscore ? glyph : glyph_for_word(underscore + 1);
}
