/* Resolves a snapshot's shape hashes, through a hash table with linear probing. */
#include "snapshot/shapes.h"

#include "snapshot/own_shapes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static carom_shape *shape_in(const crm_colliders *colliders, uint32_t collider)
{
    return collider < colliders->rows.count ? colliders->source[collider].shape : NULL;
}

/* The entry that holds a shape with this hash, or the empty one where it would go. */
static carom_shape **entry_for(const crm_shape_table *table, uint64_t hash)
{
    CRM_ASSERT(table->count > 0 && (table->count & (table->count - 1)) == 0);
    uint32_t at = (uint32_t)hash & (table->count - 1);
    while (table->items[at] && table->items[at]->hash != hash) at = (at + 1) & (table->count - 1);
    return &table->items[at];
}

static void insert(const crm_shape_table *table, carom_shape *shape)
{
    if (shape && !*entry_for(table, shape->hash)) *entry_for(table, shape->hash) = shape;
}

/* An edited field belongs to one collider of one world. */
static carom_shape *unless_edited(carom_shape *shape)
{
    return shape && shape->kind == CRM_TRIANGLE && shape->mesh->is_edited ? NULL : shape;
}

static bool fill_table(crm_call *call, const carom_allocator *allocator, const crm_shape_sources *sources,
                       const crm_own_shapes *own)
{
    size_t size = 2;
    while (size < 2 * (sources->colliders->rows.count + sources->given_count + own->count)) size *= 2;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers. */
    if (size > INT32_MAX || !CRM_EXTEND_WITH_ZEROS(allocator, sources->table, (uint32_t)size)) {
        crm_fail_memory(call);
        return false;
    }
    for (uint32_t collider = 1; collider < sources->colliders->rows.count; collider++)
        insert(sources->table, unless_edited(shape_in(sources->colliders, collider)));
    for (size_t i = 0; i < sources->given_count; i++) insert(sources->table, unless_edited(sources->given[i]));
    return true;
}

/* NULL, with the call failed, if there is none. */
static carom_shape *find_shape(crm_call *call, const carom_allocator *allocator, const crm_shape_sources *sources,
                               const crm_own_shapes *own, uint64_t hash)
{
    if (sources->table->count == 0 && !fill_table(call, allocator, sources, own)) return NULL;
    if (!*entry_for(sources->table, hash) && sources->loaded->count == 0) {
        if (!crm_load_own_shapes(call, allocator, own, sources->loaded)) return NULL;
        for (uint32_t i = 0; i < sources->loaded->count; i++) insert(sources->table, sources->loaded->items[i]);
    }
    if (!*entry_for(sources->table, hash))
        crm_fail(call, CAROM_INVALID_ARGUMENT,
                 "the snapshot needs the shape with hash %016" PRIx64 ", which is neither in the world nor in shapes",
                 hash);
    return *entry_for(sources->table, hash);
}

bool crm_load_shapes(crm_reader *reader, carom_world *world, const crm_shape_sources *sources)
{
    uint32_t column = 0;
    crm_own_shapes own;
    if (!(crm_find_column(reader, CRM_SHAPE_TAG, sizeof(uint64_t), &column) && crm_read_column(reader, column, NULL) &&
          crm_find_own_shapes(reader, &own)))
        return false;
    const unsigned char *const hashes = crm_elements_of(reader, column);
    sources->table->count = 0;
    for (uint32_t collider = 1; collider < world->colliders.rows.count; collider++) {
        uint64_t hash;
        memcpy(&hash, hashes + (collider - 1) * sizeof hash, sizeof hash);
        /* After a short rollback, nearly every slot still has the same shape. */
        carom_shape *shape = hash ? shape_in(sources->colliders, collider) : NULL;
        if (hash && !(shape && shape->hash == hash))
            shape = find_shape(reader->call, &world->allocator, sources, &own, hash);
        if (hash && !shape) return false;
        world->colliders.source[collider].shape = shape;
    }
    return true;
}

void crm_transfer_shape_references(const crm_colliders *restored, const crm_colliders *replaced)
{
    for (uint32_t collider = 1; collider < restored->rows.count; collider++)
        if (shape_in(restored, collider) != shape_in(replaced, collider))
            carom_shape_retain(shape_in(restored, collider));
    for (uint32_t collider = 1; collider < replaced->rows.count; collider++)
        if (shape_in(restored, collider) != shape_in(replaced, collider))
            carom_shape_release(shape_in(replaced, collider));
}

static int compare_hashes(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

bool crm_list_shapes(crm_reader *reader, const carom_allocator *allocator, uint64_t *hashes, size_t capacity,
                     size_t *count)
{
    uint32_t column = 0;
    crm_own_shapes own;
    if (!(crm_find_column(reader, CRM_SHAPE_TAG, sizeof(uint64_t), &column) && crm_find_own_shapes(reader, &own)))
        return false;
    const size_t collider_count = crm_heading_of(reader, column).count,
                 bytes = (collider_count + own.count + 1) * sizeof(uint64_t);
    uint64_t *const all = crm_allocate(allocator, bytes);
    if (!all) {
        crm_fail_memory(reader->call);
        return false;
    }
    const bool is_intact = crm_read_column(reader, column, all);
    if (is_intact) {
        uint64_t *const held = all + collider_count;
        for (uint32_t i = 0; i < own.count; i++) held[i] = crm_own_shape_at(&own, i).hash;
        qsort(all, collider_count, sizeof *all, compare_hashes);
        qsort(held, own.count, sizeof *held, compare_hashes);
        *count = 0;
        for (size_t i = 0; i < collider_count; i++) {
            if (all[i] == (i ? all[i - 1] : 0) || bsearch(&all[i], held, own.count, sizeof *held, compare_hashes))
                continue;
            if (*count < capacity) hashes[*count] = all[i];
            ++*count;
        }
    }
    crm_release(allocator, all, bytes);
    return is_intact;
}
