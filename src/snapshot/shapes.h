/* Finding the shapes that a snapshot names by their hashes. */
#ifndef CAROM_SNAPSHOT_SHAPES_H
#define CAROM_SNAPSHOT_SHAPES_H

#include "snapshot/persistent.h"

/* Where a restore looks for shapes: on the world's colliders, among those that the caller gave, and in the snapshot. */
typedef struct crm_shape_sources {
    const crm_colliders *colliders;
    carom_shape *const *given;
    size_t given_count;
    crm_shape_table *table;  /* scratch */
    crm_shape_table *loaded; /* receives the snapshot's own, if any is needed; the caller releases them */
} crm_shape_sources;

/* Gives each of the world's colliders its shape, without taking a reference. */
bool crm_load_shapes(crm_reader *reader, carom_world *world, const crm_shape_sources *sources);

/* Retains the restored colliders' shapes, and then releases the replaced colliders'. */
void crm_transfer_shape_references(const crm_colliders *restored, const crm_colliders *replaced);

/* As carom_snapshot_get_shapes. */
bool crm_list_shapes(crm_reader *reader, const carom_allocator *allocator, uint64_t *hashes, size_t capacity,
                     size_t *count);

#endif
