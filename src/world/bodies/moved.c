/* The poses of the bodies that the last step moved, written to the caller's arrays. */
#include "core/sized.h"
#include "world/bodies/body_state.h"

#include <carom/bulk.h>
#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_pose_columns, origin);

void carom_pose_columns_init(carom_pose_columns *def, size_t size)
{
    crm_def_write(def, size, &(carom_pose_columns){0}, sizeof(carom_pose_columns));
}

static bool read_stride(crm_call *call, const char *field, carom_column *column, size_t value_size)
{
    if (column->stride == 0) column->stride = value_size;
    if (column->stride >= value_size) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "columns.%s.stride is %zu, but a value takes %zu bytes", field,
             column->stride, value_size);
    return false;
}

static bool read_columns(crm_call *call, const carom_pose_columns *given, carom_pose_columns *own)
{
    *own = (carom_pose_columns){0};
    return CRM_DEF_READ(call, "columns", given, own, carom_pose_columns) &&
           crm_check_range(call, "columns.reserved", own->reserved, 0, 0) &&
           crm_check_position(call, "columns.origin", own->origin) &&
           read_stride(call, "bodies", &own->bodies, sizeof(carom_body_id)) &&
           read_stride(call, "user_data", &own->user_data, sizeof(uint64_t)) &&
           read_stride(call, "positions", &own->positions, sizeof(carom_pos)) &&
           read_stride(call, "rotations", &own->rotations, sizeof(carom_quat)) &&
           read_stride(call, "offsets", &own->offsets, sizeof(carom_vec3));
}

static inline void put(carom_column column, size_t index, const void *value, size_t size)
{
    if (column.first) memcpy((char *)column.first + index * column.stride, value, size);
}

static void write_pose(const crm_bodies *bodies, uint32_t row, const carom_pose_columns *columns, size_t index)
{
    if (index >= columns->capacity) return;
    const carom_body_state state = crm_body_state(bodies, row);
    const carom_body_id id = {crm_id_of(&bodies->ids, bodies->slot[row])};
    const carom_vec3 offset = pos_sub(state.position, columns->origin);
    put(columns->bodies, index, &id, sizeof id);
    put(columns->user_data, index, &bodies->user_data[row], sizeof(uint64_t));
    put(columns->positions, index, &state.position, sizeof state.position);
    put(columns->rotations, index, &state.rotation, sizeof state.rotation);
    put(columns->offsets, index, &offset, sizeof offset);
}

carom_status carom_world_get_moved(const carom_world *world, const carom_pose_columns *columns, size_t *count)
{
    CRM_USE_STANDARD_FLOATS(carom_world_get_moved, world, columns, count);
    crm_call call = CRM_WORLD_CALL(world);
    carom_pose_columns own;
    if (!(crm_check_world(&call, world) && crm_check_between_steps(&call, world) &&
          read_columns(&call, columns, &own) && crm_check_pointer(&call, "count", count)))
        return call.status;
    const crm_bodies *const bodies = &world->bodies;
    size_t found = 0;
    for (uint32_t row = bodies->first_moving; world->has_moved && row < bodies->rows.count; row++)
        if (!(bodies->flags[row] & CRM_BODY_OF_MOVER) &&
            !(vec3_is_zero(bodies->displacement[row].linear) && vec3_is_zero(bodies->displacement[row].angular)))
            write_pose(bodies, row, &own, found++);
    /* Add the bodies that fell asleep. A new body that has reused one of their slots cannot be asleep yet. */
    for (uint32_t i = 0; i < world->sleep.slept.count; i++) {
        const uint32_t slot = world->sleep.slept.items[i];
        if (crm_slot_is_live(&bodies->ids, slot) && bodies->flags[crm_body_row(bodies, slot)] & CRM_BODY_ASLEEP)
            write_pose(bodies, crm_body_row(bodies, slot), &own, found++);
    }
    *count = found;
    return CAROM_OK;
}
