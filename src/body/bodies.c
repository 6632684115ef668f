#include "body/bodies.h"

#include "core/math.h"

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
}

static void move_row(crm_bodies *store, uint32_t to, uint32_t from)
{
    if (to == from) return;
    CRM_BODY_COLUMNS(CRM_COPY_CELL)
    store->ids.slots.items[store->slot[to]].row = to;
}

uint32_t crm_bodies_add(const carom_allocator *allocator, crm_bodies *bodies, bool moving)
{
    if (!(crm_ids_reserve(allocator, &bodies->ids) &&
          crm_rows_reserve(allocator, &bodies->rows, sizes, bodies->rows.count + 1)))
        return 0;
    uint32_t row = bodies->rows.count++;
    if (!moving) {
        move_row(bodies, row, bodies->first_moving);
        row = bodies->first_moving++;
    }
    const uint32_t slot = crm_ids_take(&bodies->ids);
    crm_rows_clear(&bodies->rows, sizes, row, 1);
    bodies->slot[row] = slot;
    bodies->ids.slots.items[slot].row = row;
    return slot;
}

void crm_bodies_remove(crm_bodies *bodies, uint32_t slot)
{
    uint32_t hole = crm_body_row(bodies, slot);
    if (hole < bodies->first_moving) {
        move_row(bodies, hole, --bodies->first_moving);
        hole = bodies->first_moving;
    }
    move_row(bodies, hole, --bodies->rows.count);
    crm_ids_give_back(&bodies->ids, slot);
}

void crm_bodies_clear_padding(crm_bodies *bodies)
{
    crm_rows_clear(&bodies->rows, sizes, bodies->rows.count, CRM_PADDING_ROWS);
}
