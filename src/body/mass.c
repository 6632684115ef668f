/* Mass properties of a compound body, by the parallel axis theorem:
 *
 *     m = sum m_i,    c = sum m_i c_i / m,    I = sum (R_i I_i R_i^T + m_i (|r_i|^2 1 - r_i r_i^T)),    r_i = c_i - c
 *
 * I is then diagonalised, and stored as principal moments and axes. */
#include "body/mass.h"

#include "core/tuning.h"

#include "shape/tensor.h"

/* A body with no massive collider acts as a solid sphere of 1 kg and radius 0.5 m. */
static const float FALLBACK_MASS = 1, FALLBACK_UNIT_MOMENT = 0.1f, FALLBACK_RADIUS = 0.5f;

static float clamp_mass(double mass) { return (float)fmin(fmax(mass, CRM_MIN_MASS), CRM_MAX_MASS); }

static double collider_mass(const crm_colliders *colliders, uint32_t collider)
{
    if (colliders->flags[collider] & CRM_COLLIDER_SENSOR) return 0;
    return colliders->source[collider].density * colliders->source[collider].shape->volume;
}

static carom_vec3 collider_centre(const crm_colliders *colliders, uint32_t collider)
{
    return crm_collider_point(colliders, collider, colliders->source[collider].shape->centre_of_mass);
}

static carom_quat collider_axes(const crm_colliders *colliders, uint32_t collider)
{
    const carom_quat placed = colliders->placement[collider].rotation;
    const carom_quat own = colliders->source[collider].shape->principal_axes;
    return own.w == 1 ? placed : quat_normalize(quat_mul(placed, own));
}

typedef struct mass_and_centre {
    double mass;
    carom_vec3 centre;
} mass_and_centre;

static mass_and_centre total_mass(const crm_colliders *colliders, uint32_t first)
{
    double mass = 0, x = 0, y = 0, z = 0;
    for (uint32_t collider = first; collider; collider = colliders->siblings[collider].next) {
        const double own_mass = collider_mass(colliders, collider);
        const carom_vec3 at = collider_centre(colliders, collider);
        mass += own_mass;
        x += own_mass * at.x;
        y += own_mass * at.y;
        z += own_mass * at.z;
    }
    if (mass == 0) return (mass_and_centre){0};
    return (mass_and_centre){mass, {(float)(x / mass), (float)(y / mass), (float)(z / mass)}};
}

/* About the colliders' own centre of mass, for a total mass of 1. */
static crm_principal unit_inertia(const crm_colliders *colliders, uint32_t first, mass_and_centre total)
{
    if (total.mass == 0)
        return (crm_principal){{FALLBACK_UNIT_MOMENT, FALLBACK_UNIT_MOMENT, FALLBACK_UNIT_MOMENT}, QUAT_IDENTITY};
    if (!colliders->siblings[first].next) {
        /* Skip the diagonalisation, so that equal moments stay exactly equal. */
        const double *const moments = colliders->source[first].shape->unit_moments;
        return (crm_principal){{moments[0], moments[1], moments[2]}, collider_axes(colliders, first)};
    }
    crm_tensor sum = {0};
    for (uint32_t collider = first; collider; collider = colliders->siblings[collider].next) {
        const crm_collider_source *const source = &colliders->source[collider];
        crm_tensor_add_part(&sum, collider_mass(colliders, collider) / total.mass, source->shape->unit_moments,
                            collider_axes(colliders, collider),
                            vec3_sub(collider_centre(colliders, collider), total.centre));
    }
    return crm_tensor_principal(sum);
}

carom_mass_def crm_mass_of(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t row)
{
    CRM_ASSERT(row < bodies->rows.count);
    carom_mass_def mass = bodies->mass[row];
    if (!(bodies->flags[row] & CRM_BODY_MASS_STALE) && mass.mass > 0) return mass;

    const mass_and_centre total = total_mass(colliders, bodies->first_collider[row]);
    if (!(mass.given & CAROM_GIVEN_MASS)) mass.mass = total.mass > 0 ? clamp_mass(total.mass) : FALLBACK_MASS;
    if (!(mass.given & CAROM_GIVEN_CENTRE))
        mass.centre = bodies->flags[row] & CRM_BODY_DYNAMIC ? total.centre : vec3_splat(0);
    if (!(mass.given & CAROM_GIVEN_INERTIA)) {
        const crm_principal unit = unit_inertia(colliders, bodies->first_collider[row], total);
        mass.axes = unit.axes;
        mass.moments = isinf(mass.mass) ? vec3_splat(INFINITY)
                                        : (carom_vec3){clamp_mass(mass.mass * unit.moments[0]),
                                                       clamp_mass(mass.mass * unit.moments[1]),
                                                       clamp_mass(mass.mass * unit.moments[2])};
    }
    return mass;
}

