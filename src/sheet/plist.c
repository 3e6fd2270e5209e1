#include "sheet/plist.h"

GString *
snug_plist_begin(void)
{
    return g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                        "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                        "<plist version=\"1.0\">\n<dict>\n");
}

GBytes *
snug_plist_finish(GString *text)
{
    return g_string_free_to_bytes(g_string_append(text, "</dict>\n</plist>\n"));
}

void
snug_plist_put_key(GString *text, int depth, const char *key)
{
    for (int i = 0; i < depth; i++)
        g_string_append_c(text, '\t');
    g_string_append(text, "<key>");
    snug_append_xml(text, key);
    g_string_append(text, "</key>");
}

void
snug_plist_put_string(GString *text, int depth, const char *key, const char *value)
{
    snug_plist_put_key(text, depth, key);
    g_string_append(text, "<string>");
    snug_append_xml(text, value);
    g_string_append(text, "</string>\n");
}
