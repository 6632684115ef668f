/* The soft contact solver's kernels. */
#ifndef CAROM_SOLVER_CONTACTS_KERNELS_H
#define CAROM_SOLVER_CONTACTS_KERNELS_H

#include "core/tuning.h"
#include "solver/batch.h"

/* Contacts are bundled with their like, so that simple ones stay cheap. */
typedef enum crm_contact_form {
    CRM_POINT_CONTACT, /* one point */
    CRM_PATCH_CONTACT, /* up to four, and friction against twisting */
    CRM_RICH_CONTACT,  /* a patch with static friction, rolling resistance or a moving surface */
    CRM_CONTACT_FORMS,
} crm_contact_form;

typedef crm_constraint_kernels crm_contact_kernels;
CRM_DECLARE_KERNELS(crm_contact_kernels)

/* A load takes some steps to build up, by when a heavy body has crushed a light one. So a pair that bears none yet is
 * judged by the weight of its upper body on its lower one. */
static inline float crm_expected_strain(const crm_scene *scene, const crm_step *step, crm_link link)
{
    const crm_pair_axis axis = scene->pairs->axis[link.item];
    const float a = scene->bodies->inertia[crm_row_of_node(scene->bodies, link.a)].inverse_mass;
    const float b = scene->bodies->inertia[crm_row_of_node(scene->bodies, link.b)].inverse_mass;
    const float pull = vec3_dot(axis.normal, step->gravity), upper = pull < 0 ? b : a;
    const float period = step->h / (2 * (float)CRM_PI * CRM_CONTACT_CYCLES * step->shortness);
    return upper > 0 ? fabsf(pull) * period * period * (a + b) / (upper * axis.size) : 0;
}

static inline crm_link crm_link_of_pair(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const uint32_t flags = pairs->flags[pair], *const body = scene->colliders->body;
    const crm_contact_form plain_form = flags & CRM_PAIR_HAS_PATCH ? CRM_PATCH_CONTACT : CRM_POINT_CONTACT;
    const uint32_t row_a = crm_body_row(scene->bodies, body[pairs->a[pair]]),
                   row_b = crm_body_row(scene->bodies, body[pairs->b[pair]]);
    return (crm_link){
        .a = flags & CRM_PAIR_A_DYNAMIC ? crm_node_of_row(scene->bodies, row_a) : 0,
        .b = flags & CRM_PAIR_B_DYNAMIC ? crm_node_of_row(scene->bodies, row_b) : 0,
        .other_row = flags & CRM_PAIR_A_DYNAMIC ? row_b : row_a,
        .item = pair,
        .strain = pairs->strain[pair],
        .size = pairs->axis[pair].size,
        .contact = pairs->contact[pair],
        .form = flags & CRM_PAIR_RICH ? CRM_RICH_CONTACT : plain_form,
    };
}

#endif
