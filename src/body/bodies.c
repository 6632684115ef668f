/* Adding, removing and reordering body rows. The first padding row is the temporary for swaps. */
#include "body/bodies.h"

static const size_t sizes[] = {CRM_BODY_COLUMNS(CRM_COLUMN_SIZE) 0};

bool crm_bodies_init(const carom_allocator *allocator, crm_bodies *bodies)
{
    if (!(crm_ids_reserve(allocator, &bodies->ids) && crm_rows_reserve(allocator, &bodies->rows, sizes, 1)))
        return false;
    crm_rows_clear(&bodies->rows, sizes, 0, 1);
    bodies->rotation[0] = QUAT_IDENTITY;
    bodies->rows.count = bodies->first_moving = 1;
    return true;
}

void crm_bodies_free(const carom_allocator *allocator, crm_bodies *bodies)
{
    crm_rows_free(allocator, &bodies->rows, sizes);
    CRM_FREE(allocator, &bodies->ids.slots);
    CRM_FREE(allocator, &bodies->holes);
    CRM_FREE(allocator, &bodies->characters);
}

static void note_row_and_slot(const crm_bodies *bodies, uint32_t row)
{
    crm_note_change(&bodies->changes, row);
    crm_note_change(&bodies->slot_changes, bodies->slot[row]);
}

#define SKIP(type, name)

/* Moves the columns that most static bodies use, and the sparse ones. It points the body's slot at the new row. */
static void move_common_columns(crm_bodies *store, uint32_t to, uint32_t from)
{
    CRM_ASSERT(to > 0 && to <= store->rows.count && from > 0 && from <= store->rows.count);
    const bool is_lazy = store->rows.is_lazy;
    CRM_BODY_OWN_COLUMNS(CRM_COPY_CELL, SKIP, CRM_COPY_SPARSE_CELL)
    store->ids.slots.items[store->slot[to]].row = to;
    note_row_and_slot(store, to);
}

/* Between two rows before first_moving. */
static void move_resting_row(crm_bodies *store, uint32_t to, uint32_t from)
{
    if (to == from) return;
    move_common_columns(store, to, from);
    const bool is_lazy = store->rows.is_lazy;
    CRM_BODY_OWN_COLUMNS(SKIP, CRM_COPY_SPARSE_CELL, SKIP)
}

static void move_row(crm_bodies *store, uint32_t to, uint32_t from)
{
    if (to == from) return;
    move_common_columns(store, to, from);
    CRM_BODY_OWN_COLUMNS(SKIP, CRM_COPY_CELL, SKIP)
    CRM_BODY_STEP_COLUMNS(CRM_COPY_CELL)
}

bool crm_bodies_reserve(const carom_allocator *allocator, crm_bodies *bodies, uint32_t count)
{
    return crm_ids_reserve_many(allocator, &bodies->ids, count) &&
           crm_rows_reserve(allocator, &bodies->rows, sizes, (size_t)bodies->rows.count + count);
}

/* A moving body's pages are written here, so that its first step does not wait for them. */
static void clear_row(crm_bodies *store, uint32_t to, bool moving)
{
    bool is_lazy = store->rows.is_lazy;
    CRM_BODY_OWN_COLUMNS(CRM_CLEAR_CELL, SKIP, CRM_CLEAR_SPARSE_CELL)
    is_lazy &= !moving;
    CRM_BODY_OWN_COLUMNS(SKIP, CRM_CLEAR_SPARSE_CELL, SKIP)
    CRM_BODY_STEP_COLUMNS(CRM_CLEAR_SPARSE_CELL)
}

uint32_t crm_bodies_add(const carom_allocator *allocator, crm_bodies *bodies, bool moving)
{
    if (!crm_bodies_reserve(allocator, bodies, 1)) return 0;
    uint32_t row = bodies->rows.count++;
    if (!moving) {
        move_row(bodies, row, bodies->first_moving);
        row = bodies->first_moving++;
    }
    const uint32_t slot = crm_ids_allocate(&bodies->ids);
    clear_row(bodies, row, moving);
    bodies->slot[row] = slot;
    bodies->ids.slots.items[slot].row = row;
    note_row_and_slot(bodies, row);
    return slot;
}

