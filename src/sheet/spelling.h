/* How engines spell a sprite's name. Each turns what its format cannot hold into an underscore or a dash. */
#pragma once

#include "base/base.h"

/* Whether every format can hold `text`: it is UTF-8, without control characters. */
gboolean snug_text_is_plain(const char *text);

char *snug_spell_plain(const char *name); /* icons/gem.png */
char *snug_spell_egret(const char *name); /* icons/gem_png */
char *snug_spell_bare(const char *name);  /* icons/gem */
char *snug_spell_atlas(const char *name); /* the same, for a line of an .atlas file */
char *snug_spell_file(const char *name);  /* the same, for a file's name on any system */
char *snug_spell_flat(const char *name);  /* icons-gem */
char *snug_spell_class(const char *name); /* the same, for a class in HTML */

char *snug_unspell_egret(const char *spelled);

char *snug_fold_libgdx(const char *spelled);   /* run_01 is run_1 */
char *snug_fold_case(const char *spelled);     /* as the file systems of Windows and macOS do */
char *snug_fold_c_header(const char *spelled); /* ICONS_GEM */

/* The digits after the last underscore that libGDX takes for an index, or NULL. */
const char *snug_libgdx_index(const char *spelled);

/* Capitals, digits and underscores. */
char *snug_c_identifier(const char *name);

/* A name as a .tpsheet line holds it. */
char *snug_escape_unity(const char *name);
