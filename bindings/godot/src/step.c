/* Steps a space, and then tells the nodes what it did. */
#include "server.h"

/* A weightless body sleeps once it has been this slow (m/s and rad/s) for this long (s): Godot's default settings. */
static const float SLEEP_SPEED = 0.03f, TIME_TO_SLEEP = 0.5f;

/* Carom takes as many threads as Godot's own pool has. A space that never steps, as in the editor, starts none. */
static void start_threads(space *s)
{
    gd_variant settings = gd_singleton("ProjectSettings"), system = gd_singleton("OS");
    gd_variant name = gd_text("threading/worker_pool/max_threads");
    const gd_variant setting = gd_call(&settings, "get_setting_with_override", &name, 1);
    const gd_variant cores = gd_call(&system, "get_processor_count", NULL, 0);
    gd.variant_destroy(&name);
    const int64_t count = gd_to_int(gd_to_int(&setting) < 0 ? &cores : &setting);
    carom_world_set_thread_count(s->world, count < 1                   ? 1
                                           : count > CAROM_MAX_THREADS ? CAROM_MAX_THREADS
                                                                       : (uint32_t)count);
}

static void watch_influenced(const space *s)
{
    for (size_t i = 0; i < s->influences.count; i++) {
        const object *const body = rid_get(s->influences.items[i].body, BODY);
        if (body) object_watch(body);
    }
}

static void push(object *o)
{
    carom_world *const world = o->space->world;
    const environment around = o->omits_forces ? (environment){0} : environment_of(o);
    const float gravity_scale = around.is_uniform ? o->values[BODY_PARAM_GRAVITY_SCALE] : 0;
    if (gravity_scale != o->gravity_scale || around.linear_damping != o->linear_damping ||
        around.angular_damping != o->angular_damping) {
        carom_body_set_gravity_scale(world, o->id, o->gravity_scale = gravity_scale);
        carom_body_set_damping(world, o->id, o->linear_damping = around.linear_damping,
                               o->angular_damping = around.angular_damping);
    }
    const carom_vec3 weight = around.is_uniform ? ZERO : scaled(around.gravity, o->values[BODY_PARAM_MASS]);
    const carom_vec3 force = add(o->constant_force, weight);
    o->is_driven = !o->omits_forces && !(is_zero(force) && is_zero(o->constant_torque));
    o->is_weightless = !o->is_driven && is_zero(around.gravity);
    if (o->is_driven) carom_body_apply_steady_force(world, o->id, force, o->constant_torque);
}

/* Godot has one call to move a kinematic body and to teleport it. A move of more than its own size is a teleport, or it
 * would strike everything on the way. */
static bool is_teleport(const object *o)
{
    carom_pos low, high;
    return !carom_body_get_bounds(o->space->world, o->id, &low, &high) &&
           length(sub(o->target.origin, o->transform.origin)) > length(sub(narrowed(high), narrowed(low)));
}

static void steer(object *o)
{
    carom_world *const world = o->space->world;
    const carom_pose target = pose_of(o->target, NULL);
    const bool moves = !is_same_transform(&o->target, &o->transform), teleports = moves && is_teleport(o);
    if (teleports) carom_body_set_pose(world, o->id, target.position, target.rotation);
    if (moves && !teleports)
        carom_body_move_to(world, o->id, target.position, target.rotation, o->space->step);
    else
        carom_body_set_velocity(world, o->id, ZERO, ZERO);
    body_read_state(o);
    if (!is_zero(o->surface.angular))
        carom_body_set_angular_velocity(world, o->id, add(o->velocity.angular, o->surface.angular));
}

/* Returns whether the body has moved. */
static bool finish_steering(object *o)
{
    const bool has_moved = !is_same_transform(&o->target, &o->transform);
    o->transform = o->target;
    if (is_zero(o->surface.angular)) return has_moved;
    const carom_pose pose = pose_of(o->target, NULL);
    carom_body_set_pose(o->space->world, o->id, pose.position, pose.rotation);
    carom_body_set_angular_velocity(o->space->world, o->id, o->velocity.angular);
    return true;
}

static bool is_steered(const object *o) { return o->mode == BODY_MODE_KINEMATIC || !is_zero(o->surface.angular); }

