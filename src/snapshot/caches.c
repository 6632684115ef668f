/* Saves, loads and swaps the caches, driven by the table in world/state.c. */
#include "snapshot/caches.h"

#include "core/checksum.h"

#include <string.h>

/* The persistent state fills in all that matters of these, so they are loaded as zeros, as scratch columns are. */
static const crm_column_set mostly_persistent = {{
    CRM_COLUMN(bodies.position),
    CRM_COLUMN(bodies.velocity),
    CRM_COLUMN(bodies.mass),
    CRM_COLUMN(colliders.source),
    CRM_COLUMN(colliders.material),
    CRM_COLUMN(joints.frames),
    CRM_COLUMN(joints.pin),
}};

static bool is_zeroed(const crm_state_item *store, size_t column)
{
    return crm_scratch_columns.has[crm_column_key(store, column)] ||
           mostly_persistent.has[crm_column_key(store, column)];
}

static uint32_t saved_rows(const carom_world *world, const crm_state_item *store)
{
    return max_u32(crm_rows_of(world, store)->count, store->first_row) - store->first_row;
}

static unsigned char *saved_cells(const carom_world *world, const crm_state_item *store, size_t column)
{
    unsigned char *const cells = crm_cells_of(world, store, column);
    return cells ? cells + store->first_row * store->sizes[column] : NULL;
}

uint64_t crm_cache_fingerprint(void)
{
    uint64_t sum = crm_checksum(0, CAROM_VERSION, sizeof CAROM_VERSION);
    CRM_FOR_STATE(it)
    {
        if (it->role != CRM_CACHED) continue;
        sum = crm_checksum(sum, it->name, strlen(it->name));
        /* A store's own size includes its pointers, and so would differ between 32-bit and 64-bit systems. */
        if (it->kind != CRM_IS_STORE) sum = crm_checksum_word(sum, it->kind == CRM_IS_ARRAY ? it->sizes[0] : it->bytes);
        for (size_t column = 0; it->kind == CRM_IS_STORE && it->sizes[column]; column++)
            sum = crm_checksum_word(sum, is_zeroed(it, column) ? 0 : it->sizes[column]);
    }
    return sum | 1;
}

void crm_save_caches(crm_writer *writer, const carom_world *world)
{
    const crm_column_set persistent = crm_wholly_persistent_columns();
    CRM_FOR_STATE(it)
    {
        if (it->role != CRM_CACHED) continue;
        if (it->kind == CRM_IS_ARRAY) {
            crm_write_column(writer, CRM_CACHE_TAG, it->sizes[0], *crm_count_of(world, it), crm_cells_of(world, it, 0));
        } else if (it->kind == CRM_IS_STORE) {
            for (size_t column = 0; it->sizes[column]; column++)
                if (!(persistent.has[crm_column_key(it, column)] || is_zeroed(it, column)))
                    crm_write_column(writer, CRM_CACHE_TAG, it->sizes[column], saved_rows(world, it),
                                     saved_cells(world, it, column));
        } else {
            crm_write_column(writer, CRM_CACHE_TAG, it->bytes, 1, crm_member_at(world, it->offset));
        }
    }
}

/* The caches' columns are read in order. */
typedef struct loader {
    crm_reader *reader;
    carom_world *world;
    uint32_t next;
    crm_column_set persistent;
} loader;

static bool refuse_layout(const loader *load)
{
    return crm_refuse(load->reader->call, "column %u is not the cache that its fingerprint calls for", load->next);
}

static bool fail_memory(const loader *load)
{
    crm_fail_memory(load->reader->call);
    return false;
}

static bool peek_count(const loader *load, size_t element_bytes, uint32_t *count)
{
    if (load->next == load->reader->header.column_count) return refuse_layout(load);
    const crm_heading heading = crm_heading_of(load->reader, load->next);
    *count = heading.count;
    return heading.element_bytes == element_bytes || refuse_layout(load);
}

static bool read_next(loader *load, size_t element_bytes, uint32_t count, void *to)
{
    uint32_t found = 0;
    return peek_count(load, element_bytes, &found) && (found == count || refuse_layout(load)) &&
           crm_read_column(load->reader, load->next++, to);
}

static bool load_bool(loader *load, const crm_state_item *it)
{
    unsigned char byte = 0;
    const bool is_intact = read_next(load, sizeof byte, 1, &byte);
    *crm_member_at(load->world, it->offset) = byte != 0;
    return is_intact;
}

static bool load_array(loader *load, const crm_state_item *it)
{
    uint32_t count = 0;
    *crm_count_of(load->world, it) = 0;
    if (!(peek_count(load, it->sizes[0], &count) && (crm_reserve_item(load->world, it, count) || fail_memory(load))))
        return false;
    *crm_count_of(load->world, it) = count;
    return read_next(load, it->sizes[0], count, crm_cells_of(load->world, it, 0));
}

/* A store with a blank row has been sized for the persistent state. Any other takes its first column's count. */
static bool load_store(loader *load, const crm_state_item *store)
{
    crm_rows *const rows = crm_rows_of(load->world, store);
    uint32_t count = saved_rows(load->world, store);
    if (store->first_row == 0) {
        rows->count = 0;
        if (!peek_count(load, store->sizes[0], &count)) return false;
        if (!crm_rows_reserve(&load->world->allocator, rows, store->sizes, count)) return fail_memory(load);
        rows->count = count;
    }
    for (size_t column = 0; store->sizes[column]; column++) {
        unsigned char *const cells = saved_cells(load->world, store, column);
        if (is_zeroed(store, column))
            memset(cells, 0, count * store->sizes[column]);
        else if (!load->persistent.has[crm_column_key(store, column)] &&
                 !read_next(load, store->sizes[column], count, cells))
            return false;
    }
    return true;
}

static bool load_item(loader *load, const crm_state_item *it)
{
    switch (it->kind) {
    case CRM_IS_BOOL: return load_bool(load, it);
    case CRM_IS_ARRAY: return load_array(load, it);
    case CRM_IS_STORE: return load_store(load, it);
    default: return read_next(load, it->bytes, 1, crm_member_at(load->world, it->offset));
    }
}

bool crm_load_caches(crm_reader *reader, carom_world *world)
{
    loader load = {reader, world, reader->first_cache, crm_wholly_persistent_columns()};
    CRM_FOR_STATE(it)
    if (it->role == CRM_CACHED && !load_item(&load, it)) return false;
    return load.next == reader->header.column_count || refuse_layout(&load);
}

void crm_clear_caches(carom_world *world)
{
    CRM_FOR_STATE(it)
    if (it->kind == CRM_IS_STORE)
        crm_rows_clear(crm_rows_of(world, it), it->sizes, it->first_row, saved_rows(world, it));
}

void crm_swap_state(carom_world *a, carom_world *b)
{
    CRM_ASSERT(!a->is_stepping && !b->is_stepping);
    CRM_ASSERT(a->allocator.context == b->allocator.context);
    unsigned char temporary[sizeof(carom_world)];
    CRM_FOR_STATE(it)
    {
        memcpy(temporary, crm_member_at(a, it->offset), it->bytes);
        memcpy(crm_member_at(a, it->offset), crm_member_at(b, it->offset), it->bytes);
        memcpy(crm_member_at(b, it->offset), temporary, it->bytes);
    }
}

bool crm_reserve_lists(carom_world *world)
{
    CRM_FOR_STATE(it)
    {
        uint32_t row_count;
        memcpy(&row_count, crm_member_at(world, it->min_capacity), sizeof row_count);
        if (it->min_capacity && !crm_reserve_item(world, it, (size_t)row_count + 1)) return false;
    }
    return true;
}
