/* The body store: one column per field, and one row per body (see core/columns.h).
 *
 * The rows are kept in this order, so that a step loops over one dense range and never visits the other bodies:
 *
 *     0                             the world: a static body at the origin, which idle lanes also point at
 *     1 up to first_moving          static, sleeping and disabled bodies
 *     first_moving up to count      moving bodies: those that are enabled, and kinematic or dynamic and awake
 *
 * Keeping that order moves rows. So a stored reference to a body is its slot (see core/ids.h), and crm_body_row finds
 * the current row. Fields that constraints gather at random are made of quads, four floats each.
 *
 * A step does not integrate the pose in place. `position` stays fixed until the step ends, while the substeps
 * accumulate motion in these columns:
 *
 * - displacement: the integral of the velocity since the step began. Its angular part is a rotation vector in world
 *   axes. Contacts update their gaps from it. It is cleared only after the next step's collision detection, which
 *   uses it to measure how far colliders have moved.
 * - external_dv: the velocity change that gravity, forces and fluids cause in one substep, h * acceleration.
 * - free_velocity: the velocity that the body would have if no constraint had acted in the latest substep. So
 *   (velocity - free_velocity) is the net effect of its constraints, which the integrator applies again as the warm
 *   start. To seed that, the solver subtracts the effect of the previous step's impulses from free_velocity. A change
 *   that must not be repeated, such as an impact, is added to both columns.
 * - checkpoint: how much of the angular displacement `rotation` already includes. Most bodies rotate once, at the
 *   step's end. An impact updates `rotation` sooner, as does each substep for a mechanism's links and for
 *   CRM_BODY_ROTATES_EACH_SUBSTEP. */
#ifndef CAROM_BODY_BODIES_H
#define CAROM_BODY_BODIES_H

#include "body/characters.h"
#include "core/columns.h"
#include "core/ids.h"
#include "core/math.h"

#include <carom/body.h>
#include <carom/pose.h>

/* A body's flags hold its CAROM_LOCK_ bits and these. */
enum {
    CRM_BODY_LOCKS = 63,
    CRM_BODY_ANGULAR_LOCKS = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y | CAROM_LOCK_ANGULAR_Z,
    CRM_BODY_DYNAMIC = 1 << 6,
    CRM_BODY_GYROSCOPIC = 1 << 7, /* its moments differ and two axes or more are free, so it precesses */
    CRM_BODY_MASS_STALE = 1 << 8, /* its colliders changed: see crm_mass_update */
    /* A small integer is packed among the flags. It has a mask, and a _UNIT that is its lowest bit. */
    CRM_BODY_MULTIPLIER_UNIT = 1 << 9,
    CRM_BODY_MULTIPLIER_LOG2 = 7 * CRM_BODY_MULTIPLIER_UNIT, /* its island's substep multiplier in the last step */
    CRM_BODY_BRACED = 1 << 12,                               /* its stack was then braced: see crm_is_braced */
    CRM_BODY_ROLLS = 1 << 13,                                /* in this step: see free_rotation.h */
    CRM_BODY_KINEMATIC = 1 << 14,
    CRM_BODY_ASLEEP = 1 << 15,
    CRM_BODY_WANTS_SLEEP = 1 << 16, /* the user has put it to sleep, which the next step carries out */
    /* For these four, see characters.h. */
    CRM_BODY_CHARACTER = 1 << 17,
    CRM_BODY_OF_MOVER = 1 << 18,
    CRM_BODY_HAS_MOVED = 1 << 19,
    CRM_BODY_IS_JOSTLED = 1 << 20,
    CRM_BODY_CONSTRAINED = 1 << 21, /* its island had a contact or a joint when the last step was planned */
    CRM_BODY_DISABLED = 1 << 24,
    CRM_BODY_NEVER_SLEEPS = 1 << 25,
    CRM_BODY_RUNAWAY = 1 << 26,              /* in this step it exceeded the position or speed limit */
    CRM_BODY_ROTATES_EACH_SUBSTEP = 1 << 27, /* in this step it rotates fast in contact */
    CRM_BODY_IS_LINK = 1 << 28,              /* in this step it is in a mechanism, so the joint solver moves it */
    CRM_BODY_THIN = 1 << 29,                 /* see CRM_THIN_RATIO */
};

/* Padded to four doubles, for SIMD loads. */
typedef struct crm_position {
    carom_pos at;
    double zero;
} crm_position;

