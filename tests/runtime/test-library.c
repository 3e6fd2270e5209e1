/* Finding frames across sheets, choosing textures, and their lifetimes. */
#include "sample.h"

enum { PAGES = 4, FRAMES = 12, ATLASES = 2, ALL_PAGES = ATLASES * PAGES };

typedef struct {
    SnugrtLibrary *library;
    GPtrArray *files;
    const char *unsupported, *broken; /* formats */
    GString *attempts;
    gboolean loaded[ALL_PAGES];
} Game;

static gsize
page_bytes(guint page)
{
    return 100 + 10 * page;
}

static bool
supports(void *user, const SnugrtTexture *texture)
{
    return g_strcmp0(texture->format, ((Game *)user)->unsupported) != 0;
}

static bool
load(void *user, const SnugrtLoad *request, SnugrtGpuTexture *loaded)
{
    Game *game = user;
    g_string_append_printf(game->attempts, "%s ", request->texture.file);
    if (g_strcmp0(request->texture.format, game->broken) == 0)
        return false;
    loaded->colour = GPOINTER_TO_UINT(request->sheet_user) * PAGES + request->page;
    loaded->bytes = page_bytes(loaded->colour);
    g_assert_false(game->loaded[loaded->colour]);
    game->loaded[loaded->colour] = TRUE;
    return true;
}

static void
unload(void *user, const SnugrtGpuTexture *loaded)
{
    Game *game = user;
    g_assert_true(game->loaded[loaded->colour]);
    game->loaded[loaded->colour] = FALSE;
}

static void
start(Game *game, SnugrtPolicy policy)
{
    *game = (Game){
        .library = snugrt_library_new(&(SnugrtDevice){game, supports, load, unload}, policy),
        .files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
        .attempts = g_string_new(NULL),
    };
}

static void
stop(Game *game)
{
    snugrt_library_free(game->library);
    for (int i = 0; i < ALL_PAGES; i++)
        g_assert_false(game->loaded[i]);
    g_ptr_array_unref(game->files);
    g_string_free(game->attempts, TRUE);
}

/* Takes the sheet. */
static SnugrtAtlas *
add(Game *game, SnugSheet *sheet)
{
    GBytes *file = sample_write(sheet);
    SnugrtAtlas *atlas = NULL;
    g_assert_cmpint(snugrt_library_add(game->library, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                       GUINT_TO_POINTER(game->files->len), &atlas),
                    ==, SNUGRT_OK);
    g_ptr_array_add(game->files, file);
    snug_sheet_free(sheet);
    return atlas;
}

/* Frame `i` lies on page `i % PAGES`. */
static SnugSheet *
plain_sheet(const char *stem)
{
    SnugSheet *sheet = snug_sheet_new(stem);
    for (int i = 0; i < PAGES; i++)
        sample_add_page(sheet, (const char *[]){"png", NULL});
    for (int i = 0; i < FRAMES; i++)
        sample_add_frame(sheet, (char[]){(char)('a' + i), '\0'}, i % PAGES, (SnugRect){i, 0, 1, 1});
    return sheet;
}

static gboolean
draw(SnugrtSprite sprite)
{
    SnugrtFrame frame;
    SnugrtGpuTexture texture;
    return snugrt_sprite_use(sprite, &frame, &texture);
}

static void
expect(const Game *game, const char *name, const SnugrtAtlas *atlas, guint frame)
{
    SnugrtSprite sprite;
    g_assert_cmpint(snugrt_library_find(game->library, name, &sprite), ==, atlas != NULL);
    g_assert_true(sprite.atlas == atlas && (!atlas || sprite.frame == frame));
}

