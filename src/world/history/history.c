/* Saving, restoring and forgetting frames, and the references to shapes that they hold. */
#include "world/history/changed_rows.h"
#include "world/history/journal.h"

static bool is_saved_table(const crm_state_item *it) { return it->kind >= CRM_IS_ARRAY && it->role != CRM_SCRATCH; }

static carom_shape *shape_in(const carom_world *world, uint32_t collider)
{
    return collider < world->colliders.rows.count ? world->colliders.source[collider].shape : NULL;
}

/* Finds the next collider whose shape differs from the shadow's. Start with zeros. */
static bool next_new_shape(const carom_world *world, crm_row_run *run)
{
    const carom_world *const shadow = world->history.shadow;
    const uint32_t old_count = shadow->colliders.rows.count;
    do {
        if (++run->first < run->end) continue;
        if (run->end == world->colliders.rows.count) return false;
        if (!crm_next_changed_run(&world->colliders.changes, old_count, run))
            *run = (crm_row_run){old_count, world->colliders.rows.count};
    } while (shape_in(world, run->first) == shape_in(shadow, run->first));
    return true;
}

static void clear_frame(carom_world *world, crm_frame *frame)
{
    for (uint32_t i = 0; i < frame->shapes.count; i++) carom_shape_release(frame->shapes.items[i].shape);
    crm_height_patches_free(&world->allocator, &frame->patches);
    frame->shapes.count = frame->journal.count = 0;
}

void crm_history_free(carom_world *world)
{
    const carom_allocator *const allocator = &world->allocator;
    crm_history *const history = &world->history;
    for (crm_frame *frame = history->frames.items; history->frames.count > 0; frame++, history->frames.count--) {
        clear_frame(world, frame);
        CRM_FREE(allocator, &frame->journal);
        CRM_FREE(allocator, &frame->shapes);
    }
    CRM_FREE(allocator, &history->frames);
    crm_height_patches_free(allocator, &history->patches);
    carom_world *const shadow = history->shadow;
    *history = (crm_history){0};
    if (!shadow) return;
    for (uint32_t collider = 1; collider < shadow->colliders.rows.count; collider++)
        carom_shape_release(shape_in(shadow, collider));
    CRM_FOR_STATE(it)
    {
        if (is_saved_table(it)) crm_free_item(shadow, it);
        if (it->changes) crm_changes_free(allocator, crm_changes_of(world, it));
    }
    crm_release(allocator, shadow, sizeof *shadow);
}

static bool reserve(carom_world *world)
{
    const carom_allocator *const allocator = &world->allocator;
    crm_history *const history = &world->history;
    if (!history->shadow) {
        history->shadow = crm_allocate(allocator, sizeof *history->shadow);
        if (!history->shadow) return false;
        *history->shadow = (carom_world){.allocator = *allocator};
    }
    CRM_FOR_STATE(it)
    if (is_saved_table(it) &&
        !(crm_reserve_item(history->shadow, it, *crm_count_of(world, it)) &&
          (!it->changes || crm_changes_reserve(allocator, crm_changes_of(world, it), *crm_count_of(world, it)))))
        return false;
    return CRM_EXTEND_WITH_ZEROS(allocator, &history->frames, history->frame_count + 1);
}

static bool write_frame(const carom_world *world, crm_frame *frame)
{
    const carom_world *const shadow = world->history.shadow;
    bool complete = crm_journal_write(&frame->journal, world, shadow);
    for (crm_row_run run = {0}; complete && world->history.frame_count && next_new_shape(world, &run);)
        complete =
            CRM_PUSH(&world->allocator, &frame->shapes, ((crm_old_shape){shape_in(shadow, run.first), run.first}));
    if (!complete) frame->shapes.count = 0;
    return complete;
}

static void reset_changes(const carom_world *world)
{
    CRM_FOR_STATE(it)
    if (it->changes) crm_changes_reset(crm_changes_of(world, it), *crm_count_of(world, it));
}

bool crm_history_save(carom_world *world, uint64_t number)
{
    crm_history *const history = &world->history;
    crm_note_working_sets(world);
    if (!(reserve(world) && write_frame(world, &history->frames.items[history->frame_count]))) {
        if (history->frame_count == 0) crm_history_free(world);
        return false;
    }
    crm_frame *const frame = &history->frames.items[history->frame_count++];
    /* The shadow's references to its old shapes have passed to the frame. */
    for (crm_row_run run = {0}; next_new_shape(world, &run);) carom_shape_retain(shape_in(world, run.first));
    crm_journal_follow(&frame->journal, world, history->shadow);
    reset_changes(world);
    frame->number = number;
    frame->patches = history->patches;
    history->patches = NULL;
    return true;
}

static void undo_frame(carom_world *world, crm_frame *frame)
{
    crm_height_patches_undo(&world->allocator, &frame->patches);
    /* The frame's reference passes to the shadow, and the world takes another. */
    for (const crm_old_shape *old = frame->shapes.items; frame->shapes.count > 0; old++, frame->shapes.count--) {
        carom_shape_retain(old->shape);
        carom_shape_release(shape_in(world, old->collider));
        carom_shape_release(shape_in(world->history.shadow, old->collider));
    }
    crm_journal_undo(&frame->journal, world, world->history.shadow);
}

void crm_history_restore(carom_world *world, uint32_t index)
{
    crm_history *const history = &world->history;
    CRM_ASSERT(index < history->frame_count);
    crm_note_working_sets(world);
    crm_height_patches_undo(&world->allocator, &history->patches);
    for (crm_row_run run = {0}; next_new_shape(world, &run);) {
        carom_shape_retain(shape_in(history->shadow, run.first));
        carom_shape_release(shape_in(world, run.first));
    }
    crm_revert_to_shadow(world, history->shadow);
    while (history->frame_count > index + 1) undo_frame(world, &history->frames.items[--history->frame_count]);
    reset_changes(world);
    world->joints.is_planned = false;
    crm_triangle_lists_clear(&world->broad.triangle_lists, &world->broad.pairs);
}

/* Nothing comes before the oldest frame, so what would undo it goes too. */
void crm_history_forget(carom_world *world, uint32_t index)
{
    crm_history *const history = &world->history;
    crm_frame *const frames = history->frames.items;
    CRM_ASSERT(index < history->frame_count);
    for (uint32_t i = 0; i <= index; i++) clear_frame(world, &frames[i]);
    history->frame_count -= index;
    for (uint32_t i = 0; i < history->frame_count; i++) {
        const crm_frame spare = frames[i];
        frames[i] = frames[i + index];
        frames[i + index] = spare;
    }
}
