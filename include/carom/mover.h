/* A character controller: an upright capsule that slides along walls, climbs steps and slopes, snaps to the ground,
 * rides platforms, and pushes and is pushed by bodies. To save one, copy its carom_mover when you save the world. */
#ifndef CAROM_MOVER_H
#define CAROM_MOVER_H

#include <carom/events.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_SLOPE 1.5f /* rad */
#define CAROM_MAX_MOVER_TOUCHES 12
#define CAROM_MAX_MOVERS 500000 /* in one call */

/* A character's settings. They may change between moves, and many movers may share them. */
typedef struct carom_mover_def {
    uint32_t size;
    carom_vec3 up;            /* any length but zero; default (0, 1, 0) */
    const carom_shape *shape; /* a capsule or a sphere */
    /* What it collides with; NULL, the default, is everything. Sensors are always ignored, and meshes are two-sided. */
    const carom_query_filter *filter;
    float max_slope;     /* the steepest ground that it stands on, rad; default 0.8, which is just over 45 degrees */
    float step_height;   /* the highest step that it walks up, m; default 0.35 */
    float snap_distance; /* how far it may snap down to stay on the ground, m; default 0.35 */
    float gravity_scale; /* multiplies the world's gravity; default 1 */
    float mass;          /* kg; default 80. With 0 it weighs nothing, and no blow moves it */
    float push_force;    /* the maximum force with which it pushes dynamic bodies, or resists them, N; default 500 */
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
    CAROM_MOVER_SQUEEZED = 8, /* it penetrates something, and could not be pushed out */
};

/* Something that a move touched. This struct never grows. */
typedef struct carom_mover_touch {
    carom_party party;
    carom_pos point;   /* m */
    carom_vec3 normal; /* unit, out of the collider */
    /* As in a carom_hit. */
    uint32_t triangle, material_index;
    float friction, restitution;
    uint32_t reserved;
} carom_mover_touch;

/* A character's state. To teleport it, start again from the default. */
typedef struct carom_mover {
    uint32_t size;
    /* Set this before each move, m/s, relative to ground_velocity. Any speed along `up` is a jump. A move adds gravity,
     * and removes the components that walls, ceilings and the ground block. */
    carom_vec3 velocity;
    carom_pos position; /* of the capsule's centre */
    /* What the world sees of it. If this is zero, the first move makes a body of the mover's shape, which lasts until a
     * step that no move came before. Or set a kinematic body of your own. Either gets the mover's mass. */
    carom_body_id body;

    /* The results of the last move. */
    carom_footing footing;
    uint32_t flags;            /* CAROM_MOVER_ flags */
    carom_quat turn;           /* the ground's rotation about `up` in that move; apply it to the character */
    carom_body_id ground_body; /* these four are zero unless it is standing */
    carom_collider_id ground_collider;
    carom_pos ground_point;
    carom_vec3 ground_normal;
    carom_vec3 ground_velocity; /* m/s, including a conveyor's; in the air, the horizontal part at take-off */
    carom_pos ground_position;  /* the ground body's pose, from which the next move finds its motion */
    carom_quat ground_rotation;
    uint32_t ground_triangle, ground_material_index; /* as in a carom_hit */
    carom_vec3 knockback; /* m/s, on top of the other two velocities; an impulse on `body` adds to it */
    uint32_t touch_count; /* the walls, ceilings and ground that it touched */
    carom_mover_touch touches[CAROM_MAX_MOVER_TOUCHES];
} carom_mover;

CAROM_DEFINE_DEFAULT(carom_mover_def)
CAROM_DEFINE_DEFAULT(carom_mover)

/* Moves it to where it will be after the next step. Call it once before each step, with that step's dt, and after you
 * have set the velocities of platforms. A move of 0 changes nothing. */
CAROM_API carom_status carom_mover_move(carom_world *world, const carom_mover_def *def, carom_mover *mover, float dt);

/* Moves many on the world's threads, so a filter's `accept` must be thread-safe. The results do not depend on the
 * thread count. Each sees the others where they stood before the call. Strides are in bytes; a stride of 0 repeats one
 * definition. If any mover is refused, none moves. */
CAROM_API carom_status carom_mover_move_many_strided(carom_world *world, const carom_mover_def *defs, size_t def_stride,
                                                     carom_mover *movers, size_t mover_stride, size_t count, float dt);
static inline carom_status carom_mover_move_many(carom_world *world, const carom_mover_def *def, carom_mover *movers,
                                                 size_t count, float dt)
{
    return carom_mover_move_many_strided(world, def, 0, movers, sizeof *movers, count, dt);
}

CAROM_END_DECLS

#endif
