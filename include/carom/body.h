/* Rigid bodies: their pose, velocity and mass, and the forces on them. */
#ifndef CAROM_BODY_H
#define CAROM_BODY_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

typedef enum carom_motion CAROM_AS_INT {
    CAROM_DYNAMIC,   /* moved by gravity, forces and contacts */
    CAROM_STATIC,    /* never moves; its velocity must be zero */
    CAROM_KINEMATIC, /* keeps its velocity and pushes dynamic bodies; its centre of mass defaults to its origin */
} carom_motion;

/* Locks apply to the world axes. The velocity along or about a locked axis is exactly zero, whatever you set. */
enum {
    CAROM_LOCK_LINEAR_X = 1,
    CAROM_LOCK_LINEAR_Y = 2,
    CAROM_LOCK_LINEAR_Z = 4,
    CAROM_LOCK_ANGULAR_X = 8,
    CAROM_LOCK_ANGULAR_Y = 16,
    CAROM_LOCK_ANGULAR_Z = 32,
    CAROM_LOCK_TO_XY_PLANE = CAROM_LOCK_LINEAR_Z | CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y,
};

enum {
    CAROM_BODY_NEVER_SLEEPS = 1, /* also keeps the bodies that it touches awake */
    CAROM_BODY_DISABLED = 2,     /* see carom_body_set_enabled */
    /* Creates a dynamic body as if carom_body_sleep followed. It may still get its colliders and joints before the next
     * step. It is ignored if the world allows no sleep, and carom_body_get_def never sets it. */
    CAROM_BODY_ASLEEP = 4,
};

typedef struct carom_body_def {
    uint32_t size;
    carom_motion motion; /* default CAROM_DYNAMIC */
    carom_pos position;  /* of the body's origin, m */
    carom_quat rotation;
    carom_vec3 linear_velocity;  /* of the centre of mass, m/s; adding a collider does not change it */
    carom_vec3 angular_velocity; /* rad/s */
    uint32_t locks;              /* CAROM_LOCK_ flags */
    float gravity_scale;         /* multiplies the world's gravity; default 1 */
    float linear_damping;        /* 1/s: velocity decays as exp(-damping t) */
    float angular_damping;       /* 1/s, in the same way */
    uint32_t flags;              /* CAROM_BODY_ flags */
    uint32_t reserved;
    uint64_t user_data; /* returned in events; snapshots store it as a plain number */
} carom_body_def;

CAROM_DEFINE_DEFAULT(carom_body_def)
CAROM_API carom_status carom_body_create(carom_world *world, const carom_body_def *def, carom_body_id *body);
/* Destroys its colliders and joints too. */
CAROM_API carom_status carom_body_destroy(carom_world *world, carom_body_id body);
CAROM_API bool carom_body_exists(const carom_world *world, carom_body_id body);

/* Gets a definition that would recreate the body in its current state. Use it to read the fields that the setters below
 * change. */
CAROM_API carom_status carom_body_get_def_sized(const carom_world *world, carom_body_id body, carom_body_def *def,
                                                size_t def_size);
static inline carom_status carom_body_get_def(const carom_world *world, carom_body_id body, carom_body_def *def)
{
    return carom_body_get_def_sized(world, body, def, sizeof *def);
}

typedef struct carom_body_state {
    carom_pos position; /* of the body's origin, m */
    carom_quat rotation;
    carom_vec3 linear_velocity;  /* of its centre of mass, m/s */
    carom_vec3 angular_velocity; /* rad/s */
} carom_body_state;

CAROM_API carom_status carom_body_get_state_sized(const carom_world *world, carom_body_id body, carom_body_state *state,
                                                  size_t state_size);
static inline carom_status carom_body_get_state(const carom_world *world, carom_body_id body, carom_body_state *state)
{
    return carom_body_get_state_sized(world, body, state, sizeof *state);
}

/* Gets the velocity (m/s) of the point of the body that is now at this world position. */
CAROM_API carom_status carom_body_get_velocity_at(const carom_world *world, carom_body_id body, carom_pos point,
                                                  carom_vec3 *velocity);
/* Gets the current world AABB of the body's colliders, sensors included, m. It is tight for spheres, capsules and
 * boxes, and infinite for a plane. For a body with no colliders, both corners are its origin. */
CAROM_API carom_status carom_body_get_bounds(const carom_world *world, carom_body_id body, carom_pos *low,
                                             carom_pos *high);

/* These list the body's colliders and its joints, broken ones included, in unspecified order. */
CAROM_API carom_status carom_body_get_colliders(const carom_world *world, carom_body_id body,
                                                carom_collider_id *colliders, size_t capacity, size_t *count);
CAROM_API carom_status carom_body_get_joints(const carom_world *world, carom_body_id body, carom_joint_id *joints,
                                             size_t capacity, size_t *count);

/* Teleports the body. It collides with nothing on the way. */
CAROM_API carom_status carom_body_set_pose(carom_world *world, carom_body_id body, carom_pos position,
                                           carom_quat rotation);
/* Sets a kinematic body's velocity so that it reaches the pose in dt seconds, rotating along the shorter arc. Unlike a
 * teleport, this pushes and carries other bodies. The body keeps that velocity afterwards. */
CAROM_API carom_status carom_body_move_to(carom_world *world, carom_body_id body, carom_pos position,
                                          carom_quat rotation, float dt);

/* These set fields of carom_body_def, with the same units and limits. */
CAROM_API carom_status carom_body_set_velocity(carom_world *world, carom_body_id body, carom_vec3 linear_velocity,
                                               carom_vec3 angular_velocity);
CAROM_API carom_status carom_body_set_linear_velocity(carom_world *world, carom_body_id body,
                                                      carom_vec3 linear_velocity);
