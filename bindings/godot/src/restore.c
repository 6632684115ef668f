/* Restores a frame. That cannot bring back a node or its properties, so objects keep their settings, and those that
 * have changed are committed again. */
#include "frames.h"

/* Carom's user data is the RID. What has left the space since the frame is removed again. */
static void adopt(space *s, carom_body_id id)
{
    gd_rid rid;
    if (!carom_body_exists(s->world, id) || carom_body_get_user_data(s->world, id, &rid)) return;
    object *const o = rid_get_object(rid);
    if (o && o->space == s)
        object_bind(o, id);
    else
        carom_body_destroy(s->world, id);
}

static void rebind_bodies(space *s, frame *f)
{
    carom_body_id *const ids = allocate(s->tracked.count, sizeof *ids);
    for (size_t i = 0; i < s->tracked.count; i++) {
        object *const o = tracked_object(s, i);
        if (!o) continue;
        ids[i] = o->id;
        object_unbind(o);
    }
    for (size_t i = 0; i < s->tracked.count; i++) adopt(s, ids[i]);
    free(ids);
    /* Those that the frame has must be dealt with in each restore of it. */
    size_t kept = 0;
    for (size_t i = 0; i < f->removed.count; i++) {
        const carom_body_id id = f->removed.items[i];
        if (!carom_body_exists(s->world, id) || object_of(s, id)) continue;
        adopt(s, id);
        if (!object_of(s, id)) f->removed.items[kept++] = id;
    }
    f->removed.count = kept;
}

static void rebind_joints(const space *s)
{
    size_t count = 0;
    gd_rid rid;
    carom_world_get_joints(s->world, NULL, 0, &count);
    carom_joint_id *const ids = allocate(count, sizeof *ids);
    carom_world_get_joints(s->world, ids, count, &count);
    for (size_t i = 0; i < count && !carom_joint_get_user_data(s->world, ids[i], &rid); i++) {
        joint *const j = rid_get(rid, JOINT);
        if (j && j->bodies[0] && j->bodies[0]->space == s && (!j->bodies[1] || j->bodies[1]->space == s))
            j->id = ids[i];
        else
            carom_joint_destroy(s->world, ids[i]);
    }
    free(ids);
}

static void put_back(object *o, gd_transform transform, gd_transform target)
{
    carom_vec3 scale;
    pose_of(target, &scale);
    object_set_scale(o, scale);
    o->transform = transform;
    o->target = target;
}

static void undo_moves(const space *s, frame *f)
{
    for (; f->moved.count; f->moved.count--) {
        const old_transform *const old = &f->moved.items[f->moved.count - 1];
        object *const o = rid_get_object(old->rid);
        if (o && o->space == s && o->id.bits && !is_dynamic(o)) put_back(o, old->transform, old->transform);
    }
}

static void reload(object *o, const frame *f)
{
    space *const s = o->space;
    if (o->changed_at > f->clock || !o->id.bits) object_changed(o);
    if (!o->id.bits) return;
    for (size_t i = 0; i < o->joints.count; i++) {
        joint *const j = rid_get(o->joints.items[i], JOINT);
        if (!j->id.bits) joint_changed(j);
    }
    o->constant_force = o->constant_torque = ZERO;
    o->contacts.count = 0;
    o->slow_time = 0;
    const gd_transform old_pose = o->transform;
    const velocity old_velocity = o->velocity;
    const bool was_asleep = o->is_asleep;
    body_read_state(o);
    /* One that is frozen now may have moved by itself since the frame. */
    carom_body_state state;
    if (!is_dynamic(o) && !carom_body_get_state(s->world, o->id, &state) &&
        !is_same_pose((carom_pose){state.position, state.rotation}, pose_of(o->transform, NULL)))
        o->transform = o->target = transform_of(&state, o->scale);
    if (!is_dynamic(o) || o->max_contacts > 0 || o->is_asleep != was_asleep ||
        !is_same_transform(&o->transform, &old_pose) || memcmp(&o->velocity, &old_velocity, sizeof old_velocity) != 0)
        PUSH(s->unsynced, o->rid);
}

static void reload_saved(const space *s, const saved_body *saved)
{
    object *const o = rid_get(saved->rid, BODY);
    if (!o || o->space != s || !o->id.bits) return;
    if (o->mode == BODY_MODE_KINEMATIC) put_back(o, saved->transform, saved->target);
    o->constant_force = saved->constant_force;
    o->constant_torque = saved->constant_torque;
    o->slow_time = saved->slow_time;
    COPY(o->contacts, saved->contacts);
}

bool space_restore_frame(space *s, uint64_t number)
{
    if (carom_world_restore_frame(s->world, number)) return false;
    const size_t index = frames_before(s, number);
    frames_drop(s, index + 1, s->frames.count);
    frame *const f = &s->frames.items[index];
    s->clock++;
    rebind_bodies(s, f);
    rebind_joints(s);
    undo_moves(s, f);
    for (size_t i = 0; i < s->tracked.count; i++)
        if (tracked_object(s, i)) reload(tracked_object(s, i), f);
    for (size_t i = 0; i < f->bodies.count; i++) reload_saved(s, &f->bodies.items[i]);
    COPY(s->overlaps, f->overlaps);
    influences_find(s);

    const gd_rid rid = s->rid;
    s->is_restoring = true;
    space_call_back(rid);
    s = rid_get(rid, SPACE);
    if (s) s->is_restoring = false;
    return true;
}
