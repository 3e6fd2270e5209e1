#include "export/deliver.h"

#include "atlas/encode.h"
#include "base/parallel.h"
#include "export/describe.h"

typedef enum { ORDER_DATA, ORDER_PAGE, ORDER_LOOSE } OrderKind;

/* One file to make, or two if it has an alpha plane. Targets that want the same one share an order. */
typedef struct {
    OrderKind kind;
    char *name, *alpha_name;
    GString *owners;
    SnugHash recipe;
    const SnugVariant *variant;
    guint texture, index; /* of the page or the frame */
    GBytes *data;
    gboolean counts_as_download;
    guint64 download_bytes;
    GError *error;
} Order;

typedef struct {
    const SnugDelivery *delivery;
    GPtrArray *orders;
    GHashTable *orders_by_name;
    GCancellable *cancellable;
    int has_failed;
} Job;

static void
free_order(gpointer data)
{
    Order *order = data;
    g_free(order->name);
    g_free(order->alpha_name);
    g_string_free(order->owners, TRUE);
    g_bytes_unref(order->data);
    g_clear_error(&order->error);
    g_free(order);
}

/* If an earlier order makes the same file under `name`, that one gains the owner, and the name is freed. */
static void
share_or_claim(Job *job, Order *order, char **name)
{
    Order *twin = *name ? g_hash_table_lookup(job->orders_by_name, *name) : NULL;
    if (twin && snug_hash_equal(&twin->recipe, &order->recipe)) {
        const char *last_space = strrchr(twin->owners->str, ' ');
        if (!g_str_equal(last_space ? last_space + 1 : twin->owners->str, order->owners->str))
            g_string_append_printf(twin->owners, " %s", order->owners->str);
        g_clear_pointer(name, g_free);
    } else if (*name) {
        g_hash_table_replace(job->orders_by_name, *name, order);
    }
}

/* Takes what `wanted` points to. Engines that share a page may differ in what they call its alpha plane. */
static void
place_order(Job *job, Order wanted)
{
    g_autofree char *owner = snug_owner_name(wanted.variant->target, job->delivery->atlas->scale);
    Order *order = g_memdup2(&wanted, sizeof wanted);
    order->owners = g_string_new(owner);
    share_or_claim(job, order, &order->name);
    share_or_claim(job, order, &order->alpha_name);
    if (order->name || order->alpha_name)
        g_ptr_array_add(job->orders, order);
    else
        free_order(order);
}

static void
order_pages(Job *job, const SnugVariant *variant, gboolean is_first)
{
    const SnugAtlas *atlas = job->delivery->atlas;
    for (guint texture = 0; texture < variant->textures.count; texture++)
        for (guint page = 0; page < atlas->pages->len; page++)
            place_order(job, (Order){.kind = ORDER_PAGE,
                                     .name = snug_variant_texture_path(variant, texture, page),
                                     .alpha_name = snug_variant_alpha_path(variant, texture, page),
                                     .recipe = snug_atlas_encoding_key(
                                         atlas, page, variant->textures.items[texture], variant->target),
                                     .variant = variant,
                                     .texture = texture,
                                     .index = page,
                                     .counts_as_download = is_first && texture == 0});
    for (guint i = 0; i < atlas->frames->len; i++)
        if (snug_atlas_frame(atlas, i)->is_loose)
            place_order(job, (Order){.kind = ORDER_LOOSE,
                                     .name = snug_variant_loose_path(variant, snug_atlas_frame(atlas, i)),
                                     .recipe = {i},
                                     .variant = variant,
                                     .index = i,
                                     .counts_as_download = is_first});
}

static gboolean
order_data(Job *job, const SnugVariant *variant, GError **error)
{
    if (job->delivery->atlas->pages->len == 0)
        return TRUE;
    g_autoptr(GPtrArray) files = snug_variant_write_data(variant, job->delivery->atlas, error);
    if (!files)
        g_prefix_error(error, "%s: ", job->delivery->atlas->plan->name);
    for (guint i = 0; files && i < files->len; i++) {
        const SnugDataFile *file = files->pdata[i];
        place_order(job, (Order){.kind = ORDER_DATA,
                                 .name = g_strdup(file->name),
                                 .recipe = snug_hash(g_bytes_get_data(file->bytes, NULL),
                                                     g_bytes_get_size(file->bytes)),
                                 .variant = variant,
                                 .data = g_bytes_ref(file->bytes)});
    }
    return files != NULL;
}

