/* Tells ThreadSanitizer how GLib orders our threads, which it cannot see in a library that was built without
 * it. The linker sends our own calls here (--wrap); those within GLib and GTK stay as they are. */
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

/* Declares real_NAME, and begins the function that stands in for NAME. meson.build reads the names from here.
 */
#define WRAP(type, name, ...)                                                                                \
    type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                                  \
    type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                                  \
    type wrap_##name(__VA_ARGS__)

const char *ignore_toolkit(void) __asm__("__tsan_default_suppressions");

/* What these ask of libc, such as malloc() and memcpy(), is ordered by locks that nobody reports. So is
 * the reuse of a finished thread's storage. */
const char *
ignore_toolkit(void)
{
    return "race:_dl_deallocate_tls\n"
           "called_from_lib:libglib-2.0.so\n"
           "called_from_lib:libgobject-2.0.so\n"
           "called_from_lib:libgio-2.0.so\n"
           "called_from_lib:libgtk-4.so\n"
           "called_from_lib:libgdk_pixbuf-2.0.so\n"
           "called_from_lib:libcairo.so\n"
           "called_from_lib:libpango-1.0.so\n"
           "called_from_lib:libpangoft2-1.0.so\n"
           "called_from_lib:libpangocairo-1.0.so\n"
           "called_from_lib:libharfbuzz.so\n"
           "called_from_lib:libfontconfig.so\n"
           "called_from_lib:libfreetype.so\n"
           "called_from_lib:libpixman-1.so\n"
           "called_from_lib:librsvg-2.so\n";
}

const char *tsan_options(void) __asm__("__tsan_default_options");

/* We have no pthread mutexes, and TSan sees only half of what GLib does with its own. */
const char *
tsan_options(void)
{
    return "report_mutex_bugs=0";
}

/* So that freeing still counts as our write. */
WRAP(void, g_free, gpointer memory)
{
    free(memory);
}

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, gpointer item)
{
    __tsan_release(item);
    real_g_async_queue_push(queue, item);
}

WRAP(gpointer, g_async_queue_try_pop, GAsyncQueue *queue)
{
    gpointer item = real_g_async_queue_try_pop(queue);
    if (item)
        __tsan_acquire(item);
    return item;
}

/* ---- Once: the quick paths are inline, and seen ---- */

WRAP(gboolean, g_once_init_enter, volatile void *place)
{
    gboolean is_first = real_g_once_init_enter(place);
    __tsan_acquire((void *)place);
    return is_first;
}

WRAP(void, g_once_init_leave, volatile void *place, gsize result)
{
    __tsan_release((void *)place);
    real_g_once_init_leave(place, result);
}

typedef struct {
    GCallback func;
    gpointer data;
    GDestroyNotify free;
} Call;

static thread_local GOnce *current_once;

static gpointer
run_once(gpointer data)
{
    const Call *call = data;
    GOnce *once = current_once;
    gpointer result = ((GThreadFunc)call->func)(call->data);
    __tsan_release((void *)&once->status);
    return result;
}

WRAP(gpointer, g_once_impl, GOnce *once, GThreadFunc func, gpointer data)
{
    current_once = once;
    gpointer result = real_g_once_impl(once, run_once, &(Call){G_CALLBACK(func), data});
    __tsan_acquire((void *)&once->status);
    return result;
}

/* ---- Work that is handed to another thread ---- */

static Call *
hand_over(GCallback func, gpointer data, GDestroyNotify free_data)
{
    Call *call = g_memdup2(&(Call){func, data, free_data}, sizeof(Call));
    __tsan_release(call);
    return call;
}

static Call
take_over(Call *call)
{
    __tsan_acquire(call);
    Call copy = *call;
    g_free(call);
    return copy;
}

static gpointer
run_thread(gpointer data)
{
    Call call = take_over(data);
    gpointer result = ((GThreadFunc)call.func)(call.data);
    __tsan_release(g_thread_self());
    return result;
}

WRAP(GThread *, g_thread_new, const char *name, GThreadFunc func, gpointer data)
{
    return real_g_thread_new(name, run_thread, hand_over(G_CALLBACK(func), data, NULL));
}

WRAP(gpointer, g_thread_join, GThread *thread)
{
    g_thread_ref(thread);
    gpointer result = real_g_thread_join(thread);
    __tsan_acquire(thread);
    g_thread_unref(thread);
    return result;
}

static void
run_in_pool(gpointer item, gpointer data)
{
    const Call *call = data;
    __tsan_acquire(item);
    ((GFunc)call->func)(item, call->data);
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc func, gpointer data, int threads, gboolean exclusive,
     GError **error)
{
    return real_g_thread_pool_new(run_in_pool, hand_over(G_CALLBACK(func), data, NULL), threads, exclusive,
                                  error);
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, gpointer item, GError **error)
{
    __tsan_release(item);
    return real_g_thread_pool_push(pool, item, error);
}

static void
run_task(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Call call = take_over(g_object_get_data(G_OBJECT(task), "call"));
    ((GTaskThreadFunc)call.func)(task, source, data, cancellable);
    __tsan_release(task);
}

WRAP(void, g_task_run_in_thread, GTask *task, GTaskThreadFunc func)
{
    g_object_set_data(G_OBJECT(task), "call", hand_over(G_CALLBACK(func), NULL, NULL));
    real_g_task_run_in_thread(task, run_task);
}

WRAP(gboolean, g_task_propagate_boolean, GTask *task, GError **error)
{
    __tsan_acquire(task);
    return real_g_task_propagate_boolean(task, error);
}

static gboolean
dispatch_source(gpointer data)
{
    Call *call = data;
    __tsan_acquire(call);
    return ((GSourceFunc)call->func)(call->data);
}

static void
end_source(gpointer data)
{
    Call call = take_over(data);
    if (call.free)
        call.free(call.data);
}

/* For the watcher, whose messages are sources. */
WRAP(void, g_source_set_callback, GSource *source, GSourceFunc func, gpointer data, GDestroyNotify free_data)
{
    real_g_source_set_callback(source, dispatch_source, hand_over(G_CALLBACK(func), data, free_data),
                               end_source);
}

/* ---- Reference counts: whoever lets go last comes after all the others ---- */

static thread_local GDestroyNotify clear_box;

static void
clear_last(gpointer box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

WRAP(void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    real_g_atomic_rc_box_release_full(box, clear_last);
}

/* An array does not say who is last, so each holder follows the earlier ones, and they take turns. */
WRAP(void, g_ptr_array_unref, GPtrArray *array)
{
    static GMutex turn;
    static thread_local guint depth;
    if (depth++ == 0)
        real_g_mutex_lock(&turn);
    __tsan_acquire(array);
    __tsan_release(array);
    real_g_ptr_array_unref(array);
    if (--depth == 0)
        real_g_mutex_unlock(&turn);
}
