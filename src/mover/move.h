/* One move of a character, whose arguments have been checked. It reaches the world only by the public calls. */
#ifndef CAROM_MOVER_MOVE_H
#define CAROM_MOVER_MOVE_H

#include "core/math.h"

#include <carom/carom.h>

/* The gap that a mover leaves to what it meets, as a share of its radius, so that rounding makes no overlap. */
#define CRM_MOVER_SKIN (1.0f / 128)

/* A mover stands on an edge only if the touch points upwards by this sine, and so lies 0.5% of its radius under it. */
#define CRM_LEAST_PERCH 0.1f

enum {
    CRM_MOVER_MAX_TOUCHES = 6, /* in one slide, which gives up the rest of its way after them */
    CRM_MOVER_MAX_PUSHES = 8,  /* bodies, in one move */
};

typedef struct crm_move {
    carom_world *world;
    carom_mover_def def; /* its `up` is unit */
    carom_mover mover;
    float dt;
    carom_vec3 gravity; /* scaled */
    float radius, half_height, skin;
    float slope_cosine, slope_sine;

    carom_query_filter filter; /* the user's */
    carom_body_id carrier;     /* is not seen while the mover rides it */
    carom_status status;       /* of the first call that failed */

    struct {
        carom_hit hit;
        carom_vec3 velocity; /* the mover's, before the body stopped it */
    } pushes[CRM_MOVER_MAX_PUSHES];
    uint32_t push_count;
} crm_move;

/* Where a slide ended, and what it met on the way. */
typedef struct crm_slide {
    carom_pos end;
    uint32_t count;
    carom_hit hits[CRM_MOVER_MAX_TOUCHES];
    carom_vec3 normals[CRM_MOVER_MAX_TOUCHES]; /* of the planes that they held it to */
} crm_slide;

/* Where a descent ended. */
typedef struct crm_descent {
    carom_pos end;
    carom_footing footing;
    carom_hit ground; /* if it stands */
} crm_descent;

static inline bool crm_move_ok(crm_move *move, carom_status status)
{
    if (move->status == CAROM_OK) move->status = status;
    return move->status == CAROM_OK;
}

static inline float height_of(const crm_move *move, carom_vec3 v) { return vec3_dot(v, move->def.up); }
static inline carom_vec3 upwards(const crm_move *move, float height) { return vec3_scale(move->def.up, height); }
static inline carom_vec3 level_part(const crm_move *move, carom_vec3 v)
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

/* sense.c: asking the world. After a failure, nothing is found. */

/* Moves *at along `way` until it is a skin from the first thing met. Returns the share of the way that was left. */
float crm_mover_advance(crm_move *move, carom_pos *at, carom_vec3 way, carom_hit *hit);
/* The deepest overlap, with the way out as its normal. */
bool crm_mover_find_overlap(crm_move *move, carom_hit *hit);
/* Whether a touch gives a footing. For an edge, the hit becomes the ledge behind it. */
bool crm_mover_find_footing(crm_move *move, carom_hit *hit);

/* slide.c: going as far as what is in the way allows. */

/* The nearest vector that goes into none of the slide's planes. */
carom_vec3 crm_slide_clip(const crm_slide *slide, carom_vec3 wanted);
crm_slide crm_slide_freely(crm_move *move, carom_pos from, carom_vec3 way);
/* Goes a level way, rising and falling with walkable ground, first that whose normal is `floor`. All else is a wall. */
crm_slide crm_slide_level(crm_move *move, carom_pos from, carom_vec3 way, carom_vec3 floor);
crm_descent crm_slide_down(crm_move *move, carom_pos from, float drop);

/* walk.c: the mover's own level motion. */

void crm_mover_walk(crm_move *move, carom_vec3 way);
void crm_mover_land(crm_move *move, const crm_descent *landing);

/* bodies.c: what the mover and bodies do to each other. */

carom_vec3 crm_mover_surface_velocity(crm_move *move, const carom_hit *hit);
/* Carries it as its ground has moved since the last move. Returns the velocity of the ground's belt. */
carom_vec3 crm_mover_ride(crm_move *move);
/* Notes how the ground is placed and moving, for the next move. */
void crm_mover_note_ground(crm_move *move);
/* Whether a body is worth stepping on, rather than kicking aside. */
bool crm_mover_is_borne_by(crm_move *move, carom_body_id body);
/* Returns whether the body is dynamic, and so will be pushed. */
bool crm_mover_note_push(crm_move *move, const carom_hit *hit, carom_vec3 velocity);
void crm_mover_act_on_bodies(crm_move *move, carom_pos start);

/* move.c: finds the mover's new state, and changes nothing in the world. */

void crm_mover_move(crm_move *move);

#endif