static void
test_names(void)
{
    Game game;
    start(&game, (SnugrtPolicy){});
    SnugSheet *sheet = plain_sheet("me@home.v2");
    sample_add_frame(sheet, "smile.png", 0, (SnugRect){});
    sample_add_frame(sheet, "ui.hero/walk_2.png", 0, (SnugRect){});
    SnugrtAtlas *first = add(&game, sheet), *ui = add(&game, sample_sheet());
    expect(&game, "b", first, 1);
    expect(&game, "smile.png", ui, 3);
    expect(&game, "ui.smile.png", ui, 3);
    expect(&game, "me@home.v2.smile.png", first, FRAMES);
    expect(&game, "me@home.v2#smile.png", first, FRAMES);
    expect(&game, "ui.hero/walk_2.png", first, FRAMES + 1);
    expect(&game, "ui#hero/walk_2.png", ui, 0);
    expect(&game, "ui#b", NULL, 0);
    expect(&game, "ui", NULL, 0);

    guint index = 0;
    g_assert_true(snugrt_library_find_clip(game.library, "ui#hero/walk", &index) == ui && index == 1);
    g_assert_true(snugrt_library_find_emitter(game.library, "smoke", &index) == ui && index == 0);
    g_assert_cmpstr(snugrt_atlas_sheet(ui)->name, ==, "ui@2x");
    g_assert_cmpstr(game.attempts->str, ==, "");

    SnugrtSprite smile = {ui, 3};
    snugrt_sprite_hold(smile);
    g_assert_true(draw(smile));
    g_assert_false(snugrt_library_remove(game.library, ui));
    snugrt_sprite_release(smile);
    g_assert_true(snugrt_library_remove(game.library, ui));
    g_assert_cmpuint(snugrt_library_bytes(game.library), ==, 0);
    expect(&game, "smile.png", first, FRAMES);
    stop(&game);
}

static void
test_alternatives(void)
{
    static const char *const cases[][3] = {
        {NULL, NULL, "ui@2x-0.astc-6x6 "},
        {"astc-6x6", NULL, "ui@2x-0.etc1-alpha "},
        {"etc1-alpha", "astc-6x6", "ui@2x-0.astc-6x6 ui@2x-0.png "},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Game game;
        start(&game, (SnugrtPolicy){});
        game.unsupported = cases[i][0];
        game.broken = cases[i][1];
        g_assert_true(draw((SnugrtSprite){add(&game, sample_sheet()), 0}));
        g_assert_cmpstr(game.attempts->str, ==, cases[i][2]);
        stop(&game);
    }
}

static void
test_failed_load_waits(void)
{
    Game game;
    start(&game, (SnugrtPolicy){.idle_frames = 3});
    SnugrtSprite sprite = {add(&game, plain_sheet("s")), 0};
    game.broken = "png";
    for (int i = 0; i < 3; i++) {
        g_assert_false(draw(sprite));
        game.broken = NULL;
        snugrt_library_collect(game.library);
    }
    g_assert_true(draw(sprite));
    g_assert_cmpstr(game.attempts->str, ==, "s-0.png s-0.png ");
    stop(&game);
}

/* The rules, stated plainly. Pages and frames are counted across both atlases. */
typedef struct {
    SnugrtPolicy policy;
    int holds[ATLASES * FRAMES];
    gboolean copied[ATLASES * FRAMES], is_protected[ATLASES], loaded[ALL_PAGES];
    guint undrawn[ALL_PAGES]; /* whole game frames */
} Model;

static guint
page_of(guint frame)
{
    return frame / FRAMES * PAGES + frame % PAGES;
}

static gboolean
must_stay(const Model *model, guint page)
{
    for (guint frame = 0; frame < ATLASES * FRAMES; frame++)
        if (page_of(frame) == page && model->holds[frame] > 0 && !model->copied[frame])
            return TRUE;
    return model->is_protected[page / PAGES] || model->undrawn[page] == 0;
}

static gsize
model_bytes(const Model *model)
{
    gsize bytes = 0;
    for (guint page = 0; page < ALL_PAGES; page++)
        bytes += model->loaded[page] ? page_bytes(page) : 0;
    return bytes;
}

/* Of pages drawn in the same game frame either may go first, so the model follows the game's choice. */
static guint
next_victim(const Model *model, const Game *game)
{
    guint victim = ALL_PAGES;
    gsize most = 0;
    for (guint page = 0; page < ALL_PAGES; page++) {
        gsize score = model->undrawn[page] * 10000 + (game->loaded[page] ? 0 : 5000) - page_bytes(page);
        if (model->loaded[page] && !must_stay(model, page) && score > most) {
            most = score;
            victim = page;
        }
    }
    return victim;
}

