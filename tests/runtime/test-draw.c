/* Quads, nine-slices, clips and batches. */
#include "sample.h"

static void
expect_corner(SnugrtCorner corner, double x, double y, double page_x, double page_y)
{
    g_assert_cmpfloat_with_epsilon(corner.x, x, 1e-4);
    g_assert_cmpfloat_with_epsilon(corner.y, y, 1e-4);
    g_assert_cmpfloat(corner.u * 64, ==, page_x);
    g_assert_cmpfloat(corner.v * 64, ==, page_y);
}

static void
test_quads(void)
{
    g_autoptr(SnugSheet) source = sample_sheet();
    g_autoptr(GBytes) file = sample_write(source);
    SnugrtSheet sheet = sample_open(file);

    /* 30×40 at (3, 4) of 50×60, pivot (15, 60), at 200%. Turned clockwise, its top left lies at the top
     * right. */
    SnugrtFrame frame = snugrt_sheet_frame(&sheet, 0);
    SnugrtQuad quad = snugrt_frame_quad(&frame);
    expect_corner(quad.corners[0], -6, -28, 41, 2);
    expect_corner(quad.corners[1], 9, -28, 41, 32);
    expect_corner(quad.corners[2], 9, -8, 1, 32);
    expect_corner(quad.corners[3], -6, -8, 1, 2);

    /* 10×20 about its centre. Turned anticlockwise, its top left lies at the bottom left. */
    frame = snugrt_sheet_frame(&sheet, 1);
    quad = snugrt_frame_quad(&frame);
    expect_corner(quad.corners[0], -2.5, -5, 44, 10);
    expect_corner(quad.corners[1], 2.5, -5, 44, 0);
    expect_corner(quad.corners[2], 2.5, 5, 64, 0);
}

static void
test_nine_slices(void)
{
    SnugrtFrame panel = {.page_size = {64, 64},
                         .scale = SNUGRT_SCALE_FULL,
                         .rect = {10, 20, 24, 12},
                         .source = {24, 12},
                         .left = 5,
                         .top = 2,
                         .right = 6,
                         .bottom = 3};
    SnugrtQuad quads[9];
    g_assert_cmpuint(snugrt_frame_nine_slice(&panel, 100, 50, quads), ==, 9);
    expect_corner(quads[0].corners[0], 0, 0, 10, 20);
    expect_corner(quads[4].corners[0], 5, 2, 15, 22);
    expect_corner(quads[4].corners[2], 94, 47, 28, 29);
    expect_corner(quads[8].corners[2], 100, 50, 34, 32);

    /* Too narrow for its borders, which then share the width. */
    g_assert_cmpuint(snugrt_frame_nine_slice(&panel, 5.5f, 50, quads), ==, 6);
    expect_corner(quads[0].corners[2], 2.5, 2, 15, 22);
    expect_corner(quads[1].corners[0], 2.5, 0, 28, 20);
    g_assert_cmpuint(snugrt_frame_nine_slice(&panel, 0, 50, quads), ==, 0);
    g_assert_cmpuint(snugrt_frame_nine_slice(&panel, 50, -1, quads), ==, 0);

    panel.scale *= 2;
    panel.pivot_x = panel.pivot_y = 0.5;
    snugrt_frame_nine_slice(&panel, 100, 50, quads);
    expect_corner(quads[4].corners[0], -47.5, -24, 15, 22);

    /* With no borders it is plainly stretched, trimmed margins and all. */
    SnugrtFrame trimmed = {.page_size = {64, 64},
                           .scale = SNUGRT_SCALE_FULL,
                           .rect = {0, 0, 3, 2},
                           .trim_x = 1,
                           .trim_y = 1,
                           .source = {8, 8}};
    g_assert_cmpuint(snugrt_frame_nine_slice(&trimmed, 16, 80, quads), ==, 1);
    expect_corner(quads[0].corners[0], 2, 10, 0, 0);
    expect_corner(quads[0].corners[2], 8, 30, 3, 2);
}

static void
note_event(void *log, const char *event)
{
    g_string_append(log, event);
}

/* Plays frames 0, 1 (held for two ticks) and 2, at ten ticks a second. Each call logs its events, then its
 * frame. */
