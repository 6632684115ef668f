/* An area's settings, and the gravity and damping that areas give a body. */
#include "server.h"

gd_rid area_create(void)
{
    object *const o = object_create(AREA);
    o->area = allocate(1, sizeof *o->area);
    o->area->vectors[AREA_PARAM_GRAVITY_VECTOR] = (carom_vec3){0, -1, 0};
    o->area->values[AREA_PARAM_GRAVITY] = 9.8f;
    o->area->values[AREA_PARAM_LINEAR_DAMP] = o->area->values[AREA_PARAM_ANGULAR_DAMP] = 0.1f;
    return o->rid;
}

static bool is_vector(gd_AreaParameter param)
{
    return param == AREA_PARAM_GRAVITY_VECTOR || param == AREA_PARAM_WIND_SOURCE || param == AREA_PARAM_WIND_DIRECTION;
}

/* A steady force wakes nothing, so a change of gravity must. */
static void wake_bodies_in(const object *area)
{
    const space *const s = area->area->default_of ? area->area->default_of : area->space;
    if (!s) return;
    for (size_t i = 0; area->area->default_of && i < s->members[0].count; i++)
        if (s->members[0].items[i]->id.bits) body_set_sleep_state(s->members[0].items[i], false);
    for (size_t i = 0; i < s->influences.count; i++) {
        object *const body = rid_get(s->influences.items[i].body, BODY);
        if (body && s->influences.items[i].area == area->rid) body_set_sleep_state(body, false);
    }
}

void area_set_param(object *o, gd_AreaParameter param, const gd_variant *value)
{
    carom_vec3 vector = ZERO;
    if (is_vector(param) && !gd_unwrap(value, GD(VECTOR3), &vector)) return;
    const float number = is_vector(param) ? 0 : (float)gd_to_float(value);
    if (!isfinite(number + length(vector))) {
        GD_ERROR("Area parameter %d is ignored, because it is not finite.", param);
        return;
    }
    if (number != o->area->values[param] || !is_zero(sub(vector, o->area->vectors[param]))) wake_bodies_in(o);
    o->area->values[param] = number;
    o->area->vectors[param] = vector;
}

gd_variant area_get_param(object *o, gd_AreaParameter param)
{
    if (is_vector(param)) return gd_vector(o->area->vectors[param]);
    switch (param) {
    case AREA_PARAM_GRAVITY_IS_POINT: return gd_bool(o->area->values[param] != 0);
    case AREA_PARAM_GRAVITY_OVERRIDE_MODE:
    case AREA_PARAM_LINEAR_DAMP_OVERRIDE_MODE:
    case AREA_PARAM_ANGULAR_DAMP_OVERRIDE_MODE:
    case AREA_PARAM_PRIORITY: return gd_int((int64_t)o->area->values[param]);
    default: return gd_float(o->area->values[param]);
    }
}

void area_set_transform(object *o, gd_transform transform)
{
    if (o->area->values[AREA_PARAM_GRAVITY_IS_POINT] != 0 && !is_same_transform(&transform, &o->transform))
        wake_bodies_in(o);
    object_set_transform(o, transform);
}

static void set_monitor(object *o, bool of_areas, const gd_callable *callable)
{
    gd_replace(&o->area->monitors[of_areas], gd_wrap_callable(callable));
    if (o->space) overlaps_forget(o, of_areas);
}

void area_set_monitor_callback(object *o, const gd_callable *callable) { set_monitor(o, false, callable); }
void area_set_area_monitor_callback(object *o, const gd_callable *callable) { set_monitor(o, true, callable); }

bool area_has_influence(const object *area)
{
    const float *const values = area->area->values;
    return values[AREA_PARAM_GRAVITY_OVERRIDE_MODE] != 0 || values[AREA_PARAM_LINEAR_DAMP_OVERRIDE_MODE] != 0 ||
           values[AREA_PARAM_ANGULAR_DAMP_OVERRIDE_MODE] != 0;
}

static int compare_influences(const void *first, const void *second)
{
    const influence *const a = first, *const b = second;
    if (a->body_slot != b->body_slot) return ORDER(a->body_slot, b->body_slot);
    return a->priority != b->priority ? ORDER(b->priority, a->priority) : ORDER(a->area_slot, b->area_slot);
}

