/* The shapes that a snapshot holds in full, because the user does not have them, or does not know that the world has:
 * edited height fields, and the capsules of the bodies that movers made. */
#ifndef CAROM_SNAPSHOT_OWN_SHAPES_H
#define CAROM_SNAPSHOT_OWN_SHAPES_H

#include "snapshot/persistent.h"

void crm_save_own_shapes(crm_writer *writer, const carom_world *world);

/* An element of the column that lists them. */
typedef struct crm_own_shape {
    uint64_t hash, words; /* the second is the length of its bytes, in eights */
} crm_own_shape;

typedef struct crm_own_shapes {
    const unsigned char *list, *words;
    uint32_t count, word_count;
} crm_own_shapes;

/* These fail the call when they return false. The first checks both columns, which format 1 lacks. */
bool crm_find_own_shapes(crm_reader *reader, crm_own_shapes *own);
/* Appends them to a table, which holds their references. */
bool crm_load_own_shapes(crm_call *call, const carom_allocator *allocator, const crm_own_shapes *own,
                         crm_shape_table *loaded);

static inline crm_own_shape crm_own_shape_at(const crm_own_shapes *own, uint32_t index)
{
    crm_own_shape shape;
    memcpy(&shape, own->list + index * sizeof shape, sizeof shape);
    return shape;
}

#endif