static gboolean
is_art(const SnugDelivery *delivery, const char *name)
{
    g_autofree char *path = g_build_filename(delivery->folder, name, NULL);
    SnugHash identity = name ? snug_file_identity(path) : (SnugHash){};
    if (!name || !g_hash_table_contains(delivery->art, &identity))
        return FALSE;
    snug_problems_add(
        delivery->problems, SNUG_PROBLEM_CLASH, path,
        _("%s: this is a source, and export would write over it; choose another name or folder"), path);
    return TRUE;
}

static gboolean
put(const Job *job, Order *order, const char *name, const char *recipe, GBytes *content,
    const SnugTextureFormat *format)
{
    if (name && order->counts_as_download)
        order->download_bytes += snug_download_bytes(content, format);
    return !name || snug_file_set_put(job->delivery->files, &(SnugFileTag){name, order->owners->str, recipe},
                                      content, &order->error);
}

static GBytes *
reuse(const Job *job, const char *name, const char *recipe)
{
    return name ? snug_file_set_reuse(job->delivery->files, &(SnugFileTag){name, NULL, recipe}) : NULL;
}

static gboolean
make_page(const Job *job, Order *order)
{
    SnugTextureChoice texture = order->variant->textures.items[order->texture];
    g_autofree char *recipe = snug_hash_to_text(order->recipe);
    g_autoptr(GBytes) file = reuse(job, order->name, recipe);
    g_autoptr(GBytes) alpha_file = reuse(job, order->alpha_name, recipe);
    g_autoptr(SnugEncodedPage) encoded = NULL;
    if ((order->name && !file) || (order->alpha_name && !alpha_file)) {
        encoded = snug_atlas_encode(job->delivery->cache, job->delivery->atlas, order->index, texture,
                                    order->variant->target, job->cancellable, &order->error);
        if (!encoded)
            return FALSE;
    }
    return put(job, order, order->name, recipe, encoded ? encoded->file : file, texture.format) &&
           put(job, order, order->alpha_name, recipe, encoded ? encoded->alpha_file : alpha_file,
               texture.format);
}

static gboolean
make_loose(const Job *job, Order *order)
{
    g_autoptr(GBytes) file =
        snug_frame_encode_loose(snug_atlas_frame(job->delivery->atlas, order->index), job->cancellable);
    return file && put(job, order, order->name, NULL, file, snug_texture_format_find("png"));
}

static gboolean
make(const Job *job, Order *order)
{
    if (order->kind == ORDER_PAGE)
        return make_page(job, order);
    if (order->kind == ORDER_LOOSE)
        return make_loose(job, order);
    return put(job, order, order->name, NULL, order->data, NULL);
}

static void
fulfil(guint index, gpointer data)
{
    Job *job = data;
    Order *order = job->orders->pdata[index];
    if (g_atomic_int_get(&job->has_failed) || g_cancellable_is_cancelled(job->cancellable))
        return;
    if (!make(job, order))
        g_atomic_int_set(&job->has_failed, TRUE);
    job->delivery->progress(1.0 / job->orders->len, job->delivery->progress_data);
}

gboolean
snug_deliver(const SnugDelivery *delivery, guint64 *download_bytes, GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) variants =
        snug_variants_list(delivery->atlas->plan, delivery->atlas->scale, &delivery->atlas->textures);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(free_order);
    g_autoptr(GHashTable) orders_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Job job = {delivery, orders, orders_by_name, cancellable};
    for (guint i = 0; i < variants->len; i++) {
        order_pages(&job, &g_array_index(variants, SnugVariant, i), i == 0);
        if (!order_data(&job, &g_array_index(variants, SnugVariant, i), error))
            return FALSE;
    }
    for (guint i = 0; i < orders->len; i++) {
        const Order *order = orders->pdata[i];
        job.has_failed |= is_art(delivery, order->name) || is_art(delivery, order->alpha_name);
    }

    snug_parallel_for(orders->len, fulfil, &job);
    *download_bytes = 0;
    for (guint i = 0; i < orders->len; i++) {
        Order *order = orders->pdata[i];
        if (order->error) {
            g_propagate_error(error, g_steal_pointer(&order->error));
            return FALSE;
        }
        *download_bytes += order->download_bytes;
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
