/* The working state of one move of a character. A move reaches the world only through the public calls.
 *
 * Each file of this folder calls only those before it: queries, slide, bodies, walk, move, mover_api. */
#ifndef CAROM_MOVER_CONTEXT_H
#define CAROM_MOVER_CONTEXT_H

#include "core/assert.h"
#include "core/math.h"
#include "core/tuning.h"

#include <carom/carom.h>

enum { CRM_MOVER_MAX_PUSHES = 8 }; /* bodies, per move */

/* The caller's arguments have been checked. */
typedef struct crm_move {
    carom_world *world;
    carom_mover_def def; /* its `up` has unit length */
    carom_mover mover;
    float dt;
    carom_vec3 gravity; /* times the mover's gravity scale */
    float radius, half_height, skin;
    float slope_cosine, slope_sine; /* of the steepest walkable slope */

    carom_query_filter filter; /* the user's */
    carom_body_id platform;    /* queries ignore it while it carries the mover */
    carom_status status;       /* of the first call that failed */

    struct {
        carom_hit hit;
        carom_vec3 velocity; /* the mover's, before the body stopped it */
    } pushes[CRM_MOVER_MAX_PUSHES];
    uint32_t push_count;
} crm_move;

/* Records a public call's status. Returns whether every call so far has succeeded. */
static inline bool crm_move_ok(crm_move *move, carom_status status)
{
    if (move->status == CAROM_OK) move->status = status;
    return move->status == CAROM_OK;
}

/* Vertical means along `up`, and horizontal means perpendicular to it. */
static inline float height_of(const crm_move *move, carom_vec3 v) { return vec3_dot(v, move->def.up); }
static inline carom_vec3 upwards(const crm_move *move, float height) { return vec3_scale(move->def.up, height); }
static inline carom_vec3 horizontal_part(const crm_move *move, carom_vec3 v)
{
    return vec3_sub(v, upwards(move, height_of(move, v)));
}
static inline bool is_walkable(const crm_move *move, carom_vec3 normal)
{
    return height_of(move, normal) >= move->slope_cosine;
}
static inline carom_vec3 unit_or_zero(carom_vec3 v)
{
    const float length = vec3_length(v);
    return vec3_scale(v, length > 1e-12f ? 1 / length : 0);
}

#endif