void influences_find(space *s)
{
    s->influences.count = 0;
    for (size_t i = 0; i < s->overlaps.count; i++) {
        const overlap *const at = &s->overlaps.items[i];
        const object *const area = rid_get(at->area, AREA);
        const bool is_repeat = i > 0 && at[-1].area == at->area && at[-1].other == at->other;
        if (!area || at->is_area || is_repeat || !area_has_influence(area)) continue;
        PUSH(s->influences,
             (influence){at->other_slot, at->area_slot, area->area->values[AREA_PARAM_PRIORITY], at->other, at->area});
    }
    SORT(s->influences, compare_influences);
}

carom_vec3 area_gravity_at(const object *area, carom_vec3 point)
{
    const float *const values = area->area->values;
    const carom_vec3 vector = area->area->vectors[AREA_PARAM_GRAVITY_VECTOR];
    if (values[AREA_PARAM_GRAVITY_IS_POINT] == 0) return scaled(vector, values[AREA_PARAM_GRAVITY]);
    const carom_vec3 offset = sub(add(area->transform.origin, times(area->transform.basis, vector)), point);
    const float reach = values[AREA_PARAM_GRAVITY_POINT_UNIT_DISTANCE];
    const float falloff = reach > 0 ? reach * reach / fmaxf(dot(offset, offset), 1e-5f) : 1;
    return scaled(unit(offset), values[AREA_PARAM_GRAVITY] * falloff);
}

/* Gravity, or damping in x, summed over areas from the highest priority down, until one ends the sum. */
typedef struct total {
    carom_vec3 value;
    bool is_final, is_overridden;
} total;

static void take(total *sum, float mode, carom_vec3 value)
{
    if (sum->is_final || mode == AREA_SPACE_OVERRIDE_DISABLED) return;
    const bool replaces = mode == AREA_SPACE_OVERRIDE_REPLACE || mode == AREA_SPACE_OVERRIDE_REPLACE_COMBINE;
    const bool ends = mode == AREA_SPACE_OVERRIDE_REPLACE || mode == AREA_SPACE_OVERRIDE_COMBINE_REPLACE;
    *sum = (total){replaces ? value : add(sum->value, value), ends, true};
}

static size_t first_influence(const space *s, uint32_t slot)
{
    size_t low = 0;
    for (size_t high = s->influences.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (s->influences.items[middle].body_slot < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static float damping_of(const object *body, gd_BodyParameter mode, gd_BodyParameter own, total areas, float by_default)
{
    const float around = areas.value.x + (areas.is_final ? 0 : by_default);
    return fmaxf(body->values[own] + (body->values[mode] == BODY_DAMP_MODE_REPLACE ? 0 : around), 0);
}

environment environment_of(const object *body)
{
    const space *const s = body->space;
    if (!s) return (environment){0};
    total gravity = {0}, linear = {0}, angular = {0};
    for (size_t i = first_influence(s, slot_of(body->id)); i < s->influences.count; i++) {
        if (s->influences.items[i].body != body->rid) break;
        const object *const area = rid_get(s->influences.items[i].area, AREA);
        if (!area) continue;
        const float *const values = area->area->values;
        take(&gravity, values[AREA_PARAM_GRAVITY_OVERRIDE_MODE], area_gravity_at(area, body->transform.origin));
        take(&linear, values[AREA_PARAM_LINEAR_DAMP_OVERRIDE_MODE], (carom_vec3){.x = values[AREA_PARAM_LINEAR_DAMP]});
        take(&angular, values[AREA_PARAM_ANGULAR_DAMP_OVERRIDE_MODE],
             (carom_vec3){.x = values[AREA_PARAM_ANGULAR_DAMP]});
    }
    const float *const defaults = s->default_area->area->values;
    const bool is_uniform = !gravity.is_overridden && defaults[AREA_PARAM_GRAVITY_IS_POINT] == 0;
    take(&gravity, AREA_SPACE_OVERRIDE_COMBINE, area_gravity_at(s->default_area, body->transform.origin));
    return (environment){
        scaled(gravity.value, body->values[BODY_PARAM_GRAVITY_SCALE]),
        damping_of(body, BODY_PARAM_LINEAR_DAMP_MODE, BODY_PARAM_LINEAR_DAMP, linear, defaults[AREA_PARAM_LINEAR_DAMP]),
        damping_of(body, BODY_PARAM_ANGULAR_DAMP_MODE, BODY_PARAM_ANGULAR_DAMP, angular,
                   defaults[AREA_PARAM_ANGULAR_DAMP]),
        is_uniform};
}
