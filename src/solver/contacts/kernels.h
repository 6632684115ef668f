/* The contact solver's kernels. */
#ifndef CAROM_SOLVER_CONTACTS_KERNELS_H
#define CAROM_SOLVER_CONTACTS_KERNELS_H

#include "core/tuning.h"
#include "solver/batch.h"

/* A bundle holds contacts of one type, so that simple ones stay cheap. */
typedef enum crm_contact_type {
    CRM_POINT_CONTACT, /* one point */
    CRM_PATCH_CONTACT, /* a manifold of up to four points, with twist friction */
    /* One to four points, solved as a patch, where either material has a separate static friction, rolling or spinning
     * resistance, or a surface velocity; or where the force is bounded, or a side is immovable. */
    CRM_EXTENDED_CONTACT,
    CRM_CONTACT_TYPES,
} crm_contact_type;

typedef crm_constraint_kernels crm_contact_kernels;
CRM_DECLARE_KERNELS(crm_contact_kernels)

/* The strain to assume for a pair that has no load yet: that of the upper body's weight on the lower one. A real load
 * takes some steps to build up, and by then a heavy body would have sunk into a light one. */
static inline float crm_expected_strain(const crm_scene *scene, const crm_step *step, crm_constraint constraint)
{
    const crm_pair_axis axis = scene->pairs->axis[constraint.item];
    const float a = scene->bodies->inertia[crm_row_of_node(scene->bodies, constraint.a)].inverse_mass;
    const float b = scene->bodies->inertia[crm_row_of_node(scene->bodies, constraint.b)].inverse_mass;
    const float pull = vec3_dot(axis.normal, step->gravity), upper = pull < 0 ? b : a;
    const float inverse_omega = step->h / (2 * (float)CRM_PI * CRM_CONTACT_FREQUENCY * step->frequency_scale);
    return upper > 0 ? fabsf(pull) * inverse_omega * inverse_omega * (a + b) / (upper * axis.size) : 0;
}

#endif
