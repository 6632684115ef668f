/* Debug drawing: callbacks that receive a world's contents, and tessellation of any shape into triangles. */
#ifndef CAROM_DRAW_H
#define CAROM_DRAW_H

#include <carom/body.h>
#include <carom/fluid.h>
#include <carom/joint.h>
#include <carom/vehicle.h>

CAROM_BEGIN_DECLS

typedef struct carom_draw_shape {
    carom_collider_id collider;
    carom_body_id body;
    carom_shape *shape; /* retain it if you cache by this address: a freed shape's address may be reused */
    carom_pos position; /* of the shape's origin, m */
    carom_quat rotation;
    carom_motion motion; /* its body's */
    bool is_sensor, is_asleep;
    uint8_t reserved[2];
} carom_draw_shape;

/* A collider's broad-phase AABB, m. A moving collider's AABB is enlarged. */
typedef struct carom_draw_bounds {
    carom_collider_id collider;
    carom_pos low, high;
} carom_draw_bounds;

/* A contact point that was in the solver at the end of the last step. Bounces are over by then, so they have none. Nor
 * do sleeping bodies. */
typedef struct carom_draw_contact {
    carom_collider_id a, b;
    carom_pos point;   /* m */
    carom_vec3 normal; /* unit, from a to b */
    float gap;         /* separation, m; negative for penetration */
    float force;       /* along the normal, N; 0 for a speculative point that carries no load */
    uint32_t reserved;
} carom_draw_contact;

/* A joint frame's current pose in world space. */
typedef struct carom_draw_frame {
    carom_body_id body; /* zero if the frame is attached to the world */
    carom_pos position;
    carom_quat rotation;
} carom_draw_frame;

typedef struct carom_draw_joint {
    carom_joint_id joint;
    carom_draw_frame a, b;
    bool is_broken;
    uint8_t reserved[7];
    carom_pos pulley_a, pulley_b; /* a pulley's rope runs from a over these to b; zero for other kinds */
    carom_joint_kind kind;
    uint32_t reserved_2;
} carom_draw_joint;

/* Any callback may be NULL. They run in the order listed, and may read the world but not change it. */
typedef struct carom_drawer {
    uint32_t size;
    uint32_t reserved;
    void *context;
    void (*shape)(void *context, const carom_draw_shape *shape);
    void (*bounds)(void *context, const carom_draw_bounds *bounds);
    void (*contact)(void *context, const carom_draw_contact *contact);
    void (*joint)(void *context, const carom_draw_joint *joint);
    /* Only objects that overlap this box (m) are drawn. A collider, fluid or wheel is tested by its AABB, and a joint
     * by the box around its frames and pulleys. The defaults are -INFINITY and INFINITY. */
    carom_pos low, high;
    void (*fluid)(void *context, carom_fluid_id fluid, const carom_fluid_def *def);
    void (*wheel)(void *context, carom_vehicle_id vehicle, const carom_wheel_def *def, const carom_wheel_state *state);
} carom_drawer;

CAROM_DEFINE_DEFAULT(carom_drawer)
/* Does not allocate. Colliders and joints are drawn in slot order. */
CAROM_API carom_status carom_world_draw(const carom_world *world, const carom_drawer *drawer);

#define CAROM_MAX_SEGMENTS 256

/* A shape's surface, in its local space. Every vertex lies on the exact surface and has the exact normal, so a sharp
 * edge has separate vertices for each side. */
typedef struct carom_tessellation {
    uint32_t size;
    uint32_t segments;      /* around a round shape's circumference; a multiple of 4; default 24 */
    float plane_half_width; /* m; a plane becomes a square centred on its origin; default 100 */
    /* On input, the capacities of any arrays that you pass. On output, the counts. */
    uint32_t vertex_count, triangle_count;
    uint32_t reserved;
    /* Your arrays. Each may be NULL, so you can call once to get the counts and again to fill them. */
    carom_vec3 *positions; /* m */
    carom_vec3 *normals;   /* unit, outwards */
    uint32_t *indices;     /* three per triangle, counter-clockwise as seen from the front */
} carom_tessellation;

CAROM_DEFINE_DEFAULT(carom_tessellation)
CAROM_API carom_status carom_shape_tessellate(const carom_shape *shape, carom_tessellation *tessellation);

CAROM_END_DECLS

#endif
