/* The world: it owns the columns and the state of every stage of a step. Also the checks that its public calls share.
 */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "body/integrator.h"
#include "core/assert.h"
#include "island/cells.h"
#include "narrowphase/narrow_phase.h"
#include "solver/impacts/impacts.h"
#include "solver/solver.h"
#include "world/history/history.h"

#include <carom/world.h>
#include <stdatomic.h>

typedef CRM_ARRAY(carom_shape *) crm_shape_table;

/* Memory that restoring a snapshot keeps, so that the next restore allocates nothing. */
typedef struct crm_restorer {
    carom_world *spare; /* NULL until the first restore; between restores it has no colliders, and so no shapes */
    crm_shape_table shapes, loaded;
    crm_indices settings_in_use; /* see crm_check_persistent */
} crm_restorer;

/* Every member that outlives a step must be listed in state.c. */
struct carom_world {
    carom_allocator allocator;
    crm_error_listener listener;
    carom_backend backend;
    carom_vec3 gravity;
    float bounce_threshold;
    float last_h;        /* the last step's substep, s */
    bool has_stale_mass; /* some moving body may have CRM_BODY_MASS_STALE */
    bool has_breakable_joint;
    bool enable_sleep;
    bool is_stepping;
    bool has_moved;      /* the last step had nonzero length, so the bodies' displacements come from it */
    atomic_uint readers; /* how many const calls are running a user's callback */
    crm_events events;
    crm_scheduler *scheduler; /* NULL for one thread */
    crm_job_system jobs;
    crm_cells cells;
    carom_world_stats stats;

    crm_bodies bodies;
    crm_colliders colliders;
    crm_joints joints;
    crm_fluids fluids;
    crm_vehicles vehicles;
    crm_contact_pool pool;
    crm_scene scene;

    const crm_integrator *integrator;
    crm_broad_phase broad;
    crm_narrow_phase narrow;
    crm_sleep sleep;
    crm_solver solver;
    crm_impacts impacts;
    crm_restorer restorer;
    crm_history history;
    CRM_ARRAY(unsigned char) mover_plans; /* scratch */
};

/* Opens a public call on a world, whose pointer has not been checked yet. */
#define CRM_WORLD_CALL(world)                                    \
    ((crm_call){.name = __func__,                                \
                .listener = (world) ? &(world)->listener : NULL, \
                .changes_world = _Generic(world, carom_world *   \
                                          : true, default        \
                                          : false)})

/* Checks the pointer. Refuses a call that would change the world from inside one of its callbacks. */
bool crm_check_world(crm_call *call, const carom_world *world);

/* For a const call that reads the last step's results. */
bool crm_check_between_steps(crm_call *call, const carom_world *world);

/* A const call brackets its callbacks with these, so that they cannot change the world. */
static inline void crm_world_begin_reading(const carom_world *world)
{
    atomic_fetch_add_explicit(&((carom_world *)world)->readers, 1, memory_order_relaxed);
}
static inline void crm_world_end_reading(const carom_world *world)
{
    CRM_ASSERT(atomic_load_explicit(&((carom_world *)world)->readers, memory_order_relaxed) > 0);
    atomic_fetch_sub_explicit(&((carom_world *)world)->readers, 1, memory_order_relaxed);
}

/* These check the world and the id, and find its row. A call that may change the world is taken to change that row. */
bool crm_find_body(crm_call *call, const carom_world *world, carom_body_id body, uint32_t *row);
bool crm_find_collider(crm_call *call, const carom_world *world, carom_collider_id id, uint32_t *collider);
bool crm_find_joint(crm_call *call, const carom_world *world, carom_joint_id id, uint32_t *joint);

/* Checks the arguments of a call that fills the caller's array. */
bool crm_check_room(crm_call *call, const char *field, const void *items, size_t capacity, const size_t *count);

/* Defers recomputing the body's mass until it is needed, and wakes the body. */
static inline void crm_mark_mass_stale(carom_world *world, uint32_t row)
{
    CRM_ASSERT(row > 0 && row < world->bodies.rows.count);
    world->bodies.flags[row] |= CRM_BODY_MASS_STALE;
    world->has_stale_mass |= !crm_body_is_static(world->bodies.flags[row]);
    crm_wake_body(&world->sleep, row);
}

void crm_world_remove_body(carom_world *world, uint32_t row);
void crm_world_remove_joint(carom_world *world, uint32_t joint);
void crm_world_remove_vehicle(carom_world *world, uint32_t slot);

/* These run at the end of a step. They return false if there was no memory for their events. */

/* Breaks the joints that the step overloaded. */
bool crm_world_break_joints(carom_world *world);
/* Disables the runaways: bodies that passed the limits of position or speed in this step. */
bool crm_world_disable_runaways(carom_world *world);
/* Emits an event of this kind for each of the bodies in these slots. */
bool crm_world_emit_body_events(carom_world *world, carom_event_kind kind, const uint32_t *slots, uint32_t count);

#endif
