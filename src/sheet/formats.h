/* Each format's entry points, for the table of targets and the table of readers. */
#pragma once

#include "sheet/reading.h"
#include "sheet/write.h"

typedef gboolean SnugWriteFunc(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                               GError **error);

typedef struct {
    const char *target; /* whose spelling the names have */
    gboolean (*recognise)(const SnugDocument *document);
    /* Adds the document's pages and frames, if it has any. It may cut the document's text up. Errors name no
     * file. */
    gboolean (*read)(SnugReading *reading, SnugDocument *document, GError **error);
    /* Optional: adds what needs the frames of every page. */
    gboolean (*finish)(SnugReading *reading, GError **error);
    /* Optional: the files of further pages, where the format lists them; else NULL. */
    GStrv (*list_pages)(const SnugDocument *document);
} SnugSheetReader;

/* `list_pages` for a format whose one file covers every page. */
GStrv snug_no_further_pages(const SnugDocument *document);

SnugWriteFunc snug_blo_write, snug_ini_write;
SnugWriteFunc snug_bmfont_write;
SnugWriteFunc snug_c_header_write;
SnugWriteFunc snug_cocos_write_2, snug_cocos_write_3, snug_creator_write;
SnugWriteFunc snug_css_write;
SnugWriteFunc snug_egret_write, snug_egret_font_write;
SnugWriteFunc snug_godot_write;
SnugWriteFunc snug_libgdx_write, snug_spine_write;
SnugWriteFunc snug_movieclip_write;
SnugWriteFunc snug_pixi_write, snug_json_array_write, snug_phaser_write;
SnugWriteFunc snug_starling_write;
SnugWriteFunc snug_template_write;
SnugWriteFunc snug_unity_write;

extern const SnugSheetReader snug_animation_cache_reader, snug_blo_reader, snug_bmfont_reader,
    snug_cocos_reader, snug_css_reader, snug_egret_reader, snug_egret_font_reader, snug_godot_reader,
    snug_ini_reader, snug_json_reader, snug_libgdx_reader, snug_movieclip_reader, snug_starling_reader,
    snug_unity_reader;

/* The companions of a Cocos plist. Each writer adds nothing if the sheet has nothing for it. */
void snug_animation_cache_write(const SnugSheet *sheet, GPtrArray *files);
gboolean snug_animation_cache_read_beside(SnugReading *reading, GError **error);
void snug_emitters_write(const SnugSheet *sheet, GPtrArray *files);

/* Refuses a sheet that is not one page of different characters, none above `highest`. */
gboolean snug_font_check(const SnugSheet *sheet, gunichar highest, GError **error);

/* The file name for a character that was read from a font: "U+0041.png". */
char *snug_glyph_file_name(gunichar glyph);