/* Fills the hole from the end of its own range, and keeps both ranges dense. */
static void remove_row(crm_bodies *bodies, uint32_t hole)
{
    CRM_ASSERT(hole > 0 && hole < bodies->rows.count);
    if (hole < bodies->first_moving) {
        move_resting_row(bodies, hole, --bodies->first_moving);
        hole = bodies->first_moving;
    }
    move_row(bodies, hole, --bodies->rows.count);
}

void crm_bodies_remove(crm_bodies *bodies, uint32_t slot)
{
    const uint32_t row = crm_body_row(bodies, slot);
    CRM_ASSERT(bodies->slot[row] == slot);
    CRM_ASSERT(!bodies->first_collider[row] && !bodies->first_joint[row]);
    note_row_and_slot(bodies, row);
    remove_row(bodies, row);
    crm_ids_release(&bodies->ids, slot);
}

void crm_bodies_clear_forces(const crm_bodies *bodies, uint32_t first, uint32_t end)
{
    float *const columns[] = {bodies->force_x,  bodies->force_y,  bodies->force_z,
                              bodies->torque_x, bodies->torque_y, bodies->torque_z};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        crm_clear_sparsely(columns[i] + first, (end - first) * sizeof(float));
}

void crm_bodies_set_moving(crm_bodies *bodies, uint32_t slot, bool moving)
{
    const uint32_t row = crm_body_row(bodies, slot), spare = bodies->rows.count;
    CRM_ASSERT(bodies->slot[row] == slot);
    if (moving == (row >= bodies->first_moving)) return;
    const uint32_t boundary = moving ? --bodies->first_moving : bodies->first_moving++;
    if (boundary != row) {
        move_row(bodies, spare, row);
        move_row(bodies, row, boundary);
        move_row(bodies, boundary, spare);
    }
    if (moving) return;
    crm_note_change(&bodies->changes, boundary);
    bodies->displacement[boundary] = bodies->external_dv[boundary] = bodies->free_velocity[boundary] = (crm_motion){0};
    bodies->inverse_mass[boundary] = (crm_inverse_mass){0};
    crm_bodies_clear_forces(bodies, boundary, boundary + 1);
}

void crm_bodies_reorder(crm_bodies *bodies, uint32_t *sources)
{
    const uint32_t first = bodies->first_moving, spare = bodies->rows.count;
    /* Follows each cycle of the permutation in place. sources[i] = i marks a row as done. */
    for (uint32_t start = 0; start < spare - first; start++) {
        if (sources[start] == start) continue;
        move_row(bodies, spare, first + start);
        for (uint32_t to = start; sources[to] != to;) {
            const uint32_t from = sources[to];
            CRM_ASSERT(from < spare - first);
            move_row(bodies, first + to, from == start ? spare : first + from);
            sources[to] = to;
            to = from;
        }
    }
}

bool crm_bodies_reserve_woken(const carom_allocator *allocator, crm_bodies *bodies, uint32_t count)
{
    return crm_rows_reserve(allocator, &bodies->rows, sizes, (size_t)bodies->rows.count + count) &&
           CRM_RESERVE(allocator, &bodies->holes, (size_t)bodies->holes.count + count);
}

void crm_bodies_append_woken(crm_bodies *bodies, uint32_t slot)
{
    const uint32_t hole = crm_body_row(bodies, slot);
    CRM_ASSERT(hole < bodies->first_moving && bodies->slot[hole] == slot);
    CRM_ASSERT(bodies->rows.count < bodies->rows.capacity && bodies->holes.count < bodies->holes.capacity);
    move_row(bodies, bodies->rows.count++, hole);
    bodies->slot[hole] = 0;
    crm_note_change(&bodies->changes, hole);
    bodies->holes.items[bodies->holes.count++] = hole;
}

void crm_bodies_close_holes(crm_bodies *bodies)
{
    for (uint32_t i = 0; i < bodies->holes.count; i++) {
        /* First drop the holes at the end of the range, so that one hole is not filled with another. */
        while (bodies->first_moving > 1 && !bodies->slot[bodies->first_moving - 1])
            remove_row(bodies, bodies->first_moving - 1);
        if (bodies->holes.items[i] < bodies->first_moving) remove_row(bodies, bodies->holes.items[i]);
    }
    bodies->holes.count = 0;
}

void crm_bodies_clear_padding(crm_bodies *bodies)
{
    crm_rows_clear(&bodies->rows, sizes, bodies->rows.count, CRM_PADDING_ROWS);
}
