/* The public calls on rollback frames. */
#include "world/world.h"

#include <carom/snapshot.h>
#include <inttypes.h>

/* The count of frames whose numbers are at most this. */
static uint32_t count_up_to(const crm_history *history, uint64_t number)
{
    uint32_t count = history->frame_count;
    while (count > 0 && history->frames.items[count - 1].number > number) count--;
    return count;
}

carom_status carom_world_save_frame(carom_world *world, uint64_t number, size_t *bytes)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!crm_check_world(&call, world)) return call.status;
    const crm_history *const history = &world->history;
    if (count_up_to(history, number) < history->frame_count)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "number is %" PRIu64 ", and the newest frame's is %" PRIu64,
                        number, history->frames.items[history->frame_count - 1].number);
    if (!crm_history_save(world, number)) return crm_fail_memory(&call);
    const crm_frame *const frame = &history->frames.items[history->frame_count - 1];
    if (bytes)
        *bytes = frame->journal.count + frame->shapes.count * sizeof(crm_old_shape) +
                 crm_height_patches_bytes(frame->patches);
    /* A loop that restores a frame and saves it again must not pile up copies. */
    if (history->frame_count > 1 && frame[-1].number == number && frame->journal.count == 0 && !frame->patches)
        world->history.frame_count--;
    return CAROM_OK;
}

carom_status carom_world_restore_frame(carom_world *world, uint64_t number)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!crm_check_world(&call, world)) return call.status;
    const uint32_t count = count_up_to(&world->history, number);
    if (count == 0 || world->history.frames.items[count - 1].number != number)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT,
                        "there is no frame %" PRIu64 ": it was never saved, or is forgotten", number);
    crm_history_restore(world, count - 1);
    return CAROM_OK;
}

carom_status carom_world_forget_frames(carom_world *world, uint64_t before)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!crm_check_world(&call, world)) return call.status;
    const uint32_t count = before ? count_up_to(&world->history, before - 1) : 0;
    if (count == world->history.frame_count)
        crm_history_free(world);
    else if (count > 0)
        crm_history_forget(world, count);
    return CAROM_OK;
}
