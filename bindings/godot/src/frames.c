/* Saves frames, and notes what scripts do after them. */
#include "frames.h"

static frame *newest_frame(const space *s) { return &s->frames.items[s->frames.count - 1]; }

static void track(object *o)
{
    if (o->tracked_in != o->space->rid) PUSH(o->space->tracked, o->rid);
    o->tracked_in = o->space->rid;
}

object *tracked_object(const space *s, size_t index)
{
    object *const o = rid_get_object(s->tracked.items[index]);
    return o && o->space == s ? o : NULL;
}

void note_change(object *o)
{
    o->changed_at = o->space->clock;
    if (o->space->frames.count) track(o);
}

void note_move(object *o)
{
    if (!o->space->frames.count || o->moved_at == o->space->clock) return;
    PUSH(newest_frame(o->space)->moved, (old_transform){o->rid, o->transform});
    o->moved_at = o->space->clock;
    track(o);
}

void note_removal(const object *o)
{
    if (o->space->frames.count) PUSH(newest_frame(o->space)->removed, o->id);
}

size_t frames_before(const space *s, uint64_t number)
{
    size_t count = 0;
    while (count < s->frames.count && s->frames.items[count].number < number) count++;
    return count;
}

void frames_drop(space *s, size_t first, size_t end)
{
    if (first == end) return;
    for (frame *f = s->frames.items + first; f < s->frames.items + end; f++) {
        for (size_t i = 0; first > 0 && i < f->moved.count; i++)
            PUSH(s->frames.items[first - 1].moved, f->moved.items[i]);
        for (size_t i = 0; first > 0 && i < f->removed.count; i++)
            PUSH(s->frames.items[first - 1].removed, f->removed.items[i]);
        for (size_t i = 0; i < f->bodies.count; i++) free(f->bodies.items[i].contacts.items);
        free(f->overlaps.items);
        free(f->bodies.items);
        free(f->moved.items);
        free(f->removed.items);
    }
    memmove(s->frames.items + first, s->frames.items + end, (s->frames.count - end) * sizeof(frame));
    s->frames.count -= end - first;
}

void space_forget_frames(space *s, uint64_t before)
{
    carom_world_forget_frames(s->world, before);
    frames_drop(s, 0, frames_before(s, before));
}

static bool has_own_state(const object *o)
{
    return o->mode == BODY_MODE_KINEMATIC || o->max_contacts > 0 || o->slow_time > 0 || !is_zero(o->constant_force) ||
           !is_zero(o->constant_torque);
}

static void prune_tracked(space *s)
{
    const uint64_t oldest = s->frames.items[0].clock;
    size_t kept = 0;
    for (size_t i = 0; i < s->tracked.count; i++) {
        object *const o = rid_get_object(s->tracked.items[i]);
        if (!o || o->tracked_in != s->rid) continue;
        const bool can_change = is_dynamic(o) || has_own_state(o) || !is_zero(o->surface.angular);
        if (o->space == s && (can_change || o->changed_at > oldest || o->moved_at > oldest))
            s->tracked.items[kept++] = o->rid;
        else
            o->tracked_in = 0;
    }
    s->tracked.count = kept;
}

bool space_save_frame(space *s, uint64_t number)
{
    space_commit(s);
    if (carom_world_save_frame(s->world, number, NULL)) return false;
    for (size_t i = 0; !s->frames.count && i < s->members[0].count; i++) track(s->members[0].items[i]);
    frames_drop(s, frames_before(s, number), s->frames.count);
    PUSH(s->frames, (frame){number, .clock = s->clock++});
    prune_tracked(s);
    frame *const f = newest_frame(s);
    COPY(f->overlaps, s->overlaps);
    for (size_t i = 0; i < s->tracked.count; i++) {
        const object *const o = tracked_object(s, i);
        if (!has_own_state(o)) continue;
        saved_body saved = {
            o->rid,       o->transform, is_dynamic(o) ? o->transform : o->target, o->constant_force, o->constant_torque,
            o->slow_time, {0}};
        COPY(saved.contacts, o->contacts);
        PUSH(f->bodies, saved);
    }
    return true;
}
