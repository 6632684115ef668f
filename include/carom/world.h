/* A world holds bodies and steps them through time. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/backend.h>
#include <carom/base.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_THREADS 64 /* a greater thread_count, up to 65,535, counts as this */

/* A share of a step's work. It returns soon after that step does, or at once if it starts later. */
typedef void carom_job(void *argument);

typedef struct carom_world_def {
    uint32_t size;
    carom_vec3 gravity;               /* m/s^2; default (0, -9.81, 0) */
    carom_backend backend;            /* default CAROM_BACKEND_AUTO */
    uint32_t thread_count;            /* the most that a step may use, the caller's included; default 1 */
    float bounce_threshold;           /* slower impacts do not bounce, m/s; default 0.05 */
    bool enable_sleep;                /* whether resting bodies may sleep; default true */
    const carom_allocator *allocator; /* may be NULL */
    /* May be NULL. Hears of each failed call on this world, so on many threads at once if calls are made so.
     * It runs inside that call, so it must not call Carom on this world. When it returns, carom_last_error() gives the
     * same message, even if another call failed in it. */
    void (*on_error)(void *context, carom_status status, const char *message);
    void *error_context;
    /* May be NULL: the host's job system, in place of the world's own threads. It must call job(argument) exactly once,
     * on any thread and at any time. A step never waits for a job to start. The allocator must outlive the last job,
     * which releases one block, on its own thread, if it ends after the world. */
    void (*submit_job)(void *context, carom_job *job, void *argument);
    void *job_context;
} carom_world_def;

CAROM_DEFINE_DEFAULT(carom_world_def)
CAROM_API carom_status carom_world_create(const carom_world_def *def, carom_world **world);
/* Destroys its bodies, colliders and joints too. NULL is ignored. */
CAROM_API void carom_world_destroy(carom_world *world);

/* Advances by dt seconds, from 0 to 1. A step of 0 moves nothing, and has no events. */
CAROM_API carom_status carom_world_step(carom_world *world, float dt);

/* The settings of its definition. A change of gravity wakes every body. */
CAROM_API carom_status carom_world_set_gravity(carom_world *world, carom_vec3 gravity);
CAROM_API carom_status carom_world_get_gravity(const carom_world *world, carom_vec3 *gravity);
CAROM_API carom_status carom_world_set_bounce_threshold(carom_world *world, float bounce_threshold);
CAROM_API carom_status carom_world_get_bounce_threshold(const carom_world *world, float *bounce_threshold);
/* The definition's enable_sleep. Forbidding sleep wakes every body. */
CAROM_API carom_status carom_world_set_sleep_allowed(carom_world *world, bool allowed);
CAROM_API carom_status carom_world_is_sleep_allowed(const carom_world *world, bool *allowed);

/* The backend may change between steps; results do not depend on it. get never gives CAROM_BACKEND_AUTO. */
CAROM_API carom_status carom_world_set_backend(carom_world *world, carom_backend backend);
CAROM_API carom_status carom_world_get_backend(const carom_world *world, carom_backend *backend);

/* These list all that there are, in the order of their slots. */
CAROM_API carom_status carom_world_get_bodies(const carom_world *world, carom_body_id *bodies, size_t capacity,
                                              size_t *count);
CAROM_API carom_status carom_world_get_joints(const carom_world *world, carom_joint_id *joints, size_t capacity,
                                              size_t *count);

/* A hash of every body's id, pose and velocity. In one version, the same calls give the same hash on every CPU and
 * backend. */
CAROM_API carom_status carom_world_get_hash(const carom_world *world, uint64_t *hash);

/* What the world holds, and what its last step did. From island_count on, and in the stages' times, it is for
 * profiling: a later version may work otherwise, and leave some at zero. */
typedef struct carom_world_stats {
    double step_seconds; /* by the wall clock; the five stages together */
    double broad_phase_seconds;
    double narrow_phase_seconds;
    double impact_seconds;
    double solver_seconds; /* with the substeps' share of integration */
    double integrator_seconds;
    uint32_t body_count;
    uint32_t moving_body_count; /* kinematic ones, and dynamic ones that are awake */
    uint32_t sleeping_body_count;
    uint32_t event_count;
    uint32_t collider_count;
    uint32_t joint_count;
    uint32_t island_count;          /* sets of moving bodies that contacts and joints connect */
    uint32_t pair_count;            /* pairs of colliders whose bounds are near each other */
    uint32_t collided_pair_count;   /* those whose manifold was computed, not reused or ruled out */
    uint32_t contact_count;         /* manifolds in the solver */
    uint32_t colour_count;          /* groups of contacts that share no dynamic body */
    uint32_t substep_count;         /* the most that any island took */
    uint32_t stiffened_body_count;  /* bodies whose islands took extra substeps */
    uint32_t swept_pair_count;      /* pairs searched for a time of touch */
    uint32_t impact_count;          /* impulses applied at a time of touch */
    uint32_t deferred_impact_count; /* impacts that were still due when a substep's rounds ran out */
} carom_world_stats;

CAROM_API carom_status carom_world_get_stats_sized(const carom_world *world, carom_world_stats *stats,
                                                   size_t stats_size);
static inline carom_status carom_world_get_stats(const carom_world *world, carom_world_stats *stats)
{
    return carom_world_get_stats_sized(world, stats, sizeof *stats);
}

/* Sums over the enabled dynamic bodies, in J. An infinite mass or moment adds nothing. */
typedef struct carom_energy {
    double kinetic;
    double potential; /* of gravity; zero at the origin */
} carom_energy;

CAROM_API carom_status carom_world_get_energy_sized(const carom_world *world, carom_energy *energy, size_t energy_size);
static inline carom_status carom_world_get_energy(const carom_world *world, carom_energy *energy)
{
    return carom_world_get_energy_sized(world, energy, sizeof *energy);
}

CAROM_END_DECLS

#endif
