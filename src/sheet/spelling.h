/* How engines spell a sprite's name. Each turns what its formats cannot hold into an underscore. */
#pragma once

#include "base/base.h"

/* Whether every format can hold `text`: it is UTF-8, without control characters. */
gboolean snug_text_is_plain(const char *text);

char *snug_spell_plain(const char *name); /* icons/gem.png */
char *snug_spell_egret(const char *name); /* icons/gem_png */

char *snug_fold_creator(const char *spelled); /* icons-gem */
