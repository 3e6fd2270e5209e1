/* Small sprites in a few folders, which come, go and change under the window. */
#include "monkey.h"

#include <glib/gstdio.h>

/* Names repeat between folders, so that they clash. */
static const char *const folders[] = {"art", "art/hero", "art/hero/old", "art/ui & <b>", "more", "more/hero"};
static const char *const files[] = {"walk_1.png", "walk_2.png", "walk_3.png", "7.png", "épée.png"};

static char *
pick_file(Monkey *monkey)
{
    const char *folder = PICK(monkey, folders);
    return g_build_filename(monkey->folder, folder, PICK(monkey, files), NULL);
}

/* There are few looks, so that some sprites are twins. One is clear. */
static void
draw_sprite(const char *path, guint look)
{
    int width = 8 + (int)look * 7 % 41;
    int height = 8 + (int)look * 13 % 37;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    cairo_set_source_rgba(cr, look % 3 / 2.0, look % 5 / 4.0, look % 7 / 6.0, MIN(look, 2) / 2.0);
    cairo_arc(cr, width / 3.0, height / 2.0, width / 4.0, 0, 2 * G_PI);
    cairo_rectangle(cr, width - 3, 1, 2, height - 2);
    cairo_fill(cr);
    cairo_destroy(cr);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_assert_cmpint(cairo_surface_write_to_png(surface, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
}

void
draw_all_art(Monkey *monkey)
{
    for (guint i = 0; i < G_N_ELEMENTS(folders) * G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(monkey->folder, folders[i / G_N_ELEMENTS(files)],
                                                 files[i % G_N_ELEMENTS(files)], NULL);
        draw_sprite(path, i % 23);
    }
}

/* The file may be gone already, so a failure is as good as a success. */
void
change_art(Monkey *monkey)
{
    g_autofree char *path = pick_file(monkey);
    g_autofree char *other = pick_file(monkey);
    switch (roll(monkey, 8)) {
    case 0:
        g_file_set_contents(path, "\x89PNG\r\n", -1, NULL);
        break;
    case 1:
        g_remove(path);
        break;
    case 2:
    case 3:
        g_remove(other);
        g_rename(path, other);
        break;
    default:
        draw_sprite(path, roll(monkey, 23));
    }
}

void
drop_art(Monkey *monkey)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint count = 1 + roll(monkey, 3); count > 0; count--) {
        g_autofree char *path = roll(monkey, 2)
                                    ? pick_file(monkey)
                                    : g_build_filename(monkey->folder, PICK(monkey, folders), NULL);
        g_ptr_array_add(dropped, g_file_new_for_path(path));
    }
    snug_window_take_files(monkey->window, (GFile **)dropped->pdata, dropped->len);
}