/* A velocity, a velocity change or a displacement. Two quads. */
typedef struct crm_motion {
    carom_vec3 linear;
    float zero;
    carom_vec3 angular;
    float also_zero;
} crm_motion;

/* Inverse mass and principal moments, which are zero unless the body is dynamic. The axes are ordered so that the
 * moment about y lies between the other two. */
typedef struct crm_inertia {
    carom_vec3 inverse_moments;
    float inverse_mass;
    carom_quat axes; /* rotates from the principal frame to the body's */
} crm_inertia;

/* Inverse mass per axis, and the inverse inertia tensor, in world axes. Both are zero along locked axes. It is read as
 * three quads, of which the last two overlap. */
typedef struct crm_inverse_mass {
    float linear[3], xx, yy, zz, xy, xz, yz;
} crm_inverse_mass;

/* All zero between steps. One quad. */
typedef struct crm_checkpoint {
    carom_vec3 angle; /* displacement.angular when `rotation` was last updated */
    float time;       /* of the last impact or other change of path, s into the step; sweeps start no earlier */
} crm_checkpoint;

/* The motion and time (s) accumulated since the body last exceeded CRM_SLEEP_DISTANCE. Two quads. */
typedef struct crm_sleep_timer {
    carom_vec3 translation;
    float time;
    carom_vec3 rotation;
    float size; /* the max inner radius of its colliders */
} crm_sleep_timer;

/* A sleeping body's island, and the slots of its neighbours in that island's list. */
typedef struct crm_sleep_link {
    uint32_t island, next, previous;
    uint32_t first_pair; /* see crm_sleeping_pair */
} crm_sleep_link;

/* SPARSE columns are zero for most bodies, and MOVING ones for most static bodies: see core/columns.h. */
#define CRM_BODY_OWN_COLUMNS(X, MOVING, SPARSE)                                \
    X(crm_position, position) /* of the centre of mass, at the step's start */ \
    X(carom_quat, rotation)                                                    \
    MOVING(crm_motion, velocity)                                               \
    MOVING(crm_inertia, inertia)                                               \
    X(uint32_t, flags)                                                         \
    X(float, gravity_scale)                                                    \
    SPARSE(float, linear_damping)                                              \
    SPARSE(float, angular_damping)                                             \
    SPARSE(float, force_x)                                                     \
    SPARSE(float, force_y)                                                     \
    SPARSE(float, force_z)                                                     \
    SPARSE(float, torque_x)                                                    \
    SPARSE(float, torque_y)                                                    \
    SPARSE(float, torque_z)                                                    \
    SPARSE(carom_mass_def, mass) /* see crm_mass_of */                         \
    SPARSE(carom_vec3, centre)   /* the centre of mass in the body's frame */  \
    SPARSE(uint64_t, user_data)                                                \
    MOVING(crm_sleep_timer, sleep_timer)                                       \
    SPARSE(crm_sleep_link, sleep_link)                                         \
    X(uint32_t, slot)                                                          \
    X(uint32_t, first_collider)                                                \
    SPARSE(uint32_t, character) /* its index, if it is one */                  \
    SPARSE(uint32_t, vehicle)   /* its slot, if it is a chassis */             \
    SPARSE(uint32_t, joint_count)                                              \
    SPARSE(uint32_t, first_joint) /* see crm_joint_edge */

/* These are zero in the rows before first_moving. */
#define CRM_BODY_STEP_COLUMNS(X)                               \
    X(crm_motion, displacement) /* see the top of this file */ \
    X(crm_motion, external_dv)                                 \
    X(crm_motion, free_velocity)                               \
    X(crm_inverse_mass, inverse_mass)                          \
    X(crm_checkpoint, checkpoint)

#define CRM_BODY_COLUMNS(X) CRM_BODY_OWN_COLUMNS(X, X, X) CRM_BODY_STEP_COLUMNS(X)

typedef struct crm_bodies {
    crm_rows rows;
    CRM_BODY_COLUMNS(CRM_DECLARE_COLUMN)
    uint32_t first_moving;
    crm_ids ids;
    crm_characters characters;
    crm_indices holes;                 /* during a step, the rows that woken bodies have vacated */
    crm_changes changes, slot_changes; /* the working set is the moving rows */
} crm_bodies;

bool crm_bodies_init(const carom_allocator *allocator, crm_bodies *bodies);
void crm_bodies_free(const carom_allocator *allocator, crm_bodies *bodies);

