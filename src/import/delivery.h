/* Writes what an import made, all or nothing. It leaves no manifest: the sprites are art from now on, which
 * no later import may replace and no atlas may take for its own output. */
#pragma once

#include "base/base.h"

typedef struct SnugDelivery SnugDelivery;

/* `folder` is absolute, and is made if need be. */
SnugDelivery *snug_delivery_new(const char *folder, gboolean overwrite);
void snug_delivery_free(SnugDelivery *delivery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugDelivery, snug_delivery_free)

/* A file that was read, and so is never replaced. `path` may be NULL. */
void snug_delivery_protect(SnugDelivery *delivery, const char *path);

/* `name` came from a file, so no link may lead it out of the folder. */
void snug_delivery_add_sprite(SnugDelivery *delivery, const char *name, GBytes *content);
void snug_delivery_add_project(SnugDelivery *delivery, const char *path, GBytes *content);

gboolean snug_delivery_commit(SnugDelivery *delivery, GCancellable *cancellable, GError **error);
