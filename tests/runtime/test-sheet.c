/* Writing, reading and refusing .snb files. */
#include "sample.h"
#include "visit.h"

#include "runtime/snugrt-private.h"

#include <xxhash.h>

static GBytes *
fixture(void)
{
    GBytes *file = snug_read_document(
        g_test_get_filename(G_TEST_DIST, "runtime", "fixtures", "version-1.snb", NULL), NULL);
    g_assert_nonnull(file);
    return file;
}

static SnugrtStatus
status_of(const void *bytes, gsize size)
{
    SnugrtSheet sheet;
    return snugrt_sheet_open(&sheet, bytes, size);
}

static void
test_hash_is_xxh32(void)
{
    guint8 bytes[200];
    for (gsize size = 0; size < sizeof bytes; size++) {
        bytes[size] = (guint8)(size * 151 + 7);
        g_assert_cmphex(snugrt_hash(bytes, size), ==, XXH32(bytes, size, 0));
    }
}

/* test-snb-spec.py checks the fixture's every value, so this proves both the writer and the reader. */
static void
test_version_1(void)
{
    g_autoptr(GBytes) old = fixture();
    g_autoptr(SnugSheet) read = snug_snb_read(old, NULL);
    g_autoptr(SnugSheet) sample = sample_sheet();
    g_autoptr(GBytes) from_read = sample_write(read);
    g_autoptr(GBytes) from_sample = sample_write(sample);
    g_assert_true(g_bytes_equal(from_read, from_sample));
    g_assert_true(g_bytes_equal(from_sample, old));
}

static void
test_any_alignment(void)
{
    g_autoptr(GBytes) file = fixture();
    gsize size = g_bytes_get_size(file);
    for (gsize shift = 0; shift < 8; shift++) {
        g_autofree char *moved = g_malloc(size + shift);
        SnugrtSheet sheet;
        g_assert_cmpint(
            snugrt_sheet_open(&sheet, memcpy(moved + shift, g_bytes_get_data(file, NULL), size), size), ==,
            SNUGRT_OK);
        SnugrtFrame frame = snugrt_sheet_frame(&sheet, snugrt_sheet_find_frame(&sheet, "hero/walk_2.png"));
        g_assert_cmpfloat(frame.pivot_x, ==, 0.3);
        g_assert_true(frame.name > moved && frame.name < moved + shift + size);
    }
}

static void
test_finds_every_frame(void)
{
    /* Enough names, in the last round, for some to share a hash. */
    static const guint counts[] = {0, 1, 2, 3, 8, 101, SNUG_MAX_SPRITES};
    for (gsize round = 0; round < G_N_ELEMENTS(counts); round++) {
        g_autoptr(SnugSheet) source = snug_sheet_new("many");
        sample_add_page(source, (const char *[]){"png", NULL});
        char name[40];
        for (guint i = 0; i < counts[round]; i++) {
            g_snprintf(name, sizeof name, "folder %u/sprite_%u.png", i % 97, i);
            sample_add_frame(source, name, 0, (SnugRect){0, 0, 1, 1});
        }
        g_autoptr(GBytes) file = sample_write(source);
        SnugrtSheet sheet = sample_open(file);
        guint shared = 0;
        for (guint i = 0; i < counts[round]; i++) {
            g_assert_cmpuint(
                snugrt_sheet_find_frame(&sheet, g_array_index(source->frames, SnugSheetFrame, i).name), ==,
                i);
            const guint8 *entry = snugrt_record(&sheet, SNUGRT_SECTION_INDEX, i);
            shared += i > 0 && snugrt_u32(entry) == snugrt_u32(entry - SNUGRT_INDEX_RECORD_SIZE);
        }
        g_assert_true(shared > 0 || counts[round] < SNUG_MAX_SPRITES);
        g_assert_cmpuint(snugrt_sheet_find_frame(&sheet, "folder 0/sprite_0"), ==, SNUGRT_NONE);
    }
}

static void
test_emitters(void)
{
    g_autoptr(GBytes) file = fixture();
    SnugrtSheet sheet = sample_open(file);
    guint sparks = snugrt_sheet_find_emitter(&sheet, "sparks");
    g_assert_cmpfloat(snugrt_sheet_emitter_number(&sheet, sparks, "maxParticles", 0), ==, 250);
    g_assert_cmpfloat(snugrt_sheet_emitter_number(&sheet, sparks, "duration", 0), ==, -1);
    g_assert_cmpfloat(snugrt_sheet_emitter_number(&sheet, sparks, "speed", 0), ==, 0.1);
    g_assert_cmpfloat(snugrt_sheet_emitter_number(&sheet, sparks, "configName", 7), ==, 7);
    g_assert_cmpfloat(snugrt_sheet_emitter_number(&sheet, 0, "speed", 7), ==, 7);
    g_assert_cmpstr(
        snugrt_sheet_property(&sheet, snugrt_sheet_find_property(&sheet, sparks, "configName")).text, ==,
        "é");
    g_assert_cmpuint(snugrt_sheet_find_emitter(&sheet, "fire"), ==, SNUGRT_NONE);
}

