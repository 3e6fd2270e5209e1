/* Plays a clip. A position counts along one lap, which for ping-pong goes out and back without repeating
 * either end. */
#include "snugrt-private.h"

static uint64_t
lap_length(const SnugrtClip *clip)
{
    bool returns = clip->playback == SNUGRT_PLAY_PING_PONG && clip->step_count > 1;
    return returns ? 2 * (uint64_t)clip->step_count - 2 : clip->step_count;
}

static SnugrtStep
go_to(SnugrtPlayer *player, uint64_t position)
{
    const SnugrtClip *clip = &player->clip;
    player->position = position;
    player->step = (uint32_t)(position < clip->step_count ? position : lap_length(clip) - position);
    SnugrtStep step = snugrt_sheet_step(player->sheet, clip->first_step + player->step);
    player->frame = step.frame;
    return step;
}

bool
snugrt_player_start(SnugrtPlayer *player, const SnugrtSheet *sheet, uint32_t clip, const char *label)
{
    *player = (SnugrtPlayer){.sheet = sheet, .clip = snugrt_sheet_clip(sheet, clip)};
    uint64_t start = 0;
    bool found = !label;
    for (uint64_t position = 0; position < lap_length(&player->clip); position++) {
        SnugrtStep step = go_to(player, position);
        player->lap_ticks += step.hold;
        if (!found && step.label && strcmp(step.label, label) == 0) {
            start = position;
            found = true;
        }
    }
    go_to(player, start);
    return found;
}

void
snugrt_player_advance(SnugrtPlayer *player, double seconds, void (*on_event)(void *user, const char *event),
                      void *user)
{
    bool once = player->clip.playback == SNUGRT_PLAY_ONCE;
    /* A double counts single ticks only so far. */
    if (seconds > 0)
        player->ticks += SNUGRT_MIN(seconds * player->clip.rate, 1e15);
    if (!once && player->ticks >= 2 * player->lap_ticks)
        player->ticks -= (double)((uint64_t)(player->ticks / player->lap_ticks) - 1) * player->lap_ticks;

    /* Sixty sixtieths must make a second, though they add up to a little less. */
    const double slack = 1e-6;
    for (SnugrtStep step = go_to(player, player->position); !player->finished;) {
        if (!player->announced && step.event && on_event)
            on_event(user, step.event);
        player->announced = true;
        if (player->ticks + slack < step.hold)
            break;
        player->ticks -= step.hold;
        player->finished = once && player->step + 1 == player->clip.step_count;
        if (!player->finished) {
            step = go_to(player, player->position + 1 < lap_length(&player->clip) ? player->position + 1 : 0);
            player->announced = false;
        }
    }
}