static bool is_between(float middle, float a, float b)
{
    return min_float(a, b) <= middle && middle <= max_float(a, b);
}

static void derive_inertia(crm_bodies *bodies, uint32_t row, const carom_mass_def *mass)
{
    bodies->flags[row] &= ~(uint32_t)(CRM_BODY_GYROSCOPIC | CRM_BODY_THIN);
    bodies->inertia[row] = (crm_inertia){.axes = QUAT_IDENTITY};
    if (!(bodies->flags[row] & CRM_BODY_DYNAMIC)) return;

    /* Permute the axes until the middle moment is about y. A rotation of 120 degrees about (1, 1, 1) takes x to y, y to
     * z and z to x. */
    const carom_quat next_axes = {0.5f, 0.5f, 0.5f, 0.5f};
    carom_vec3 inverse = {1 / mass->moments.x, 1 / mass->moments.y, 1 / mass->moments.z};
    carom_quat axes = mass->axes;
    while (!is_between(inverse.y, inverse.x, inverse.z)) {
        inverse = (carom_vec3){inverse.y, inverse.z, inverse.x};
        axes = quat_mul(axes, next_axes);
    }
    bodies->inertia[row] = (crm_inertia){inverse, 1 / mass->mass, axes};

    /* With two angular locks it turns about a fixed axis, and its moment about that never changes. */
    const uint32_t locks = bodies->flags[row] & CRM_BODY_ANGULAR_LOCKS;
    if (inverse.x != inverse.z && inverse.x > 0 && inverse.z > 0 && !(locks & (locks - 1)))
        bodies->flags[row] |=
            CRM_BODY_GYROSCOPIC | (max_float(inverse.x, inverse.z) > CRM_THIN_RATIO * inverse.y ? CRM_BODY_THIN : 0u);
}

static float size_of(const crm_colliders *colliders, uint32_t first)
{
    float size = 0;
    for (uint32_t collider = first; collider; collider = colliders->siblings[collider].next)
        if (!(colliders->flags[collider] & CRM_COLLIDER_SENSOR))
            size = max_float(size, colliders->inner_radius[collider]);
    return size > 0 ? size : FALLBACK_RADIUS;
}

void crm_mass_update(crm_bodies *bodies, crm_colliders *colliders, uint32_t row)
{
    if (!(bodies->flags[row] & CRM_BODY_MASS_STALE)) return;
    const carom_vec3 old_centre = bodies->centre[row];
    const carom_mass_def mass = crm_mass_of(bodies, colliders, row);
    if (mass.given || crm_has_siblings(colliders, bodies->first_collider[row]))
        bodies->mass[row] = mass;
    else if (bodies->mass[row].mass != 0)
        bodies->mass[row] = (carom_mass_def){0};
    bodies->flags[row] &= ~(uint32_t)CRM_BODY_MASS_STALE;
    derive_inertia(bodies, row, &mass);
    bodies->sleep_timer[row] = (crm_sleep_timer){.size = size_of(colliders, bodies->first_collider[row])};

    /* `position` and the colliders' offsets are relative to the centre of mass, so they change if it has moved. */
    const carom_vec3 centre = mass.centre;
    if (vec3_is_zero(vec3_sub(centre, old_centre))) return;
    const carom_quat rotation = bodies->rotation[row];
    const carom_pos origin = pos_add(bodies->position[row].at, vec3_scale(quat_rotate(rotation, old_centre), -1));
    bodies->position[row].at = pos_add(origin, quat_rotate(rotation, centre));
    bodies->centre[row] = centre;
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = colliders->siblings[collider].next) {
        crm_collider_place(colliders, collider, centre);
        crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_CHANGED);
    }
}