static void
expect_play(SnugPlayback playback, const char *label, double seconds, int calls, const char *expected)
{
    g_autoptr(SnugSheet) source = sample_sheet();
    SnugSheetClip *clip = snug_sheet_add_clip(source, "test", 10);
    clip->playback = playback;
    snug_sheet_clip_add_step(clip, 0, 1)->event = g_strdup("a");
    snug_sheet_clip_add_step(clip, 1, 2)->label = g_strdup("middle");
    snug_sheet_clip_add_step(clip, 2, 1)->event = g_strdup("z");
    g_autoptr(GBytes) file = sample_write(source);
    SnugrtSheet sheet = sample_open(file);

    SnugrtPlayer player;
    guint index = snugrt_sheet_find_clip(&sheet, "test");
    g_assert_false(snugrt_player_start(&player, &sheet, index, "nowhere"));
    g_assert_true(snugrt_player_start(&player, &sheet, index, label));
    g_autoptr(GString) log = g_string_new(NULL);
    for (int i = 0; i < calls; i++) {
        snugrt_player_advance(&player, i > 0 ? seconds : 0, note_event, log);
        g_string_append_printf(log, "%u%s", player.frame, player.finished ? "." : "");
    }
    g_assert_cmpstr(log->str, ==, expected);
}

static void
test_clips(void)
{
    expect_play(SNUG_PLAY_LOOP, NULL, 0.1, 9, "a011z2a011z2a0");
    expect_play(SNUG_PLAY_ONCE, NULL, 0.1, 6, "a011z22.2.");
    expect_play(SNUG_PLAY_PING_PONG, NULL, 0.1, 10, "a011z211a011z2");
    expect_play(SNUG_PLAY_LOOP, "middle", 0.1, 4, "11z2a0");
    expect_play(SNUG_PLAY_LOOP, NULL, 1.0 / 60, 7, "a0000001");
    expect_play(SNUG_PLAY_LOOP, NULL, 0.5, 2, "a0za1");
    expect_play(SNUG_PLAY_LOOP, NULL, 4000.1, 2, "a0za1");
    expect_play(SNUG_PLAY_ONCE, NULL, 1e300, 2, "a0z2.");
    expect_play(SNUG_PLAY_LOOP, NULL, -1, 3, "a000");
}

static void
note_draw(void *log, const SnugrtGpuTexture *texture, const SnugrtVertex *vertices, size_t quad_count)
{
    g_string_append_printf(log, "%zu×%c ", quad_count, (char)texture->colour);
}

static void
test_batches(void)
{
    SnugrtVertex vertices[4 * 3];
    g_autoptr(GString) log = g_string_new(NULL);
    SnugrtBatch batch = {vertices, 3, note_draw, log};
    SnugrtQuad quad = {{{1, 2, 0.25f, 0.5f}}};
    SnugrtPose pose = snugrt_pose_at(0, 0);
    for (const char *texture = "aabaaaa"; *texture; texture++)
        snugrt_batch_add(&batch, &(SnugrtGpuTexture){.colour = *texture}, &quad, 1, &pose);
    snugrt_batch_flush(&batch);
    snugrt_batch_flush(&batch);
    g_assert_cmpstr(log->str, ==, "2×a 1×b 3×a 1×a ");
    g_assert_cmpuint(batch.draw_calls, ==, 4);

    SnugrtPose turned = {0, 2, -2, 0, 100, 200, {255, 100, 0, 128}};
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        snugrt_batch_add(&batch, &(SnugrtGpuTexture){.premultiplied = premultiplied}, &quad, 1, &turned);
        SnugrtVertex expected = {
            96, 202, 0.25f, 0.5f, {premultiplied ? 128 : 255, premultiplied ? 50 : 100, 0, 128}};
        g_assert_cmpmem(vertices, sizeof expected, &expected, sizeof expected);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draw/quads", test_quads);
    g_test_add_func("/draw/nine-slices", test_nine_slices);
    g_test_add_func("/draw/clips", test_clips);
    g_test_add_func("/draw/batches", test_batches);
    return g_test_run();
}
