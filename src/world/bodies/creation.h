/* Creating a body or a collider in two stages, so that many can be checked before any is added. */
#ifndef CAROM_WORLD_BODIES_CREATION_H
#define CAROM_WORLD_BODIES_CREATION_H

#include "world/world.h"

/* Each checks the caller's definition, and copies it into `def` over the defaults. */
bool crm_read_body_def(crm_call *call, const carom_body_def *given, carom_body_def *def);
bool crm_read_collider_def(crm_call *call, const carom_collider_def *given, bool is_dynamic, carom_collider_def *def);

/* The caller's array of definitions. */
typedef struct crm_def_array {
    const void *first;
    size_t stride;
} crm_def_array;

static inline const void *crm_def_at(crm_def_array defs, size_t index)
{
    return (const char *)defs.first + index * defs.stride;
}

bool crm_check_stride(crm_call *call, const char *field, size_t stride);
/* An error names the definition by its index in `colliders`. */
bool crm_check_collider_defs(crm_call *call, crm_def_array defs, size_t first, size_t end, bool is_dynamic);

/* Sets the cells that follow from a definition, but for the placement. The caller counts the references to shapes. */
void crm_world_store_collider(carom_world *world, uint32_t collider, const carom_collider_def *def);

/* Makes sure that adding this many bodies and colliders succeeds. False if memory ran out. */
bool crm_world_reserve_bodies(carom_world *world, uint32_t count, uint32_t static_colliders, uint32_t moving_colliders);

/* Returns its slot; 0 if memory ran out. */
uint32_t crm_world_add_body(carom_world *world, const carom_body_def *def);
/* The caller must have reserved capacity in the colliders and the broad phase. Returns its slot. */
uint32_t crm_world_add_collider(carom_world *world, uint32_t row, const carom_collider_def *def);

carom_collider_def crm_def_of_collider(const crm_colliders *colliders, uint32_t slot);
void crm_world_redefine_collider(carom_world *world, uint32_t slot, const carom_collider_def *def);

#endif
