/* A character mover: an upright capsule that slides along walls, climbs steps and slopes, stays on the ground, rides
 * platforms and pushes bodies. The world keeps nothing of it, so copying a carom_mover saves it. */
#ifndef CAROM_MOVER_H
#define CAROM_MOVER_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_SLOPE 1.5f /* rad */

/* What a character is like. It may differ from one move to the next, and many movers may share it. */
typedef struct carom_mover_def {
    uint32_t size;
    carom_vec3 up;            /* any length but zero; default (0, 1, 0) */
    const carom_shape *shape; /* a capsule or a sphere; no reference is taken */
    /* What it meets. NULL, the default, is everything. It never meets a sensor, and meets both sides of a mesh. */
    const carom_query_filter *filter;
    float max_slope;     /* the steepest ground that it stands on, rad; default 0.8, which is just over 45 degrees */
    float step_height;   /* the highest step that it walks up, m; default 0.35 */
    float snap_distance; /* the furthest that it is drawn down to stay on the ground, m; default 0.35 */
    float gravity_scale; /* of the world's gravity; default 1 */
    float mass;          /* with which it weighs on a dynamic body, kg; default 80 */
    float push_force;    /* the most with which it pushes dynamic bodies, N; default 500 */
} carom_mover_def;

typedef enum carom_footing CAROM_AS_INT {
    CAROM_AIRBORNE,
    CAROM_STANDING,
    CAROM_SLIDING, /* down something too steep to stand on */
} carom_footing;

enum {
    CAROM_MOVER_HIT_WALL = 1,
    CAROM_MOVER_HIT_CEILING = 2,
    CAROM_MOVER_STEPPED_UP = 4,
    CAROM_MOVER_SQUEEZED = 8, /* it overlaps something, and found no way out */
};

/* Where a character is and how it moves. To put one elsewhere, start again from the default. */
typedef struct carom_mover {
    uint32_t size;
    /* Yours to set before each move, m/s. It is counted from ground_velocity. Any speed along `up` is a jump. A move
     * adds gravity, and takes away what walls, ceilings and the ground stop. */
    carom_vec3 velocity;
    carom_pos position; /* of the capsule's centre */
    carom_body_id body; /* may be none: a kinematic body that it ignores and takes along, for the world to see */

    /* The rest is what the last move found. */
    carom_footing footing;
    uint32_t flags;            /* CAROM_MOVER_ flags */
    carom_quat turn;           /* about `up`, by which the ground turned under it; turn the character by this */
    carom_body_id ground_body; /* these four are zero unless it is standing */
    carom_collider_id ground_collider;
    carom_pos ground_point;
    carom_vec3 ground_normal;
    carom_vec3 ground_velocity; /* m/s, a conveyor's too; in the air, the level part of that of the ground it left */
    carom_pos ground_position;  /* the ground body's pose, from which the next move tells how it has moved */
    carom_quat ground_rotation;
} carom_mover;

CAROM_DEFINE_DEFAULT(carom_mover_def)
CAROM_DEFINE_DEFAULT(carom_mover)

/* Moves it through dt seconds, from 0 to 1. Call it once before each step of the world, with that step's dt. A move
 * of 0 changes nothing. */
CAROM_API carom_status carom_mover_move(carom_world *world, const carom_mover_def *def, carom_mover *mover, float dt);

CAROM_END_DECLS

#endif
