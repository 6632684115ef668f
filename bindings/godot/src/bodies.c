/* A body's settings. */
#include "server.h"

_Static_assert((int)BODY_AXIS_LINEAR_X == CAROM_LOCK_LINEAR_X && (int)BODY_AXIS_ANGULAR_Z == CAROM_LOCK_ANGULAR_Z,
               "Godot's axes are Carom's locks");

gd_rid body_create(void)
{
    object *const o = object_create(BODY);
    o->mode = BODY_MODE_RIGID;
    o->can_sleep = true;
    o->priority = o->values[BODY_PARAM_FRICTION] = o->values[BODY_PARAM_MASS] = o->values[BODY_PARAM_GRAVITY_SCALE] = 1;
    return o->rid;
}

void body_set_mode(object *o, gd_BodyMode mode)
{
    if (mode == o->mode) return;
    const gd_transform wanted = o->mode == BODY_MODE_KINEMATIC ? o->target : o->transform;
    o->mode = mode;
    o->target = o->transform;
    o->surface = (velocity){0};
    if (!is_dynamic(o)) o->velocity = (velocity){0};
    object_changed(o);
    if (o->id.bits) object_commit(o);
    object_set_transform(o, wanted);
}

static bool is_valid_value(gd_BodyParameter param, float value)
{
    if (isfinite(value) && (param != BODY_PARAM_MASS || value > 0)) return true;
    GD_ERROR("Body parameter %d cannot be %g.", param, (double)value);
    return false;
}

void body_set_param(object *o, gd_BodyParameter param, const gd_variant *value)
{
    if (param == BODY_PARAM_INERTIA)
        gd_unwrap(value, GD(VECTOR3), &o->given_moments);
    else if (param == BODY_PARAM_CENTER_OF_MASS)
        o->has_given_centre |= gd_unwrap(value, GD(VECTOR3), &o->given_centre);
    else if (is_valid_value(param, (float)gd_to_float(value)))
        o->values[param] = (float)gd_to_float(value);
    o->is_mass_changed |= param == BODY_PARAM_MASS || param == BODY_PARAM_INERTIA || param == BODY_PARAM_CENTER_OF_MASS;
    object_changed(o);
}

gd_variant body_get_param(object *o, gd_BodyParameter param)
{
    switch (param) {
    case BODY_PARAM_INERTIA: return gd_vector(o->given_moments);
    case BODY_PARAM_CENTER_OF_MASS: return gd_vector(o->given_centre);
    case BODY_PARAM_LINEAR_DAMP_MODE:
    case BODY_PARAM_ANGULAR_DAMP_MODE: return gd_int((int64_t)o->values[param]);
    default: return gd_float(o->values[param]);
    }
}

void body_reset_mass_properties(object *o)
{
    o->has_given_centre = false;
    o->given_centre = o->given_moments = ZERO;
    o->is_mass_changed = true;
    object_changed(o);
}

void body_set_axis_lock(object *o, gd_BodyAxis axis, bool is_locked)
{
    o->locks = is_locked ? o->locks | axis : o->locks & ~(uint32_t)axis;
    object_changed(o);
}

bool body_is_axis_locked(object *o, gd_BodyAxis axis) { return o->locks & axis; }

void body_add_collision_exception(object *o, gd_rid other)
{
    if (!rid_list_has(&o->exceptions, other)) PUSH(o->exceptions, other);
    object_changed(o);
}

void body_remove_collision_exception(object *o, gd_rid other)
{
    rid_list_remove(&o->exceptions, other);
    object_changed(o);
}

void body_get_collision_exceptions(object *o, gd_array *result)
{
    gd_variant array = gd_wrap(GD(ARRAY), result); /* the two share their items */
    for (size_t i = 0; i < o->exceptions.count; i++) {
        const gd_variant other = gd_wrap(GD(RID), &o->exceptions.items[i]);
        if (rid_kind_of(o->exceptions.items[i]) == BODY) gd_call(&array, "push_back", &other, 1);
    }
    gd.variant_destroy(&array);
}

void body_set_state_sync_callback(object *o, const gd_callable *callable)
{
    gd_replace(&o->on_sync, gd_wrap_callable(callable));
}

void body_set_force_integration_callback(object *o, const gd_callable *callable, const gd_variant *argument)
{
    gd_replace(&o->on_integrate, gd_wrap_callable(callable));
    gd_replace(&o->integrate_argument, gd_copy(argument));
}

gd_variant body_direct_state(object *o)
{
    if (gd_is_nil(&o->direct_state)) {
        void *const state = gd_instantiate("PhysicsDirectBodyState3DExtension", "CaromBodyState", o);
        o->direct_state = gd_wrap(GD(OBJECT), &state);
    }
    return o->direct_state;
}

/* A character asks this of the platform that it last stood on, which may be gone, so that is no error. */
void *body_get_direct_state(gd_rid rid)
{
    object *const o = rid_get(rid, BODY);
    if (!o || !o->space) return NULL;
    object_commit(o);
    const gd_variant variant = body_direct_state(o);
    void *state = NULL;
    gd_unwrap(&variant, GD(OBJECT), &state);
    return state;
}

void *body_get_space_state(object *o) { return o->space ? space_get_direct_state(o->space) : NULL; }
float body_get_step(object *o) { return o->space ? o->space->step : 0; }
