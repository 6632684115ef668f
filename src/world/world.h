/* The world owns the columns, and ties the stages together. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "body/integrator.h"
#include "narrowphase/narrow_phase.h"
#include "solver/impacts.h"
#include "solver/solver.h"

#include <carom/world.h>

struct carom_world {
    carom_allocator allocator;
    crm_error_listener listener;
    carom_backend backend;
    carom_vec3 gravity;
    float bounce_threshold;
    float last_h;        /* the last step's substep, s */
    bool has_stale_mass; /* some moving body may have CRM_BODY_MASS_STALE */
    bool has_breakable_joint;
    carom_world_stats stats;

    crm_bodies bodies;
    crm_colliders colliders;
    crm_joints joints;
    crm_contact_pool pool;
    crm_scene scene;

    const crm_integrator *integrator;
    crm_broad_phase broad;
    crm_narrow_phase narrow;
    crm_solver solver;
    crm_impacts impacts;
};

/* Opens a public call on a world, which may yet be NULL. */
#define CRM_WORLD_CALL(world) ((crm_call){.name = __func__, .listener = (world) ? &(world)->listener : NULL})

/* Checks the world and the id, and finds the body's row. */
static inline bool crm_find_body(crm_call *call, const carom_world *world, carom_body_id body, uint32_t *row)
{
    uint32_t slot;
    if (!(crm_check_pointer(call, "world", world) && crm_ids_find(call, "body", &world->bodies.ids, body.bits, &slot)))
        return false;
    *row = crm_body_row(&world->bodies, slot);
    return true;
}

static inline void crm_mark_mass_stale(carom_world *world, uint32_t row)
{
    world->bodies.flags[row] |= CRM_BODY_MASS_STALE;
    world->has_stale_mass |= row >= world->bodies.first_moving;
}

void crm_world_remove_collider(carom_world *world, uint32_t collider);

void crm_world_remove_joint(carom_world *world, uint32_t joint);

/* Breaks the joints that the last step overloaded. */
void crm_world_break_joints(carom_world *world);

#endif