/* Guarantees that the next `count` additions succeed. False if memory ran out. */
bool crm_bodies_reserve(const carom_allocator *allocator, crm_bodies *bodies, uint32_t count);
/* Adds a zeroed row, and returns its slot, or 0 if memory ran out. Adding and removing move other rows. */
uint32_t crm_bodies_add(const carom_allocator *allocator, crm_bodies *bodies, bool moving);
/* Its colliders and joints must have been removed. */
void crm_bodies_remove(crm_bodies *bodies, uint32_t slot);

/* Swaps the body's row into or out of the moving range. Leaving it clears the forces, `inverse_mass` and the motion
 * that a step accumulates. */
void crm_bodies_set_moving(crm_bodies *bodies, uint32_t slot, bool moving);

/* Permutes the moving rows: row i gets the old row sources[i], both counted from first_moving. Overwrites `sources`. */
void crm_bodies_reorder(crm_bodies *bodies, uint32_t *sources);

/* Constraints refer to rows during a step, so no other row may move when a body wakes. The woken body is appended
 * instead, and leaves a hole: a row whose slot is 0. The holes are closed when the step ends. */
bool crm_bodies_reserve_woken(const carom_allocator *allocator, crm_bodies *bodies, uint32_t count);
void crm_bodies_append_woken(crm_bodies *bodies, uint32_t slot);
void crm_bodies_close_holes(crm_bodies *bodies);

/* And torques. */
void crm_bodies_clear_forces(const crm_bodies *bodies, uint32_t first, uint32_t end);

/* Zeroes the padding rows. Call it before running kernels, whose last bundle may extend into them. */
void crm_bodies_clear_padding(crm_bodies *bodies);

static inline uint32_t crm_body_row(const crm_bodies *bodies, uint32_t slot)
{
    CRM_ASSERT(slot < bodies->ids.slots.count);
    return bodies->ids.slots.items[slot].row;
}

static inline uint32_t crm_flags_of_motion(carom_motion motion)
{
    return (motion == CAROM_DYNAMIC ? CRM_BODY_DYNAMIC : 0u) | (motion == CAROM_KINEMATIC ? CRM_BODY_KINEMATIC : 0u);
}

/* The motion that the user sees. */
static inline carom_motion crm_motion_of_flags(uint32_t flags)
{
    if (flags & (CRM_BODY_KINEMATIC | CRM_BODY_CHARACTER)) return CAROM_KINEMATIC;
    return flags & CRM_BODY_DYNAMIC ? CAROM_DYNAMIC : CAROM_STATIC;
}

static inline crm_character *crm_character_of(const crm_bodies *bodies, uint32_t row)
{
    CRM_ASSERT(bodies->flags[row] & CRM_BODY_CHARACTER && bodies->character[row] < bodies->characters.count);
    return &bodies->characters.items[bodies->character[row]];
}

static inline void crm_body_add_force(crm_bodies *bodies, uint32_t row, carom_vec3 force, carom_vec3 torque)
{
    bodies->force_x[row] += force.x;
    bodies->force_y[row] += force.y;
    bodies->force_z[row] += force.z;
    bodies->torque_x[row] += torque.x;
    bodies->torque_y[row] += torque.y;
    bodies->torque_z[row] += torque.z;
}

static inline bool crm_body_is_static(uint32_t flags) { return !(flags & (CRM_BODY_DYNAMIC | CRM_BODY_KINEMATIC)); }

/* The pose of its centre of mass after this time at its present velocity. A character that has yet to make its move
 * stays where it is. */
static inline carom_pose crm_predicted_pose(const crm_bodies *bodies, uint32_t row, float time)
{
    carom_pose pose = {bodies->position[row].at, bodies->rotation[row]};
    if (row < bodies->first_moving ||
        (bodies->flags[row] & (CRM_BODY_CHARACTER | CRM_BODY_HAS_MOVED)) == CRM_BODY_CHARACTER)
        return pose;
    const crm_motion *const velocity = &bodies->velocity[row];
    pose.position = pos_add(pose.position, vec3_scale(velocity->linear, time));
    if (!vec3_is_zero(velocity->angular))
        pose.rotation =
            quat_mul(carom_quat_about(velocity->angular, vec3_length(velocity->angular) * time), pose.rotation);
    return pose;
}

static inline bool crm_body_stands_still(const crm_bodies *bodies, uint32_t row)
{
    return vec3_is_zero(bodies->velocity[row].linear) && vec3_is_zero(bodies->velocity[row].angular);
}

#endif
