/* A world holds bodies, colliders and joints, and simulates them. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/backend.h>
#include <carom/base.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_THREADS 64 /* a greater thread_count, up to 65,535, is clamped to this */

/* A job that helps with a step. It returns soon after that step ends, or at once if it starts after the step. */
typedef void carom_job(void *argument);

typedef struct carom_world_def {
    uint32_t size;
    carom_vec3 gravity;               /* m/s^2; default (0, -9.81, 0) */
    carom_backend backend;            /* default CAROM_BACKEND_AUTO */
    uint32_t thread_count;            /* max threads per step, including the caller's; default 1 */
    float bounce_threshold;           /* slower impacts do not bounce, m/s; default 0.05 */
    bool enable_sleep;                /* whether resting bodies may sleep; default true */
    const carom_allocator *allocator; /* may be NULL */
    /* May be NULL. Called for each failed call on this world, so it can run on several threads at once if your calls
     * do. It runs inside the failed call, so it must not call Carom on this world. After it returns, carom_last_error()
     * gives the same message, even if another call failed inside it. */
    void (*on_error)(void *context, carom_status status, const char *message);
    void *error_context;
    /* May be NULL. Submits a job to your job system, which then replaces the world's own threads. You must call
     * job(argument) exactly once, on any thread and at any time. A step never waits for a job to start. The allocator
     * must outlive the last job: if that ends after the world is destroyed, it frees one block, on its own thread. */
    void (*submit_job)(void *context, carom_job *job, void *argument);
    void *job_context;
} carom_world_def;

CAROM_DEFINE_DEFAULT(carom_world_def)
CAROM_API carom_status carom_world_create(const carom_world_def *def, carom_world **world);
/* Destroys its bodies, colliders and joints too. NULL is ignored. */
CAROM_API void carom_world_destroy(carom_world *world);

/* Advances the world by dt seconds, from 0 to 1. A step of 0 moves nothing, and emits no events. */
CAROM_API carom_status carom_world_step(carom_world *world, float dt);

/* These access fields of carom_world_def, in the same units. Changing gravity wakes every body. */
CAROM_API carom_status carom_world_set_gravity(carom_world *world, carom_vec3 gravity);
CAROM_API carom_status carom_world_get_gravity(const carom_world *world, carom_vec3 *gravity);
CAROM_API carom_status carom_world_set_bounce_threshold(carom_world *world, float bounce_threshold);
CAROM_API carom_status carom_world_get_bounce_threshold(const carom_world *world, float *bounce_threshold);
/* These access enable_sleep. Turning it off wakes every body. */
CAROM_API carom_status carom_world_set_sleep_allowed(carom_world *world, bool allowed);
CAROM_API carom_status carom_world_is_sleep_allowed(const carom_world *world, bool *allowed);

/* You may change the backend between steps; results do not depend on it. The getter never returns
 * CAROM_BACKEND_AUTO. */
CAROM_API carom_status carom_world_set_backend(carom_world *world, carom_backend backend);
CAROM_API carom_status carom_world_get_backend(const carom_world *world, carom_backend *backend);

/* The same goes for thread_count. Setting it starts and ends threads, or changes how many jobs a step submits. */
CAROM_API carom_status carom_world_set_thread_count(carom_world *world, uint32_t thread_count);
CAROM_API carom_status carom_world_get_thread_count(const carom_world *world, uint32_t *thread_count);

/* These list all of the world's bodies or joints, in slot order. */
CAROM_API carom_status carom_world_get_bodies(const carom_world *world, carom_body_id *bodies, size_t capacity,
                                              size_t *count);
CAROM_API carom_status carom_world_get_joints(const carom_world *world, carom_joint_id *joints, size_t capacity,
                                              size_t *count);

/* Gets a hash of every body's id, pose and velocity. Within one version, the same calls give the same hash on every CPU
 * and backend. */
CAROM_API carom_status carom_world_get_hash(const carom_world *world, uint64_t *hash);

/* Counts of the world's contents, and statistics of its last step. The stage times, and the fields from island_count
 * on, are for profiling: a later version may work differently, and leave some at zero. */
typedef struct carom_world_stats {
    double step_seconds; /* wall-clock time; the sum of the five stages */
    double broad_phase_seconds;
    double narrow_phase_seconds;
    double impact_seconds;
    double solver_seconds; /* includes the integration within substeps */
    double integrator_seconds;
    uint32_t body_count;
    uint32_t moving_body_count; /* kinematic bodies, and awake dynamic ones */
    uint32_t sleeping_body_count;
    uint32_t event_count;
    uint32_t collider_count;
    uint32_t joint_count;
    uint32_t island_count;          /* sets of moving bodies that contacts and joints connect */
    uint32_t pair_count;            /* broad-phase pairs: colliders whose AABBs are near each other */
    uint32_t collided_pair_count;   /* pairs whose manifold was computed, not reused or culled */
    uint32_t contact_count;         /* manifolds in the solver */
    uint32_t colour_count;          /* graph colours: sets of contacts that share no dynamic body */
    uint32_t substep_count;         /* the max over all islands */
    uint32_t stiffened_body_count;  /* bodies whose islands took extra substeps */
    uint32_t swept_pair_count;      /* pairs searched for a time of impact */
    uint32_t impact_count;          /* impulses applied at a time of impact */
    uint32_t deferred_impact_count; /* impacts still pending when a substep reached its round limit */
} carom_world_stats;

CAROM_API carom_status carom_world_get_stats_sized(const carom_world *world, carom_world_stats *stats,
                                                   size_t stats_size);
static inline carom_status carom_world_get_stats(const carom_world *world, carom_world_stats *stats)
{
    return carom_world_get_stats_sized(world, stats, sizeof *stats);
}

/* Totals over the enabled dynamic bodies, in J. An infinite mass or moment contributes nothing. */
typedef struct carom_energy {
    double kinetic;
    double potential; /* gravitational; zero at the origin */
} carom_energy;

CAROM_API carom_status carom_world_get_energy_sized(const carom_world *world, carom_energy *energy, size_t energy_size);
static inline carom_status carom_world_get_energy(const carom_world *world, carom_energy *energy)
{
    return carom_world_get_energy_sized(world, energy, sizeof *energy);
}

CAROM_END_DECLS

#endif
