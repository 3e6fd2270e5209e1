#include "import/art-writer.h"

#include "atlas/scan.h"
#include "base/names.h"
#include "base/parallel.h"
#include "files/staging.h"
#include "import/page.h"

typedef struct {
    char *path;
    GBytes *content;
    gboolean is_project, is_unchanged, is_in_the_way;
    const char *draft;
    GError *error;
} Parcel;

struct SnugArtWriter {
    char *folder, *real_folder;
    gboolean overwrite;
    GHashTable *protected; /* of file identities */
    GArray *parcels;
    SnugStaging *staging;
    GCancellable *cancellable;
};

static void
clear_parcel(gpointer data)
{
    Parcel *parcel = data;
    g_free(parcel->path);
    g_bytes_unref(parcel->content);
    g_clear_error(&parcel->error);
}

SnugArtWriter *
snug_art_writer_new(const char *folder, gboolean overwrite)
{
    SnugArtWriter *writer = g_new(SnugArtWriter, 1);
    *writer = (SnugArtWriter){g_strdup(folder), snug_real_path(folder), overwrite,
                              g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL),
                              g_array_new(FALSE, FALSE, sizeof(Parcel))};
    g_array_set_clear_func(writer->parcels, clear_parcel);
    return writer;
}

void
snug_art_writer_free(SnugArtWriter *writer)
{
    g_clear_pointer(&writer->staging, snug_staging_free);
    g_array_unref(writer->parcels);
    g_hash_table_unref(writer->protected);
    g_free(writer->real_folder);
    g_free(writer->folder);
    g_free(writer);
}

void
snug_art_writer_protect(SnugArtWriter *writer, const char *path)
{
    if (!path)
        return;
    SnugHash identity = snug_file_identity(path);
    g_hash_table_add(writer->protected, g_memdup2(&identity, sizeof identity));
}

void
snug_art_writer_add_sprite(SnugArtWriter *writer, const char *name, GBytes *content)
{
    Parcel parcel = {g_build_filename(writer->folder, name, NULL), g_bytes_ref(content)};
    g_array_append_val(writer->parcels, parcel);
}

void
snug_art_writer_add_project(SnugArtWriter *writer, const char *path, GBytes *content)
{
    Parcel parcel = {snug_real_path(path), g_bytes_ref(content), .is_project = TRUE};
    g_array_append_val(writer->parcels, parcel);
}

/* A link among the sprites' folders could lead anywhere. Each folder is followed once. */
static gboolean
check_all_inside(const SnugArtWriter *writer, GError **error)
{
    g_autoptr(GHashTable) followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < writer->parcels->len; i++) {
        const Parcel *parcel = &g_array_index(writer->parcels, Parcel, i);
        g_autofree char *parent = g_path_get_dirname(parcel->path);
        if (parcel->is_project || !g_hash_table_add(followed, g_strdup(parent)))
            continue;
        g_autofree char *real_parent = snug_real_path(parent);
        if (!snug_path_below(real_parent, writer->real_folder))
            return snug_fail(error, SNUG_ERROR_REFUSED, _("%s: this would lie outside the output folder"),
                             parcel->path);
    }
    return TRUE;
}

static void
inspect(guint index, gpointer data)
{
    const SnugArtWriter *writer = data;
    Parcel *parcel = &g_array_index(writer->parcels, Parcel, index);
    if (!g_file_test(parcel->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GBytes) found = snug_map_file(parcel->path, NULL);
    SnugHash identity = snug_file_identity(parcel->path);
    if (found && g_bytes_equal(found, parcel->content))
        parcel->is_unchanged = TRUE;
    else if (g_hash_table_contains(writer->protected, &identity))
        snug_fail(&parcel->error, SNUG_ERROR_REFUSED,
                  _("%s is part of what is being imported, so choose another folder"), parcel->path);
    else if (!writer->overwrite)
        snug_fail(&parcel->error, SNUG_ERROR_OVERWRITE, _("%s is in the way"), parcel->path);
    parcel->is_in_the_way = g_error_matches(parcel->error, SNUG_ERROR, SNUG_ERROR_OVERWRITE);
}

static void
stage(guint index, gpointer data)
{
    const SnugArtWriter *writer = data;
    Parcel *parcel = &g_array_index(writer->parcels, Parcel, index);
    if (!parcel->is_unchanged && !g_cancellable_set_error_if_cancelled(writer->cancellable, &parcel->error))
        parcel->draft = snug_staging_write(writer->staging, parcel->path, parcel->content, parcel->is_project,
                                           &parcel->error);
}

/* Gives the first fault. Files in the way count last and together, since the user may agree to lose them. */
static gboolean
run_on_all(SnugArtWriter *writer, SnugParallelFunc step, GError **error)
{
    snug_parallel_for(writer->parcels->len, step, writer);
    const Parcel *in_the_way = NULL;
    guint others = 0;
    for (guint i = 0; i < writer->parcels->len; i++) {
        const Parcel *parcel = &g_array_index(writer->parcels, Parcel, i);
        if (!parcel->error)
            continue;
        if (!g_error_matches(parcel->error, SNUG_ERROR, SNUG_ERROR_OVERWRITE)) {
            g_propagate_error(error, g_error_copy(parcel->error));
            return FALSE;
        }
        others += in_the_way != NULL;
        in_the_way = in_the_way ? in_the_way : parcel;
    }
    if (others > 0)
        return snug_fail(
            error, SNUG_ERROR_OVERWRITE,
            ngettext("%s and %u other file are in the way", "%s and %u other files are in the way", others),
            in_the_way->path, others);
    if (in_the_way)
        g_propagate_error(error, g_error_copy(in_the_way->error));
    return !in_the_way;
}

gboolean
snug_art_writer_commit(SnugArtWriter *writer, GCancellable *cancellable, GError **error)
{
    writer->cancellable = cancellable;
    writer->staging = snug_staging_new(writer->folder, cancellable, error);
    if (!writer->staging || !check_all_inside(writer, error) || !run_on_all(writer, inspect, error) ||
        !run_on_all(writer, stage, error))
        return FALSE;
    for (guint i = 0; i < writer->parcels->len; i++) {
        const Parcel *parcel = &g_array_index(writer->parcels, Parcel, i);
        if (parcel->draft && !snug_draft_publish(parcel->draft, parcel->path, error))
            return FALSE;
    }
    snug_staging_forget_drafts(writer->staging);
    return TRUE;
}

guint
snug_art_writer_count_in_the_way(const SnugArtWriter *writer)
{
    guint count = 0;
    for (guint i = 0; i < writer->parcels->len; i++)
        count += g_array_index(writer->parcels, Parcel, i).is_in_the_way;
    return count;
}
