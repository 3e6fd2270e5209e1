/* A user who does anything at all, in any order, to the real window. */
#pragma once

#include "ui/window/window-private.h"

typedef struct {
    GRand *chance;
    SnugWindow *window;
    SnugSession *session;
    const char *folder; /* its own, for art and exports */
} Monkey;

static inline guint
roll(Monkey *monkey, guint sides)
{
    return (guint)g_rand_int_range(monkey->chance, 0, (int)sides);
}

#define PICK(monkey, array) ((array)[roll(monkey, G_N_ELEMENTS(array))])

/* NULL if it is empty. */
static inline gpointer
pick_from(Monkey *monkey, const GPtrArray *items)
{
    return items->len ? items->pdata[roll(monkey, items->len)] : NULL;
}

/* moves.c */
void make_a_move(Monkey *monkey);

/* As a menu would: nothing happens if it is greyed. */
void run_action(Monkey *monkey, const char *name, GVariant *parameter);

/* controls.c */
void use_a_control(Monkey *monkey);
void dismiss_dialogs(Monkey *monkey);

/* values.c: NULL is the inherited value. */
char *make_up_value(Monkey *monkey, const SnugSetting *setting);

/* art.c */
void draw_all_art(Monkey *monkey);
void change_art(Monkey *monkey);
void drop_art(Monkey *monkey);
