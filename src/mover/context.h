/* The working state of one move of a character. A move first plans, which only reads the world and so may run on any
 * thread, and then acts. It finds where the character will be after the coming step, so its queries look that far
 * ahead.
 *
 * Each file of this folder calls only those before it: queries, slide, surroundings, walk, move, act, arguments,
 * mover_api. */
#ifndef CAROM_MOVER_CONTEXT_H
#define CAROM_MOVER_CONTEXT_H

#include "core/tuning.h"
#include "query/query.h"
#include "world/world.h"

#include <carom/mover.h>

/* Something that the move was stopped by, or ended on. */
typedef struct crm_mover_contact {
    carom_pos point;
    carom_vec3 normal;         /* out of the collider */
    carom_vec3 stride, flight; /* the mover's velocity against it: by its own effort, and by its inertia */
    uint32_t collider, triangle, material_index;
} crm_mover_contact;

/* What planning finds. */
typedef struct crm_plan {
    carom_mover mover;
    carom_pos start; /* where its body begins the step */
    crm_character character;
    carom_vec3 seen_velocity; /* of its body */
    float braking_force;      /* the part of its push force that it spent against its knockback */
    bool is_jostled;
    bool is_resting; /* it stands still, and so does all that is under it, which may therefore sleep */
    uint32_t contact_count;
    crm_mover_contact contacts[CAROM_MAX_MOVER_TOUCHES];
} crm_plan;

/* A checked definition, and what follows from it. */
typedef struct crm_gait {
    carom_mover_def def; /* its `up` has unit length */
    crm_query query;     /* with the user's filter */
    carom_quat rotation; /* of the capsule */
    carom_vec3 gravity;  /* times the mover's gravity scale */
    float radius, half_height, skin;
    float slope_cosine, slope_sine; /* of the steepest walkable slope */
} crm_gait;

typedef struct crm_move {
    const carom_world *world;
    crm_gait gait;
    crm_plan *plan;
    carom_mover *mover; /* the plan's */
    float dt;
    crm_query query;   /* as the gait's, but its filter is that of queries.c */
    uint32_t own_row;  /* of its body, until it acts, if that carries on from its last move; otherwise 0 */
    bool ploughs;      /* it has met a light body, and leaves those that it cannot step on to its own body */
    bool jostles;      /* queries skip other characters */
    bool seeks_ground; /* queries skip what it cannot stand on */
} crm_move;

/* Vertical means along `up`, and horizontal means perpendicular to it. */
static inline float height_of(const crm_move *move, carom_vec3 v) { return vec3_dot(v, move->gait.def.up); }
static inline carom_vec3 upwards(const crm_move *move, float height) { return vec3_scale(move->gait.def.up, height); }
static inline carom_vec3 horizontal_part(const crm_move *move, carom_vec3 v)
{
    return vec3_sub(v, upwards(move, height_of(move, v)));
}
static inline float height_over_feet(const crm_move *move, carom_pos point)
{
    return height_of(move, pos_sub(point, move->mover->position)) + move->gait.half_height + move->gait.radius;
}
static inline bool is_walkable(const crm_move *move, carom_vec3 normal)
{
    return height_of(move, normal) >= move->gait.slope_cosine;
}
static inline carom_vec3 unit_or_zero(carom_vec3 v)
{
    const float length = vec3_length(v);
    return vec3_scale(v, length > 1e-12f ? 1 / length : 0);
}

/* What is left of `v` once as much of it is taken away as `part` has in its direction. */
static inline carom_vec3 less_shared_with(carom_vec3 v, carom_vec3 part)
{
    const float squared = vec3_dot(v, v);
    return squared > 0 ? vec3_scale(v, 1 - min_float(max_float(vec3_dot(v, part) / squared, 0), 1)) : v;
}

static inline uint32_t row_of_body(const crm_move *move, carom_body_id body)
{
    return crm_body_row(&move->world->bodies, (uint32_t)body.bits);
}

static inline carom_vec3 velocity_at(const crm_bodies *bodies, uint32_t row, carom_vec3 arm)
{
    return vec3_add(bodies->velocity[row].linear, vec3_cross(bodies->velocity[row].angular, arm));
}

#endif