CAROM_API carom_status carom_body_set_angular_velocity(carom_world *world, carom_body_id body,
                                                       carom_vec3 angular_velocity);
CAROM_API carom_status carom_body_set_locks(carom_world *world, carom_body_id body, uint32_t locks);
CAROM_API carom_status carom_body_set_gravity_scale(carom_world *world, carom_body_id body, float gravity_scale);
CAROM_API carom_status carom_body_set_damping(carom_world *world, carom_body_id body, float linear_damping,
                                              float angular_damping);
CAROM_API carom_status carom_body_set_user_data(carom_world *world, carom_body_id body, uint64_t user_data);
CAROM_API carom_status carom_body_get_user_data(const carom_world *world, carom_body_id body, uint64_t *user_data);

/* Changes the motion type. The origin stays in place, and the velocity is kept unless the body becomes static. Its
 * contacts end, and then begin again. */
CAROM_API carom_status carom_body_set_motion(carom_world *world, carom_body_id body, carom_motion motion);
/* A disabled body keeps its pose and velocity, but does not move, collide or appear in queries. Its joints are
 * inactive. */
CAROM_API carom_status carom_body_set_enabled(carom_world *world, carom_body_id body, bool enabled);

/* Dynamic bodies that touch or are joined form an island. It sleeps once all its bodies are at rest and something
 * supports it. It wakes when something is about to touch it, or when you change or push any of its bodies or what they
 * rest on. */
CAROM_API carom_status carom_body_is_asleep(const carom_world *world, carom_body_id body, bool *asleep);
CAROM_API carom_status carom_body_wake(carom_world *world, carom_body_id body);
/* Stops a dynamic body, even in mid air, and clears its forces. The next step begins by putting it to sleep with its
 * island, unless you push or wake any of that first. The island also stays awake if it has a running motor, a support
 * that moves or has changed, or a body that neither rests nor was put to sleep. */
CAROM_API carom_status carom_body_sleep(carom_world *world, carom_body_id body);
CAROM_API carom_status carom_body_set_sleep_allowed(carom_world *world, carom_body_id body, bool allowed);

/* Forces (N) and torques (N m) accumulate, act throughout the next step, and are then cleared. Impulses (N s) and
 * angular impulses (N m s) change the velocity immediately. The `_at` calls take a world position; the others act at
 * the centre of mass. All of them affect only enabled dynamic bodies. */
CAROM_API carom_status carom_body_apply_force(carom_world *world, carom_body_id body, carom_vec3 force);
CAROM_API carom_status carom_body_apply_force_at(carom_world *world, carom_body_id body, carom_vec3 force,
                                                 carom_pos point);
CAROM_API carom_status carom_body_apply_torque(carom_world *world, carom_body_id body, carom_vec3 torque);
CAROM_API carom_status carom_body_apply_impulse(carom_world *world, carom_body_id body, carom_vec3 impulse);
CAROM_API carom_status carom_body_apply_impulse_at(carom_world *world, carom_body_id body, carom_vec3 impulse,
                                                   carom_pos point);
CAROM_API carom_status carom_body_apply_angular_impulse(carom_world *world, carom_body_id body,
                                                        carom_vec3 angular_impulse);
/* A force and a torque that you apply before every step, such as a planet's gravity. Like the world's gravity, they let
 * the body fall asleep, and do nothing while it is. If they change, wake it. */
CAROM_API carom_status carom_body_apply_steady_force(carom_world *world, carom_body_id body, carom_vec3 force,
                                                     carom_vec3 torque);

/* Which fields of a carom_mass_def override the values computed from the colliders. */
enum {
    CAROM_GIVEN_MASS = 1,   /* a computed inertia is scaled to match */
    CAROM_GIVEN_CENTRE = 2, /* a computed inertia is unchanged, as if the colliders' mass had moved there */
    CAROM_GIVEN_INERTIA = 4,
    CAROM_GIVEN_ALL = CAROM_GIVEN_MASS | CAROM_GIVEN_CENTRE | CAROM_GIVEN_INERTIA,
};

/* By default, a body with no colliders, or only massless ones, acts as a solid sphere of 1 kg and radius 0.5 m. */
typedef struct carom_mass_def {
    uint32_t size;
    uint32_t given;     /* CAROM_GIVEN_ flags */
    float mass;         /* kg; positive; may be INFINITY, which gravity does not move; default 1 */
    carom_vec3 centre;  /* of mass, in the body's local space, m */
    carom_vec3 moments; /* principal moments of inertia, kg m^2; positive, and each may be INFINITY; default 1 */
    carom_quat axes;    /* rotates from the principal frame to the body's */
} carom_mass_def;

CAROM_DEFINE_DEFAULT(carom_mass_def)
/* The body's origin and velocity do not change. */
CAROM_API carom_status carom_body_set_mass(carom_world *world, carom_body_id body, const carom_mass_def *def);
/* Fills in every field, whether it is overridden or computed. */
CAROM_API carom_status carom_body_get_mass_sized(const carom_world *world, carom_body_id body, carom_mass_def *def,
                                                 size_t def_size);
static inline carom_status carom_body_get_mass(const carom_world *world, carom_body_id body, carom_mass_def *def)
{
    return carom_body_get_mass_sized(world, body, def, sizeof *def);
}
/* Edits a definition that has every field, as from carom_body_get_mass. It moves the centre (m), takes the inertia
 * about the new one by the parallel axis theorem, and marks all as given. The mass and the moments must be finite. */
CAROM_API carom_status carom_mass_def_move_centre(carom_mass_def *def, carom_vec3 centre);

CAROM_END_DECLS

#endif