static void
collect(Model *model, Game *game)
{
    snugrt_library_collect(game->library);
    for (guint page = 0; page < ALL_PAGES; page++)
        if (must_stay(model, page))
            g_assert_cmpint(game->loaded[page], ==, model->loaded[page]);
        else if (!model->policy.keep_until_budget && model->undrawn[page] >= model->policy.idle_frames)
            model->loaded[page] = FALSE;
    while (model->policy.budget && model_bytes(model) > model->policy.budget &&
           next_victim(model, game) < ALL_PAGES)
        model->loaded[next_victim(model, game)] = FALSE;
    for (guint page = 0; page < ALL_PAGES; page++)
        model->undrawn[page]++;
}

static void
mark_drawn(Model *model, guint page)
{
    model->loaded[page] = TRUE;
    model->undrawn[page] = 0;
}

static void
draw_and_check(Model *model, SnugrtSprite sprite, guint index)
{
    SnugrtFrame frame;
    SnugrtGpuTexture texture;
    g_assert_true(snugrt_sprite_use(sprite, &frame, &texture));
    gboolean copied = model->copied[index];
    g_assert_cmpuint(texture.colour, ==, copied ? 99 : page_of(index));
    g_assert_cmpint(frame.rect.x, ==, copied ? 70 : sprite.frame);
    g_assert_cmpint(frame.page_size.width, ==, copied ? 256 : 64);
    if (!copied)
        mark_drawn(model, page_of(index));
}

static void
random_step(Model *model, Game *game, SnugrtAtlas *const *atlases, GRand *random)
{
    guint index = g_rand_int_range(random, 0, ATLASES * FRAMES), atlas = index / FRAMES;
    SnugrtSprite sprite = {atlases[atlas], index % FRAMES};
    int choice = g_rand_int_range(random, 0, 100);
    if (choice < 6) {
        snugrt_sprite_hold(sprite);
        model->holds[index]++;
    } else if (choice < 36) {
        snugrt_sprite_release(sprite);
        model->holds[index] = MAX(model->holds[index] - 1, 0);
    } else if (choice < 66) {
        draw_and_check(model, sprite, index);
    } else if (choice < 72) {
        model->copied[index] = choice < 68;
        g_assert_true(snugrt_sprite_set_copy(
            sprite, model->copied[index] ? &(SnugrtCopy){{99}, {256, 256}, 70, 80} : NULL));
    } else if (choice < 76) {
        model->is_protected[atlas] = choice == 72;
        snugrt_atlas_protect(sprite.atlas, model->is_protected[atlas]);
    } else if (choice == 76) {
        g_assert_true(snugrt_atlas_preload(sprite.atlas));
        for (guint page = 0; page < PAGES; page++)
            mark_drawn(model, atlas * PAGES + page);
    } else {
        collect(model, game);
    }
}

static void
test_lifetimes(void)
{
    for (guint seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Model model = {};
        Game game;
        start(&game, model.policy);
        SnugrtAtlas *atlases[ATLASES];
        for (int i = 0; i < ATLASES; i++)
            atlases[i] = add(&game, plain_sheet("s"));
        for (guint step = 0; step < 3000; step++) {
            if (step % 1000 == 0) {
                guint mix = seed + step / 1000;
                model.policy = (SnugrtPolicy){mix % 5 * 2, mix % 4 * 250, mix % 3 == 0};
                snugrt_library_set_policy(game.library, model.policy);
            }
            random_step(&model, &game, atlases, random);
            g_assert_cmpmem(game.loaded, sizeof game.loaded, model.loaded, sizeof model.loaded);
            g_assert_cmpuint(snugrt_library_bytes(game.library), ==, model_bytes(&model));
        }
        stop(&game);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/names", test_names);
    g_test_add_func("/library/alternatives", test_alternatives);
    g_test_add_func("/library/failed-load-waits", test_failed_load_waits);
    g_test_add_func("/library/lifetimes", test_lifetimes);
    return g_test_run();
}
