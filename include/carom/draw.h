/* Debug drawing: a world tells callbacks what it holds, and any shape gives its surface as triangles. */
#ifndef CAROM_DRAW_H
#define CAROM_DRAW_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

typedef struct carom_draw_shape {
    carom_collider_id collider;
    carom_body_id body;
    carom_shape *shape; /* to keep a mesh under this address, retain it: a freed shape's address may come again */
    carom_pos position; /* of the shape's origin */
    carom_quat rotation;
    carom_motion motion; /* its body's */
    bool is_sensor, is_asleep;
    uint8_t reserved[2];
} carom_draw_shape;

/* The broad phase's box for a collider. That of a moving one has room to spare. */
typedef struct carom_draw_bounds {
    carom_collider_id collider;
    carom_pos low, high;
} carom_draw_bounds;

/* One point that the solver held at the end of the last step. A bounce is over by then, and leaves none.
 * Sleepers show none either. */
typedef struct carom_draw_contact {
    carom_collider_id a, b;
    carom_pos point;
    carom_vec3 normal; /* unit, from a to b */
    float gap;         /* m; negative for an overlap */
    float force;       /* N along the normal; 0 where the two are only near */
    uint32_t reserved;
} carom_draw_contact;

/* A joint's frame, as it now lies in the world. */
typedef struct carom_draw_frame {
    carom_body_id body; /* none: the world */
    carom_pos position;
    carom_quat rotation;
} carom_draw_frame;

typedef struct carom_draw_joint {
    carom_joint_id joint;
    carom_draw_frame a, b;
    bool is_broken;
    uint8_t reserved[7];
} carom_draw_joint;

/* Any callback may be NULL. They run in this order, and may read the world but not change it. */
typedef struct carom_drawer {
    uint32_t size;
    uint32_t reserved;
    void *context;
    void (*shape)(void *context, const carom_draw_shape *shape);
    void (*bounds)(void *context, const carom_draw_bounds *bounds);
    void (*contact)(void *context, const carom_draw_contact *contact);
    void (*joint)(void *context, const carom_draw_joint *joint);
    /* Only what reaches into this box is drawn: a collider by its bounds, a joint by the box around its two frames.
     * Default -INFINITY and INFINITY. */
    carom_pos low, high;
} carom_drawer;

CAROM_DEFINE_DEFAULT(carom_drawer)
/* Allocates nothing. Colliders and joints come in the order of their slots. */
CAROM_API carom_status carom_world_draw(const carom_world *world, const carom_drawer *drawer);

#define CAROM_MAX_SEGMENTS 256

/* A shape's surface, from its origin and in its axes. Every vertex lies on the true surface, and has the true normal,
 * so a sharp edge has a vertex for each of its sides. */
typedef struct carom_tessellation {
    uint32_t size;
    uint32_t segments;      /* in a turn around a round shape: a multiple of 4; default 24 */
    float plane_half_width; /* m: a plane becomes a square about its origin; default 100 */
    /* The call sets these. Where it is given arrays, they first say how much those hold. */
    uint32_t vertex_count, triangle_count;
    uint32_t reserved;
    /* The caller's memory. Each may be NULL, so call once to count and again to fill. */
    carom_vec3 *positions;
    carom_vec3 *normals; /* unit, outwards */
    uint32_t *indices;   /* three a triangle, counter-clockwise as seen from its front */
} carom_tessellation;

CAROM_DEFINE_DEFAULT(carom_tessellation)
CAROM_API carom_status carom_shape_tessellate(const carom_shape *shape, carom_tessellation *tessellation);

CAROM_END_DECLS

#endif
