/* A table of all the members of a world that outlive a step, which drives snapshots and rollback frames. */
#ifndef CAROM_WORLD_STATE_H
#define CAROM_WORLD_STATE_H

#include "world/world.h"

/* For naming a world's members in tables. */
#define CRM_MEMBER(member) (((carom_world *)NULL)->member)
#define CRM_OFFSET_OF(member) offsetof(carom_world, member)

/* An array is a table with one column, and a store is one with several. */
typedef enum crm_state_kind { CRM_IS_VALUE, CRM_IS_BOOL, CRM_IS_ARRAY, CRM_IS_STORE } crm_state_kind;

typedef enum crm_state_role {
    CRM_CACHED,
    CRM_PERSISTENT, /* a snapshot holds it in its own way: see snapshot/persistent.c */
    CRM_SCRATCH,    /* only its capacity matters */
} crm_state_role;

typedef struct crm_state_item {
    const char *name;
    const size_t *sizes;    /* of a table's cells, by column, and then 0 */
    uint16_t offset, bytes; /* in carom_world */
    uint16_t min_capacity;  /* the offset of a count that this array's capacity must exceed; 0 for none */
    uint16_t changes;       /* the offset of a table's crm_changes; 0 if every row is in its working set */
    uint8_t kind, role;
    uint8_t first_row; /* that a snapshot saves of a store */
} crm_state_item;

extern const crm_state_item crm_state[];
#define CRM_FOR_STATE(it) for (const crm_state_item *(it) = crm_state; (it)->name; (it)++)

/* A set of columns, indexed by the offset of a column's pointer in carom_world divided by the size of a pointer. */
typedef struct crm_column_set {
    bool has[sizeof(carom_world) / sizeof(void *)];
} crm_column_set;

#define CRM_COLUMN(member) [CRM_OFFSET_OF(member) / sizeof(void *)] = true

/* Columns that are not state, and are restored as zeros. */
extern const crm_column_set crm_scratch_columns;

static inline unsigned char *crm_member_at(const carom_world *world, size_t offset)
{
    return (unsigned char *)world + offset;
}

static inline crm_rows *crm_rows_of(const carom_world *world, const crm_state_item *store)
{
    return (void *)crm_member_at(world, store->offset);
}

/* The rest are for tables. */

static inline uint32_t *crm_count_of(const carom_world *world, const crm_state_item *it)
{
    return (void *)crm_member_at(world, it->offset + (it->kind == CRM_IS_ARRAY ? sizeof(void *) : 0));
}

/* A column's index in a crm_column_set. */
static inline size_t crm_column_key(const crm_state_item *it, size_t column)
{
    return (it->offset + (it->kind == CRM_IS_STORE ? sizeof(crm_rows) : 0)) / sizeof(void *) + column;
}

static inline unsigned char *crm_cells_at_key(const carom_world *world, size_t key)
{
    unsigned char *cells;
    memcpy(&cells, crm_member_at(world, key * sizeof cells), sizeof cells);
    return cells;
}

static inline unsigned char *crm_cells_of(const carom_world *world, const crm_state_item *it, size_t column)
{
    return crm_cells_at_key(world, crm_column_key(it, column));
}

/* Keeps its rows. False if memory ran out. */
bool crm_reserve_item(carom_world *world, const crm_state_item *it, size_t needed);
void crm_free_item(carom_world *world, const crm_state_item *it);

#endif
