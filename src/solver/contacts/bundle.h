/* Contacts as the solver holds them during a step, one per lane. Each type of bundle is a prefix of the next, so one
 * function serves all three, given the type. */
#ifndef CAROM_SOLVER_CONTACTS_BUNDLE_H
#define CAROM_SOLVER_CONTACTS_BUNDLE_H

#include "core/assert.h"
#include "solver/bundle_access.h"
#include "solver/contact_frame.h"
#include "solver/contacts/kernels.h"

typedef struct normal_row {
    wide gap;           /* at the start of the step; negative for penetration */
    wide mass, impulse; /* the effective mass, and the accumulated impulse of one substep */
} normal_row;

typedef struct contact_bundle {
    wide_index row_a, row_b;       /* each body's index in the columns of crm_bodies; not Jacobian rows */
    uint32_t dynamic_a, dynamic_b; /* a bit for each lane whose body is dynamic */
    wide_contact_frame frame;
    wide bias_rate, max_bias, mass_scale; /* see soft_constraint.h; max_bias is negative */
    wide friction, friction_mass;
    wide_vec2 friction_impulse;
    wide_vec2 tangent_by_normal; /* this and the other x_by_y are blocks of K */
    wide total_impulse;          /* the normal impulse, summed over the substeps so far */
    wide gap_change;             /* along the normal at the centre, since the step began */
    normal_row point[MAX_POINTS];
    /* A point contact ends after point[0]. */
    wide_vec2 lever[MAX_POINTS];
    wide_vec2 tilt; /* the relative rotation about the tangents, since the step began */
    wide_symmetric normal_block;
    wide diagonal_coupling[MAX_POINTS / 2]; /* the element of K between points 2 i and 2 i + 1 */
    wide_vec2 tangent_by_tilt_x, tangent_by_tilt_y;
    wide_vec3 twist_by_normal;
    wide twist_mass, twist_impulse;
    wide twist_arm[MAX_POINTS]; /* each point's distance from the centre */
    /* A patch contact ends here. */
    wide_vec2 surface_velocity; /* b's relative to a's, as on a conveyor */
    wide rolling_resistance, spinning_resistance, rolling_mass;
    wide_vec2 rolling_impulse;
    wide max_load;
} contact_bundle;

#define POINT_BUNDLE_BYTES (offsetof(contact_bundle, point) + sizeof(normal_row))
#define PATCH_BUNDLE_BYTES offsetof(contact_bundle, surface_velocity)

WIDE_INLINE size_t points_of(crm_contact_type type) { return type == CRM_POINT_CONTACT ? 1 : MAX_POINTS; }

WIDE_INLINE size_t bytes_of(crm_contact_type type)
{
    if (type == CRM_POINT_CONTACT) return POINT_BUNDLE_BYTES;
    return type == CRM_PATCH_CONTACT ? PATCH_BUNDLE_BYTES : sizeof(contact_bundle);
}

/* The bundle that holds the batch's contact number `first`. */
WIDE_INLINE contact_bundle *bundle_at(const crm_batch *batch, crm_contact_type type, uint32_t first)
{
    CRM_ASSERT(first < batch->count && first % WIDE_LANES == 0);
    return (contact_bundle *)((char *)batch->bundles + first / WIDE_LANES * bytes_of(type));
}

/* Prefetches one portion of the bundles to come: see bundle_access.h. Batches of different types follow one another in
 * memory, so every type prefetches the same distance ahead, that of one patch bundle. If the distance varied, some
 * cache lines would be skipped where the type changes. */
WIDE_INLINE void prefetch_portion(const contact_bundle *bundle, crm_contact_type type, size_t portion)
{
    prefetch_portion_of(bundle, PATCH_BUNDLE_BYTES, type == CRM_POINT_CONTACT ? POINT_BUNDLE_BYTES : PATCH_BUNDLE_BYTES,
                        portion);
}

WIDE_INLINE wide gap_now(const contact_bundle *bundle, crm_contact_type type, size_t point)
{
    if (type == CRM_POINT_CONTACT) return wide_add(bundle->point[0].gap, bundle->gap_change);
    const wide_vec3 gap_change = {bundle->tilt.x, bundle->tilt.y, bundle->gap_change};
    return wide_add(bundle->point[point].gap, at_lever(gap_change, bundle->lever[point].x, bundle->lever[point].y));
}

/* The sum of the normal impulses. */
WIDE_INLINE wide load_of(const contact_bundle *bundle, crm_contact_type type)
{
    wide load = bundle->point[0].impulse;
    for (size_t i = 1; i < points_of(type); i++) load = wide_add(load, bundle->point[i].impulse);
    return load;
}

/* Defines name##_point and name##_patch from `call`, which may use batch, type, first and end. Extended contacts share
 * the second, as a copy for them would save only a branch. */
#define FOR_TYPE(function, which, call)                                            \
    void WIDE_NAME(function)(const crm_batch *batch, uint32_t first, uint32_t end) \
    {                                                                              \
        const crm_contact_type type = which;                                       \
        call;                                                                      \
    }
#define FOR_EACH_TYPE(name, call)                   \
    FOR_TYPE(name##_point, CRM_POINT_CONTACT, call) \
    FOR_TYPE(name##_patch, batch->type == CRM_EXTENDED_CONTACT ? CRM_EXTENDED_CONTACT : CRM_PATCH_CONTACT, call)
#define EACH_TYPE(name) WIDE_NAME(name##_point), WIDE_NAME(name##_patch)

crm_batch_kernel EACH_TYPE(crm_prepare), EACH_TYPE(crm_store);

/* For after bodies have turned. With its old inertia, a thin body would be spun about an axis that is no longer its
 * light one, and gain much energy. This takes up the new inertia, in the warm start too. */
void WIDE_NAME(crm_follow_thin_bodies)(const crm_batch *batch, contact_bundle *bundle);

#endif
