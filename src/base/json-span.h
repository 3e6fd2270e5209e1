/* Where values lie in a JSON text, for changing some of them and no other byte. The text must have been
 * parsed. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *start, *end;
} SnugSpan;

/* The members of an object, each from its key to the end of its value, or the elements of an array: SnugSpan.
 */
GArray *snug_json_span_children(SnugSpan container);

SnugSpan snug_json_span_root(GBytes *text);

/* The value of the member whose key is spelled so, with no escapes; its start is NULL if there is none. */
SnugSpan snug_json_span_member(SnugSpan object, const char *key);