/* By itself, Carom lets a body sleep only if something supports it. */
static void sleep_if_adrift(object *o)
{
    const bool is_slow = o->is_weightless && !o->is_asleep && o->can_sleep && !o->joints.count &&
                         length(o->velocity.linear) < SLEEP_SPEED && length(o->velocity.angular) < SLEEP_SPEED;
    o->slow_time = is_slow ? o->slow_time + o->space->step : 0;
    if (o->slow_time < TIME_TO_SLEEP) return;
    o->slow_time = 0;
    carom_body_sleep(o->space->world, o->id);
}

static void finish(object *o)
{
    space *const s = o->space;
    const bool was_asleep = o->is_asleep;
    o->incoming = o->velocity;
    if (is_dynamic(o)) {
        body_read_state(o);
        sleep_if_adrift(o);
    }
    const bool is_busy = is_dynamic(o) ? !o->is_asleep : (is_steered(o) && finish_steering(o)) || o->max_contacts > 0;
    if (is_busy || (is_dynamic(o) && !was_asleep)) {
        PUSH(s->unsynced, o->rid);
        if (o->max_contacts > 0) PUSH(s->reporters, o);
    }
    set_bit(&s->due, o, is_dynamic(o) ? o->is_driven : is_busy);
    set_bit(&s->watched, o, is_busy || o->is_driven);
    if (!is_busy) o->incoming = (velocity){0};
}

static void read_events(const space *s)
{
    carom_events events = {0};
    carom_world_get_events(s->world, &events);
    for (size_t i = 0; i < events.count; i++) {
        const carom_event *const event = carom_event_at(events, i);
        if (event->kind == CAROM_EVENT_BODY_WOKE) object_watch(object_of(s, event->a.body));
        if (event->kind == CAROM_EVENT_BODY_RAN_AWAY)
            GD_ERROR("A body went over 1e9 m away or 1e7 m/s. It is stopped until it enters the space again.");
    }
}

void space_step(space *s, float step)
{
    if (!(step > 0)) return; /* Engine.time_scale may be zero */
    if (s->step == 0) start_threads(s);
    s->step = fminf(step, 1);
    const bool is_uniform = s->default_area->area->values[AREA_PARAM_GRAVITY_IS_POINT] == 0;
    carom_world_set_gravity(s->world, is_uniform ? area_gravity_at(s->default_area, ZERO) : ZERO);
    space_commit(s);

    watch_influenced(s);
    overlaps_find(s);
    influences_find(s);
    watch_influenced(s);

    size_t slot = 0;
    for (object *o; (o = next_in(s, &s->due, &slot));) {
        o->is_driven = false;
        if (is_dynamic(o))
            push(o);
        else if (is_steered(o))
            steer(o);
    }
    carom_world_step(s->world, s->step);
    read_events(s);
    slot = 0;
    for (object *o; (o = next_in(s, &s->watched, &slot));) finish(o);
    contacts_gather(s);
}

static void sync_body(gd_rid rid)
{
    object *o = rid_get(rid, BODY);
    if (o && o->space && !gd_is_nil(&o->on_integrate) && !o->space->is_restoring) {
        gd_variant arguments[] = {body_direct_state(o), gd_copy(&o->integrate_argument)};
        gd_call_back(&o->on_integrate, arguments, gd_is_nil(&arguments[1]) ? 1 : 2);
        gd.variant_destroy(&arguments[1]);
        o = rid_get(rid, BODY);
    }
    if (!o || !o->space || gd_is_nil(&o->on_sync)) return;
    const gd_variant state = body_direct_state(o);
    gd_call_back(&o->on_sync, &state, 1);
}

void space_call_back(gd_rid rid)
{
    space *s = rid_get(rid, SPACE);
    server.callback_depth++;
    for (size_t i = 0; s && i < s->unsynced.count; i++) {
        if (i + LOOKAHEAD < s->unsynced.count) prefetch(rid_get(s->unsynced.items[i + LOOKAHEAD], BODY));
        sync_body(s->unsynced.items[i]);
        s = rid_get(rid, SPACE);
    }
    if (s) {
        s->unsynced.count = 0;
        overlaps_report(s);
    }
    server.callback_depth--;
}
