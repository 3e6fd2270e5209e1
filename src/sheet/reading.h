/* What the readers of all formats share. They copy what a file says; snug_sheet_load() then checks it. */
#pragma once

#include "base/json.h"
#include "base/names.h"
#include "sheet/sheet.h"

/* For a clip whose format stores no rate. */
enum { SNUG_UNKNOWN_RATE = 12 };

/* One data file. */
typedef struct {
    char *path;
    char *stem;       /* its name without folder or extension */
    GBytes *bytes;    /* all of it */
    char *text;       /* the same up to the first NUL, without a byte order mark */
    JsonObject *root; /* if it is JSON or a property list */
} SnugDocument;

typedef struct {
    SnugSheet *sheet;
    GHashTable *frame_numbers; /* from a name to its index plus one, for the documents read so far */
    GPtrArray *documents;      /* SnugDocument, the one that the user named first */
} SnugReading;

/* Reads a file and parses it if it is JSON or a property list. Errors name it. */
SnugDocument *snug_document_load(const char *path, GError **error);
void snug_document_free(SnugDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugDocument, snug_document_free)

/* A file's text as a document holds it. */
char *snug_text_from_bytes(GBytes *file);

/* Whether a regular expression, in which ^ starts any line, matches near the start of the document's text. */
gboolean snug_document_matches(const SnugDocument *document, const char *pattern);

/* The path of a file that a document names. */
char *snug_document_neighbour(const SnugDocument *document, const char *name);

/* Adds a page named after the document. Without `image`, that is a PNG of the same name. */
void snug_reading_add_page(SnugReading *reading, const SnugDocument *document, const char *image,
                           SnugSize size);

/* Sets the sheet's scale from a factor, unless that is missing or absurd. */
void snug_reading_set_scale(SnugReading *reading, double factor);

/* Adds an untrimmed frame to the latest page. */
SnugSheetFrame *snug_reading_add_frame(SnugReading *reading, const char *name, SnugRect rect);

/* Adds a step for the frame of that name. Engines skip a frame that they do not know, and so does this. */
SnugSheetStep *snug_reading_add_step(SnugReading *reading, SnugSheetClip *clip, const char *frame, int hold);

/* Sets the playback from its name, and drops the way back of a ping-pong that was written out. */
void snug_clip_restore_playback(SnugSheetClip *clip, const char *name);

/* A number, which some tools write as a string. `fallback` if absent, and NaN if anything else. */
double snug_number_member(JsonObject *object, const char *key, double fallback);

/* The nearest whole number. NaN, which stands for a missing number, and absurd ones give a value that no
 * frame can have, and that is small enough to add up. */
int snug_whole(double value);
int snug_whole_member(JsonObject *object, const char *key, double fallback);

/* The strings in a list, or NULL if there is no such list. */
GStrv snug_string_list_member(JsonObject *object, const char *key);

/* A rectangle from the members x, y, w and h. */
SnugRect snug_rect_members(JsonObject *object);

/* Fills `values` with the first numbers in `text`, which may be NULL, then with NaN. Returns how many it
 * found. */
guint snug_scan_numbers(const char *text, double *values, guint count);

/* The first number alone, or NaN. */
double snug_scan_number(const char *text);

/* Every number in `text`, as doubles. */
GArray *snug_scan_all_numbers(const char *text);

/* The first numbers, as x, y, width and height, or as width and height. */
SnugRect snug_scan_rect(const char *text);
SnugSize snug_scan_size(const char *text);

/* Cuts the next line off `*text`, in place, without its line ending. NULL after the last. */
char *snug_next_line(char **text);

void snug_frame_set_nine_slice_centre(SnugSheetFrame *frame, SnugRect centre);

/* Sets a polygon from x y pairs and indices into them. */
gboolean snug_frame_set_polygon(SnugSheetFrame *frame, const double *vertices, guint vertex_count,
                                const double *indices, guint index_count, GError **error);

/* The error for a line that cannot be understood. */
gboolean snug_fail_line(GError **error, guint number);
