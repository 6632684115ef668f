/* A body's pose, velocity and sleep, and the forces on it. Both the server and the body's direct state call these. */
#include "server.h"

void body_read_state(object *o)
{
    carom_body_state state;
    if (!o->id.bits || carom_body_get_state(o->space->world, o->id, &state)) return;
    o->velocity = (velocity){state.linear_velocity, state.angular_velocity};
    o->is_asleep = false;
    if (!is_dynamic(o)) return;
    o->transform = transform_of(&state, o->scale);
    if (is_zero(state.linear_velocity) && is_zero(state.angular_velocity))
        carom_body_is_asleep(o->space->world, o->id, &o->is_asleep);
}

/* While a frame is restored, nodes run their callbacks again. The frame already has what those did. */
static bool is_frozen(const object *o) { return o->space && o->space->is_restoring; }

/* Whether Carom has a dynamic body to push. */
static bool prepare_push(object *o, const char *caller)
{
    if (!o->space) gd_error(caller, "A body cannot be pushed until it is in a space. Add its node to the tree first.");
    if (!o->space || is_frozen(o) || !is_dynamic(o)) return false;
    object_commit(o);
    object_watch(o);
    o->slow_time = 0;
    return o->id.bits;
}

static void set_velocity(object *o, velocity v)
{
    if (is_frozen(o)) return;
    if (!(length(v.linear) <= CAROM_MAX_SPEED && length(v.angular) <= CAROM_MAX_SPEED)) {
        GD_ERROR("A velocity is ignored, because it is not finite or is over 1e7.");
    } else if (!is_dynamic(o)) {
        o->surface = v;
        object_changed(o);
    } else if (!o->id.bits) {
        o->velocity = v;
        o->is_asleep = o->is_asleep && is_zero(v.linear) && is_zero(v.angular);
    } else if (prepare_push(o, __func__)) {
        carom_body_set_velocity(o->space->world, o->id, v.linear, v.angular);
        body_read_state(o);
    }
}

static velocity settable_velocity(const object *o) { return is_dynamic(o) ? o->velocity : o->surface; }
void body_set_linear_velocity(object *o, carom_vec3 v) { set_velocity(o, (velocity){v, settable_velocity(o).angular}); }
void body_set_angular_velocity(object *o, carom_vec3 v) { set_velocity(o, (velocity){settable_velocity(o).linear, v}); }
void body_set_transform(object *o, gd_transform transform) { object_set_transform(o, transform); }

void body_set_axis_velocity(object *o, carom_vec3 v)
{
    const carom_vec3 now = settable_velocity(o).linear, axis = unit(v);
    body_set_linear_velocity(o, add(sub(now, scaled(axis, dot(axis, now))), v));
}

void body_set_sleep_state(object *o, bool is_asleep)
{
    if (!o->id.bits) {
        o->is_asleep = is_asleep;
    } else if (prepare_push(o, __func__) && (o->can_sleep || !is_asleep)) {
        (is_asleep ? carom_body_sleep : carom_body_wake)(o->space->world, o->id);
        body_read_state(o);
    }
}

void body_set_state(object *o, gd_BodyState state, const gd_variant *value)
{
    gd_transform transform;
    carom_vec3 v;
    if (state == BODY_STATE_TRANSFORM && gd_unwrap(value, GD(TRANSFORM3D), &transform))
        object_set_transform(o, transform);
    if (state == BODY_STATE_LINEAR_VELOCITY && gd_unwrap(value, GD(VECTOR3), &v)) body_set_linear_velocity(o, v);
    if (state == BODY_STATE_ANGULAR_VELOCITY && gd_unwrap(value, GD(VECTOR3), &v)) body_set_angular_velocity(o, v);
    if (state == BODY_STATE_SLEEPING) body_set_sleep_state(o, gd_to_int(value));
    if (state == BODY_STATE_CAN_SLEEP) {
        o->can_sleep = gd_to_int(value);
        object_changed(o);
    }
}

gd_variant body_get_state(object *o, gd_BodyState state)
{
    bool is_asleep = o->is_asleep;
    switch (state) {
    case BODY_STATE_TRANSFORM: return gd_wrap(GD(TRANSFORM3D), &o->transform);
    case BODY_STATE_LINEAR_VELOCITY: return gd_vector(o->velocity.linear);
    case BODY_STATE_ANGULAR_VELOCITY: return gd_vector(o->velocity.angular);
    case BODY_STATE_SLEEPING:
        if (o->id.bits) carom_body_is_asleep(o->space->world, o->id, &is_asleep);
        return gd_bool(is_asleep);
    default: return gd_bool(o->can_sleep);
    }
}

static gd_basis rotation_of(const object *o)
{
    return stretched(o->transform.basis, (carom_vec3){1 / o->scale.x, 1 / o->scale.y, 1 / o->scale.z});
}

/* From the body's origin, in the world's axes, as are the positions of forces. */
carom_vec3 body_get_center_of_mass(object *o) { return times(rotation_of(o), o->inertia.centre); }
float body_get_inverse_mass(object *o) { return is_dynamic(o) ? 1 / o->values[BODY_PARAM_MASS] : 0; }
gd_basis body_get_principal_inertia_axes(object *o) { return product(rotation_of(o), o->inertia.axes); }

