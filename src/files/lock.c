#include "files/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <sys/file.h>
#endif

struct SnugLock {
    int fd; /* or -1 */
};

SnugLock *
snug_lock_try(const char *folder)
{
    SnugLock lock = {-1};
#ifdef G_OS_UNIX
    lock.fd = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    if (lock.fd < 0 && errno == ENOENT)
        return NULL;
    GStatBuf held, named;
    /* The last holder may have taken the folder away again. */
    if (lock.fd >= 0 &&
        ((flock(lock.fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat(lock.fd, &held) != 0 ||
         g_stat(folder, &named) != 0 || held.st_ino != named.st_ino)) {
        g_close(lock.fd, NULL);
        return NULL;
    }
#endif
    return g_memdup2(&lock, sizeof lock);
}

void
snug_lock_free(SnugLock *lock)
{
    if (lock->fd >= 0)
        g_close(lock->fd, NULL);
    g_free(lock);
}