static void
test_any_damage_is_refused(void)
{
    gsize size = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(fixture(), &size);
    for (gsize i = 0; i < 8 * size; i++) {
        bytes[i / 8] ^= 1 << i % 8;
        g_assert_cmpint(status_of(bytes, size), !=, SNUGRT_OK);
        bytes[i / 8] ^= 1 << i % 8;
    }
    for (gsize length = 0; length < size; length++) {
        g_autofree guint8 *cut = g_memdup2(bytes, length);
        g_assert_cmpint(status_of(cut, length), !=, SNUGRT_OK);
        visit_seal(cut, length);
        g_assert_cmpint(status_of(cut, length), !=, SNUGRT_OK);
    }
}

static void
test_damage_behind_a_right_checksum(void)
{
    gsize size = 0;
    g_autofree guint8 *bytes = g_bytes_unref_to_data(fixture(), &size);
    for (gsize i = 0; i < size; i++) {
        guint8 kept = bytes[i], values[] = {0, 0x7F, 0xFF, kept + 1, kept - 1};
        for (gsize k = 0; k < sizeof values; k++) {
            bytes[i] = values[k];
            LLVMFuzzerTestOneInput(bytes, size);
            g_autofree guint8 *sealed = g_memdup2(bytes, size);
            visit_seal(sealed, size);
            g_autoptr(GBytes) file = g_bytes_new_static(sealed, size);
            g_autoptr(GError) error = NULL;
            g_autoptr(SnugSheet) sheet = snug_snb_read(file, &error);
            g_assert_true(!sheet != !error);
        }
        bytes[i] = kept;
    }
}

static void
test_newer_version_is_named(void)
{
    gsize size = 0;
    guint8 *bytes = g_bytes_unref_to_data(fixture(), &size);
    bytes[SNUGRT_VERSION_AT]++;
    g_autoptr(GBytes) file = g_bytes_new_take(bytes, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_snb_read(file, &error));
    g_assert_nonnull(strstr(error->message, "newer version"));
}

static void
append_u32(GByteArray *out, gsize value)
{
    guint32 little = GUINT32_TO_LE(value);
    g_byte_array_append(out, (const guint8 *)&little, 4);
}

/* The fixture as a later writer might make it: with an unknown section, and five more bytes in each record.
 */
static GBytes *
grown(GBytes *file)
{
    SnugrtSheet sheet = sample_open(file);
    GByteArray *out =
        g_byte_array_append(g_byte_array_new(), g_bytes_get_data(file, NULL), SNUGRT_SECTION_COUNT_AT);
    g_autoptr(GByteArray) body = g_byte_array_new();
    append_u32(out, SNUGRT_SECTION_COUNT + 1);
    for (int i = 0; i <= SNUGRT_SECTION_COUNT; i++) {
        SnugrtSection kind = i % SNUGRT_SECTION_COUNT;
        guint extra = kind == SNUGRT_SECTION_TEXT ? 0 : 5;
        g_byte_array_append(out, (const guint8 *)(i == (int)kind ? snugrt_section_kinds[kind].tag : "MESH"),
                            4);
        append_u32(out,
                   SNUGRT_HEADER_SIZE + (SNUGRT_SECTION_COUNT + 1) * SNUGRT_DIRECTORY_ENTRY_SIZE + body->len);
        append_u32(out, sheet.sections[kind].count);
        append_u32(out, sheet.sections[kind].record_size + extra);
        for (guint k = 0; k < sheet.sections[kind].count; k++) {
            g_byte_array_append(body, snugrt_record(&sheet, kind, k), sheet.sections[kind].record_size);
            g_byte_array_append(body, (const guint8 *)"later", extra);
        }
    }
    g_byte_array_append(out, body->data, body->len);
    visit_seal(out->data, out->len);
    return g_byte_array_free_to_bytes(out);
}

static void
test_format_can_grow(void)
{
    g_autoptr(GBytes) file = fixture();
    g_autoptr(GBytes) later = grown(file);
    g_autoptr(SnugSheet) sheet = snug_snb_read(later, NULL);
    g_autoptr(GBytes) again = sample_write(sheet);
    g_assert_true(g_bytes_equal(again, file));
}

static void
test_unsound_sheet_is_not_written(void)
{
    static const SnugRect rects[] = {{60, 0, 5, 1}, {65536, 0, 1, 1}, {-1, 0, 1, 1}};
    for (gsize i = 0; i < G_N_ELEMENTS(rects); i++) {
        g_autoptr(SnugSheet) sheet = sample_sheet();
        sample_add_frame(sheet, "stray", 0, rects[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(snug_target_write(snug_target_find("binary"), sheet, &(SnugWriteOptions){}, &error));
        g_assert_error(error, SNUG_ERROR, SNUG_ERROR_REFUSED);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/snb/hash-is-xxh32", test_hash_is_xxh32);
    g_test_add_func("/snb/version-1", test_version_1);
    g_test_add_func("/snb/any-alignment", test_any_alignment);
    g_test_add_func("/snb/finds-every-frame", test_finds_every_frame);
    g_test_add_func("/snb/emitters", test_emitters);
    g_test_add_func("/snb/any-damage-is-refused", test_any_damage_is_refused);
    g_test_add_func("/snb/damage-behind-a-right-checksum", test_damage_behind_a_right_checksum);
    g_test_add_func("/snb/newer-version-is-named", test_newer_version_is_named);
    g_test_add_func("/snb/format-can-grow", test_format_can_grow);
    g_test_add_func("/snb/unsound-sheet-is-not-written", test_unsound_sheet_is_not_written);
    return g_test_run();
}
