/* The public calls on snapshots. */
#include "core/float_mode.h"
#include "snapshot/caches.h"
#include "snapshot/own_shapes.h"
#include "snapshot/restore.h"
#include "snapshot/shapes.h"

#include <carom/snapshot.h>

static crm_writer write_columns(const carom_world *world, void *buffer)
{
    crm_writer writer = crm_writer_on(buffer);
    crm_save_persistent(&writer, world);
    crm_save_own_shapes(&writer, world);
    crm_save_caches(&writer, world);
    return writer;
}

carom_status carom_world_save(const carom_world *world, void *buffer, size_t capacity, size_t *size)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && crm_check_pointer(&call, "size", size))) return call.status;
    if (world->is_stepping)
        return crm_fail(&call, CAROM_BUSY, "the world cannot be saved during a step; wait until that call returns");
    *size = write_columns(world, NULL).size;
    if (!buffer) return CAROM_OK;
    if (capacity < *size)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "capacity is %zu bytes; the snapshot needs %zu", capacity,
                        *size);
    const crm_writer writer = write_columns(world, buffer);
    CRM_ASSERT(writer.size == *size);
    crm_write_header(&writer, CRM_SNAPSHOT_FORMAT, crm_cache_fingerprint());
    return CAROM_OK;
}

static bool check_shapes(crm_call *call, carom_shape *const *shapes, size_t count)
{
    if (count && !crm_check_pointer(call, "shapes", (const void *)shapes)) return false;
    for (size_t i = 0; i < count; i++) {
        if (shapes[i]) continue;
        crm_fail(call, CAROM_INVALID_ARGUMENT, "shapes[%zu] is NULL", i);
        return false;
    }
    return true;
}

carom_status carom_world_restore(carom_world *world, const void *buffer, size_t size, carom_trust trust,
                                 carom_shape *const *shapes, size_t shape_count)
{
    crm_call call = CRM_WORLD_CALL(world);
    crm_reader reader;
    if (!(crm_check_world(&call, world) &&
          crm_check_range(&call, "trust", (int32_t)trust, CAROM_UNTRUSTED, CAROM_TRUSTED) &&
          check_shapes(&call, shapes, shape_count) && crm_reader_open(&reader, &call, buffer, size)))
        return call.status;
    if (trust == CAROM_UNTRUSTED) reader.header.fingerprint = 0; /* as if it had no caches */
    const crm_float_mode host_mode = crm_float_mode_enter();
    crm_world_begin_reading(world); /* the error listener runs while the spare world is half filled */
    crm_restore(&reader, world, shapes, shape_count);
    crm_world_end_reading(world);
    crm_float_mode_restore(host_mode);
    return call.status;
}

carom_status carom_snapshot_get_shapes(const carom_allocator *allocator, const void *buffer, size_t size,
                                       uint64_t *hashes, size_t capacity, size_t *count)
{
    crm_call call = CRM_CALL;
    crm_reader reader;
    carom_allocator chosen;
    if (crm_choose_allocator(&call, "allocator", allocator, &chosen) && crm_check_pointer(&call, "count", count) &&
        (capacity == 0 || crm_check_pointer(&call, "hashes", hashes)) && crm_reader_open(&reader, &call, buffer, size))
        crm_list_shapes(&reader, &chosen, hashes, capacity, count);
    return call.status;
}

carom_status carom_snapshot_is_exact(const void *buffer, size_t size, bool *is_exact)
{
    crm_call call = CRM_CALL;
    crm_reader reader;
    if (crm_check_pointer(&call, "is_exact", is_exact) && crm_reader_open(&reader, &call, buffer, size))
        *is_exact = crm_has_usable_caches(&reader);
    return call.status;
}

carom_status carom_snapshot_drop_caches(void *buffer, size_t *size)
{
    crm_call call = CRM_CALL;
    crm_reader reader;
    if (!(crm_check_pointer(&call, "size", size) && crm_reader_open(&reader, &call, buffer, *size))) return call.status;
    crm_writer persistent = {buffer, (size_t)reader.header.size, reader.first_cache};
    if (reader.first_cache < reader.header.column_count)
        persistent.size = (size_t)(reader.headings[reader.first_cache] - persistent.buffer);
    crm_write_header(&persistent, reader.header.format, 0);
    *size = persistent.size;
    return CAROM_OK;
}
