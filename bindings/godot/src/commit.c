/* Makes Carom's body match a changed object. What matches already is left alone, since a change would wake it. */
#include "server.h"

void object_bind(object *o, carom_body_id id)
{
    space *const s = o->space;
    const size_t slot = slot_of(id);
    RESERVE(s->slots, slot + 1);
    RESERVE(s->due, slot / 64 + 1);
    RESERVE(s->watched, slot / 64 + 1);
    if (s->slots.count <= slot) s->slots.count = slot + 1;
    s->slots.items[slot] = o;
    o->id = id;
    exceptions_commit(o);
    o->gravity_scale = NAN; /* the next step sets it */
    object_watch(o);
}

void object_unbind(object *o)
{
    if (o->id.bits) o->space->slots.items[slot_of(o->id)] = NULL;
    o->id.bits = 0;
    for (size_t i = 0; i < o->joints.count; i++) ((joint *)rid_get(o->joints.items[i], JOINT))->id.bits = 0;
}

/* Carom's surfaces can slide but not spin, so a static turntable is a kinematic body that each step puts back. */
static carom_motion motion_of(const object *o)
{
    if (is_dynamic(o)) return CAROM_DYNAMIC;
    return o->mode == BODY_MODE_KINEMATIC || !is_zero(o->surface.angular) ? CAROM_KINEMATIC : CAROM_STATIC;
}

static bool create_body(object *o)
{
    const carom_pose pose = pose_of(o->transform, NULL);
    carom_body_def def = carom_body_def_default();
    def.motion = motion_of(o);
    def.position = pose.position;
    def.rotation = pose.rotation;
    def.user_data = o->rid;
    if (is_dynamic(o) && o->is_asleep && o->can_sleep) {
        def.flags = CAROM_BODY_ASLEEP;
    } else if (is_dynamic(o)) {
        def.linear_velocity = o->velocity.linear;
        def.angular_velocity = o->velocity.angular;
    }
    carom_body_id id;
    if (carom_body_create(o->space->world, &def, &id)) return false;
    object_bind(o, id);
    o->target = o->transform;
    o->is_mass_changed = true;
    return true;
}

/* With no shape to give a moment, Godot's Jolt takes a radius of gyration of 1 m. */
static carom_vec3 given_moments_of(const object *o)
{
    size_t count = 0;
    carom_body_get_colliders(o->space->world, o->id, NULL, 0, &count);
    const float otherwise = count ? 0 : o->values[BODY_PARAM_MASS];
    const carom_vec3 m = o->given_moments;
    return (carom_vec3){m.x > 0 ? m.x : otherwise, m.y > 0 ? m.y : otherwise, m.z > 0 ? m.z : otherwise};
}

/* Godot takes the shapes' inertia about the given centre, and then replaces each moment that is given. */
static void derive_mass(object *o)
{
    carom_mass_def def = carom_mass_def_default();
    def.given = CAROM_GIVEN_MASS;
    def.mass = o->values[BODY_PARAM_MASS];
    const carom_vec3 given = given_moments_of(o), centre = mul(o->given_centre, o->scale);
    const bool has_all = given.x > 0 && given.y > 0 && given.z > 0, has_any = given.x > 0 || given.y > 0 || given.z > 0;
    if (!has_all && (has_any || o->has_given_centre)) {
        carom_body_set_mass(o->space->world, o->id, &def);
        carom_body_get_mass(o->space->world, o->id, &def);
        if (o->has_given_centre && carom_mass_def_move_centre(&def, centre)) GD_ERROR("%s", carom_last_error());
    }
    if (has_any) {
        const gd_basis axes = basis_of(def.axes), tensor = product(stretched(axes, def.moments), transposed(axes));
        def.moments = (carom_vec3){given.x > 0 ? given.x : tensor.rows[0].x, given.y > 0 ? given.y : tensor.rows[1].y,
                                   given.z > 0 ? given.z : tensor.rows[2].z};
        def.axes = (carom_quat){0, 0, 0, 1};
        def.given |= CAROM_GIVEN_INERTIA;
    }
    if (o->has_given_centre) {
        def.centre = centre;
        def.given |= CAROM_GIVEN_CENTRE;
    }
    o->mass = def;
}

static bool has_mass(const carom_mass_def *now, const carom_mass_def *wanted)
{
    return now->given == wanted->given && now->mass == wanted->mass &&
           (!(now->given & CAROM_GIVEN_CENTRE) || is_zero(sub(now->centre, wanted->centre))) &&
           (!(now->given & CAROM_GIVEN_INERTIA) || is_zero(sub(now->moments, wanted->moments)));
}

static void commit_mass(object *o)
{
    carom_world *const world = o->space->world;
    if (o->is_mass_changed) derive_mass(o);
    o->is_mass_changed = false;
    carom_mass_def now;
    carom_body_get_mass(world, o->id, &now);
    if (!has_mass(&now, &o->mass) && !carom_body_set_mass(world, o->id, &o->mass))
        carom_body_get_mass(world, o->id, &now);
    o->inertia.centre = now.centre;
    o->inertia.inverse_moments = (carom_vec3){1 / now.moments.x, 1 / now.moments.y, 1 / now.moments.z};
    o->inertia.axes = basis_of(now.axes);
}

void object_commit(object *o)
{
    if (!o->is_changed || o->space->is_restoring) return;
    o->is_changed = false;
    if (!o->id.bits && !create_body(o)) return;
    carom_world *const world = o->space->world;
    carom_body_def def;
    carom_body_get_def(world, o->id, &def);

    /* A dynamic body cannot have a plane, so it gains and loses one while it is of another kind. */
    const carom_motion motion = motion_of(o);
    if (motion != def.motion && motion != CAROM_DYNAMIC) {
        const carom_mass_def automatic = carom_mass_def_default();
        carom_body_set_motion(world, o->id, motion);
        carom_body_set_mass(world, o->id, &automatic);
        carom_body_set_velocity(world, o->id, ZERO, ZERO);
    }
    o->is_mass_changed |= colliders_commit(o);
    if (motion != def.motion && motion == CAROM_DYNAMIC) carom_body_set_motion(world, o->id, motion);

    if (o->area) return;
    carom_body_set_locks(world, o->id, locks_of(o));
    if (o->can_sleep == ((def.flags & CAROM_BODY_NEVER_SLEEPS) != 0))
        carom_body_set_sleep_allowed(world, o->id, o->can_sleep);
    memset(&o->inertia, 0, sizeof o->inertia);
    if (is_dynamic(o)) commit_mass(o);
    for (size_t i = 0; i < o->joints.count; i++) joint_changed(rid_get(o->joints.items[i], JOINT));
    body_read_state(o);
    object_watch(o);
}

void space_commit(space *s)
{
    if (s->is_restoring) return;
    for (size_t i = 0; i < s->changed_objects.count; i++) {
        object *const o = rid_get_object(s->changed_objects.items[i]);
        if (o && o->space == s) object_commit(o);
    }
    for (size_t i = 0; i < s->changed_joints.count; i++) {
        joint *const j = rid_get(s->changed_joints.items[i], JOINT);
        if (j && j->changed_in == s->rid) joint_commit(j);
    }
    s->changed_objects.count = s->changed_joints.count = 0;
}
