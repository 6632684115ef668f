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

/* Field by field, because a copy of a struct that was just built would wait for its narrow stores. */
static inline void crm_read_constraint(const crm_scene *scene, uint32_t pair, crm_constraint *constraint)
{
    const crm_pairs *const pairs = scene->pairs;
    const uint32_t flags = pairs->flags[pair], *const body = scene->colliders->body;
    const crm_contact_type plain_type = flags & CRM_PAIR_HAS_PATCH ? CRM_PATCH_CONTACT : CRM_POINT_CONTACT;
    const uint32_t row_a = crm_body_row(scene->bodies, body[pairs->a[pair]]),
                   row_b = crm_body_row(scene->bodies, body[pairs->b[pair]]);
    constraint->a = flags & CRM_PAIR_A_DYNAMIC ? crm_node_of_row(scene->bodies, row_a) : 0;
    constraint->b = flags & CRM_PAIR_B_DYNAMIC ? crm_node_of_row(scene->bodies, row_b) : 0;
    constraint->other_row = flags & CRM_PAIR_A_DYNAMIC ? row_b : row_a;
    constraint->item = pair;
    constraint->strain = pairs->strain[pair];
    constraint->size = pairs->axis[pair].size;
    constraint->contact = pairs->contact[pair];
    constraint->flags = flags & CRM_PAIR_BURIED ? CRM_CONSTRAINT_BURIED : 0;
    constraint->type = (uint8_t)(flags & (CRM_PAIR_EXTENDED_MATERIAL | CRM_PAIR_A_IMMOVABLE | CRM_PAIR_B_IMMOVABLE)
                                     ? CRM_EXTENDED_CONTACT
                                     : plain_type);
    constraint->extra_stiffness = 0;
}

#endif