static carom_vec3 free_angular_axes(const object *o)
{
    const uint32_t locks = locks_of(o);
    return (carom_vec3){locks & CAROM_LOCK_ANGULAR_X ? 0.0f : 1.0f, locks & CAROM_LOCK_ANGULAR_Y ? 0.0f : 1.0f,
                        locks & CAROM_LOCK_ANGULAR_Z ? 0.0f : 1.0f};
}

gd_basis body_get_inverse_inertia_tensor(object *o)
{
    gd_basis axes = body_get_principal_inertia_axes(o);
    if (locks_of(o)) axes = transposed(stretched(transposed(axes), free_angular_axes(o)));
    return product(stretched(axes, o->inertia.inverse_moments), transposed(axes));
}

/* About the body's own axes. */
carom_vec3 body_get_inverse_inertia(object *o)
{
    const gd_basis axes = o->inertia.axes,
                   tensor = product(stretched(axes, o->inertia.inverse_moments), transposed(axes));
    return mul((carom_vec3){tensor.rows[0].x, tensor.rows[1].y, tensor.rows[2].z}, free_angular_axes(o));
}

carom_vec3 body_velocity_at(object *o, velocity v, carom_vec3 offset)
{
    const carom_vec3 arm = sub(offset, body_get_center_of_mass(o));
    return add(add(v.linear, o->surface.linear), cross(add(v.angular, o->surface.angular), arm));
}

carom_vec3 body_get_velocity_at_local_position(object *o, carom_vec3 offset)
{
    return body_velocity_at(o, o->velocity, offset);
}

static carom_vec3 torque_of(object *o, carom_vec3 force, carom_vec3 offset)
{
    object_commit(o);
    return cross(sub(offset, body_get_center_of_mass(o)), force);
}

static void apply_impulse(object *o, carom_vec3 linear, carom_vec3 angular)
{
    if (!prepare_push(o, __func__)) return;
    if (!carom_body_apply_impulse(o->space->world, o->id, linear))
        carom_body_apply_angular_impulse(o->space->world, o->id, angular);
    body_read_state(o);
}

static void apply_force(object *o, carom_vec3 force, carom_vec3 torque)
{
    if (prepare_push(o, __func__) && !o->omits_forces && !carom_body_apply_force(o->space->world, o->id, force))
        carom_body_apply_torque(o->space->world, o->id, torque);
}

static void set_constant(object *o, carom_vec3 force, carom_vec3 torque)
{
    if (is_frozen(o) || (is_zero(sub(force, o->constant_force)) && is_zero(sub(torque, o->constant_torque)))) return;
    if (!isfinite(length(force) + length(torque))) {
        GD_ERROR("A constant force or torque is ignored, because it is not finite.");
        return;
    }
    o->constant_force = force;
    o->constant_torque = torque;
    if (o->id.bits) body_set_sleep_state(o, false);
    if (!is_dynamic(o)) object_changed(o);
}

static void add_constant(object *o, carom_vec3 force, carom_vec3 torque)
{
    set_constant(o, add(o->constant_force, force), add(o->constant_torque, torque));
}

void body_apply_central_impulse(object *o, carom_vec3 impulse) { apply_impulse(o, impulse, ZERO); }
void body_apply_impulse(object *o, carom_vec3 impulse, carom_vec3 at)
{
    apply_impulse(o, impulse, torque_of(o, impulse, at));
}
void body_apply_torque_impulse(object *o, carom_vec3 impulse) { apply_impulse(o, ZERO, impulse); }
void body_apply_central_force(object *o, carom_vec3 force) { apply_force(o, force, ZERO); }
void body_apply_force(object *o, carom_vec3 force, carom_vec3 at) { apply_force(o, force, torque_of(o, force, at)); }
void body_apply_torque(object *o, carom_vec3 torque) { apply_force(o, ZERO, torque); }
void body_add_constant_central_force(object *o, carom_vec3 force) { add_constant(o, force, ZERO); }
void body_add_constant_force(object *o, carom_vec3 force, carom_vec3 at)
{
    add_constant(o, force, torque_of(o, force, at));
}
void body_add_constant_torque(object *o, carom_vec3 torque) { add_constant(o, ZERO, torque); }
void body_set_constant_force(object *o, carom_vec3 force) { set_constant(o, force, o->constant_torque); }
void body_set_constant_torque(object *o, carom_vec3 torque) { set_constant(o, o->constant_force, torque); }

carom_vec3 body_get_total_gravity(object *o) { return environment_of(o).gravity; }
float body_get_total_linear_damp(object *o) { return environment_of(o).linear_damping; }
float body_get_total_angular_damp(object *o) { return environment_of(o).angular_damping; }

/* For a custom integrator that wants one step of the usual gravity and damping. */
void body_integrate_forces(object *o)
{
    const environment around = environment_of(o);
    const float step = body_get_step(o);
    const carom_vec3 linear = scaled(o->velocity.linear, fmaxf(1 - around.linear_damping * step, 0));
    const carom_vec3 angular = scaled(o->velocity.angular, fmaxf(1 - around.angular_damping * step, 0));
    if (is_dynamic(o)) set_velocity(o, (velocity){add(linear, scaled(around.gravity, step)), angular});
}
