/* The rows of the pair table, and the hash table that indexes them. */
#include "broadphase/pairs.h"

#include "core/assert.h"

#include <string.h>

static const size_t sizes[] = {CRM_PAIR_COLUMNS(CRM_COLUMN_SIZE) 0};

static void insert_entry(crm_pair_entry *table, uint32_t table_size, crm_pair_entry entry)
{
    uint32_t at = entry.hash & (table_size - 1);
    while (table[at].hash) at = (at + 1) & (table_size - 1);
    table[at] = entry;
}

enum { MIN_TABLE_SIZE = 64 };

static void fill_table(crm_pairs *pairs)
{
    enum { BLOCK = 32 };
    CRM_ASSERT((pairs->table.count & (pairs->table.count - 1)) == 0 && pairs->rows.count <= pairs->table.count / 2);
    memset(pairs->table.items, 0, pairs->table.count * sizeof *pairs->table.items);
    for (uint32_t first = 0; first < pairs->rows.count; first += BLOCK) {
        const uint32_t count = min_u32(BLOCK, pairs->rows.count - first);
        uint32_t hashes[BLOCK];
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = crm_pair_hash(pairs->a[first + i], pairs->b[first + i], pairs->triangles[first + i]);
            crm_pairs_prefetch(pairs, hashes[i]);
        }
        for (uint32_t i = 0; i < count; i++)
            insert_entry(pairs->table.items, pairs->table.count, (crm_pair_entry){hashes[i], first + i});
    }
}

static bool resize_table(const carom_allocator *allocator, crm_pairs *pairs, uint32_t size)
{
    if (size == 0) return false;
    if (size > pairs->table.capacity) {
        crm_pair_entry *const table = crm_allocate(allocator, size * sizeof *table);
        if (!table) return false;
        CRM_FREE(allocator, &pairs->table);
        pairs->table.items = table;
        pairs->table.capacity = size;
    }
    pairs->table.count = size;
    fill_table(pairs);
    return true;
}

void crm_pairs_rehash(crm_pairs *pairs)
{
    /* Otherwise a world in which most bodies have fallen asleep would keep clearing a table sized for all of them. */
    while (pairs->table.count > MIN_TABLE_SIZE && pairs->table.count / 16 > pairs->rows.count) pairs->table.count /= 2;
    fill_table(pairs);
}

bool crm_pairs_init(const carom_allocator *allocator, crm_pairs *pairs)
{
    return crm_rows_reserve(allocator, &pairs->rows, sizes, 0) && resize_table(allocator, pairs, MIN_TABLE_SIZE);
}

void crm_pairs_free(const carom_allocator *allocator, crm_pairs *pairs)
{
    crm_rows_free(allocator, &pairs->rows, sizes);
    CRM_FREE(allocator, &pairs->table);
}

static inline bool is_pair_of(const crm_pairs *pairs, uint32_t pair, uint32_t first, uint32_t second)
{
    const uint32_t a = pairs->a[pair], b = pairs->b[pair];
    return (a ^ b) == (first ^ second) && min_u32(a, b) == min_u32(first, second) &&
           !(pairs->flags[pair] & CRM_PAIR_TRIANGLES);
}

uint32_t crm_pairs_find(const crm_pairs *pairs, uint32_t first, uint32_t second)
{
    const uint32_t hash = crm_pair_hash(first, second, (crm_triangle_ids){0}), mask = pairs->table.count - 1;
    for (uint32_t at = hash & mask; pairs->table.items[at].hash; at = (at + 1) & mask) {
        const crm_pair_entry entry = pairs->table.items[at];
        if (entry.hash == hash && is_pair_of(pairs, entry.pair, first, second)) return entry.pair;
    }
    return CRM_NO_PAIR;
}

/* Each loop has independent iterations and no branches, so its cache misses overlap. */
void crm_pairs_find_many(const crm_pairs *pairs, const crm_overlap *overlaps, uint32_t count, uint32_t *found)
{
    const crm_pair_entry *const table = pairs->table.items;
    const uint32_t mask = pairs->table.count - 1;
    for (uint32_t i = 0; i < count; i++) {
        found[i] = crm_pair_hash(overlaps[i].querier, overlaps[i].hit, (crm_triangle_ids){0});
        crm_pairs_prefetch(pairs, found[i]);
    }
    /* The first two entries nearly always hold the pair, or a hole. */
    uint32_t unsure[CRM_MAX_OVERLAPS], likely[CRM_MAX_OVERLAPS], unsure_count = 0, likely_count = 0;
    CRM_ASSERT(count <= CRM_MAX_OVERLAPS);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t hash = found[i], home = table[hash & mask].hash;
        const crm_pair_entry entry = table[(hash + ((home != hash) & (home != 0))) & mask];
        const uint32_t matches = entry.hash == hash;
        found[i] = entry.pair | (matches - 1);
        unsure[unsure_count] = likely[likely_count] = i;
        likely_count += matches;
        unsure_count += !matches & (entry.hash != 0);
    }
    for (uint32_t k = 0; k < likely_count; k++) {
        const uint32_t i = likely[k];
        if (!is_pair_of(pairs, found[i], overlaps[i].querier, overlaps[i].hit)) unsure[unsure_count++] = i;
    }
    for (uint32_t k = 0; k < unsure_count; k++)
        found[unsure[k]] = crm_pairs_find(pairs, overlaps[unsure[k]].querier, overlaps[unsure[k]].hit);
}

uint32_t crm_pairs_find_triangles(const crm_pairs *pairs, uint32_t a, uint32_t b, crm_triangle_ids triangles)
{
    const uint32_t hash = crm_pair_hash(a, b, triangles), mask = pairs->table.count - 1;
    for (uint32_t at = hash & mask; pairs->table.items[at].hash; at = (at + 1) & mask) {
        const uint32_t pair = pairs->table.items[at].pair;
        if (pairs->table.items[at].hash == hash && pairs->a[pair] == a && pairs->b[pair] == b &&
            pairs->triangles[pair].a == triangles.a && pairs->triangles[pair].b == triangles.b &&
            pairs->flags[pair] & CRM_PAIR_TRIANGLES)
            return pair;
    }
    return CRM_NO_PAIR;
}

static uint32_t bouncy_flag(crm_surface surface) { return surface.restitution > 0 ? CRM_PAIR_BOUNCY : 0u; }

/* What a pair takes from its two materials. */
typedef struct mixed_material {
    crm_surface surface;
    uint32_t flags; /* of MATERIAL_FLAGS */
} mixed_material;

enum { MATERIAL_FLAGS = CRM_PAIR_BOUNCY | CRM_PAIR_EXTENDED_MATERIAL };

static inline mixed_material mix_materials(const crm_colliders *colliders, uint32_t a, uint32_t b,
                                           crm_triangle_ids triangles)
{
    const crm_materials of = {crm_material_of_triangle(colliders, a, triangles.a),
                              crm_material_of_triangle(colliders, b, triangles.b)};
    const crm_surface surface = crm_surface_of(of);
    const bool is_extended = of.a->is_extended || of.b->is_extended;
    return (mixed_material){surface, bouncy_flag(surface) | (is_extended ? CRM_PAIR_EXTENDED_MATERIAL : 0u)};
}

void crm_pair_set_surface(crm_pairs *pairs, uint32_t pair, crm_surface surface)
{
    pairs->surface[pair] = surface;
    pairs->flags[pair] = (pairs->flags[pair] & ~(uint32_t)CRM_PAIR_BOUNCY) | bouncy_flag(surface);
}

void crm_pair_reset(crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    pairs->gap[pair] = pairs->recycle_distance[pair] = -INFINITY;
    pairs->triangle_list[pair] = 0;
    if (pairs->flags[pair] & CRM_PAIR_WHOLE_MESH) return;
    const mixed_material mixed = mix_materials(colliders, pairs->a[pair], pairs->b[pair], pairs->triangles[pair]);
    pairs->surface[pair] = mixed.surface;
    pairs->flags[pair] = (pairs->flags[pair] & ~(uint32_t)(MATERIAL_FLAGS | CRM_PAIR_SEAM)) | mixed.flags;
}

/* The earlier shape kind comes first, and then the smaller shape: contact points are relative to a, and are most
 * precise that way. */
bool crm_comes_first(const crm_colliders *colliders, uint32_t first, uint32_t second)
{
    const crm_shape_kind first_kind = crm_collider_kind(colliders, first);
    const crm_shape_kind second_kind = crm_collider_kind(colliders, second);
    if (first_kind != second_kind) return first_kind < second_kind;
    const crm_geometry *const p = &colliders->placement[first].geometry;
    const crm_geometry *const q = &colliders->placement[second].geometry;
    const float first_size = p->core.x + p->core.y + p->core.z + p->radius;
    const float second_size = q->core.x + q->core.y + q->core.z + q->radius;
    return first_size != second_size ? first_size < second_size : first < second;
}

/* Whether it is ground for the rider, with edges that a neighbouring collider could make internal. That is any static
 * collider, and a part of a deck. Of two dynamic compounds, only a much larger part is taken for a deck. */
static bool is_exposed(const crm_colliders *colliders, uint32_t collider, uint32_t triangle, uint32_t rider)
{
    const uint32_t flags = colliders->flags[collider];
    if (flags & CRM_COLLIDER_MOVING && !crm_has_siblings(colliders, collider)) return false;
    if (flags & CRM_COLLIDER_DYNAMIC &&
        (!(colliders->flags[rider] & CRM_COLLIDER_DYNAMIC) ||
         (crm_has_siblings(colliders, rider) &&
          colliders->placement[collider].max_extent <= 2 * colliders->placement[rider].max_extent)))
        return false;
    return crm_collider_kind(colliders, collider) != CRM_TRIANGLE ||
           crm_mesh_triangle_is_exposed(colliders->source[collider].shape->mesh, triangle);
}

bool crm_pairs_reserve(const carom_allocator *allocator, crm_pairs *pairs, uint32_t more)
{
    const size_t count = (size_t)pairs->rows.count + more;
    if (count > pairs->rows.capacity && !crm_rows_reserve(allocator, &pairs->rows, sizes, count)) return false;
    uint32_t size = pairs->table.count;
    while (size && count > size / 2) size *= 2;
    return size == pairs->table.count || resize_table(allocator, pairs, size);
}

static uint32_t sleeper_flag(uint32_t collider_flags)
{
    return collider_flags & CRM_COLLIDER_ASLEEP ? CRM_PAIR_SLEEPER : 0u;
}

static uint32_t flags_of(const crm_colliders *colliders, uint32_t a, uint32_t b, crm_triangle_ids triangles)
{
    const uint32_t either = colliders->flags[a] | colliders->flags[b];
    const crm_shape_kind kind_a = crm_collider_kind(colliders, a), kind_b = crm_collider_kind(colliders, b);
    const uint32_t shapes = (kind_a * CRM_SHAPE_KINDS + kind_b) |
                            (kind_a == CRM_TRIANGLE || kind_b == CRM_TRIANGLE ? CRM_PAIR_TRIANGLES : 0u);
    if (either & CRM_COLLIDER_SENSOR) return shapes | CRM_PAIR_SENSOR;
    return shapes | (either & CRM_COLLIDER_OPTIONS) | sleeper_flag(either) |
           (colliders->flags[a] & CRM_COLLIDER_DYNAMIC ? CRM_PAIR_A_DYNAMIC : 0u) |
           (colliders->flags[b] & CRM_COLLIDER_DYNAMIC ? CRM_PAIR_B_DYNAMIC : 0u) |
           (is_exposed(colliders, a, triangles.a, b)   ? CRM_PAIR_EXPOSED | CRM_PAIR_A_IS_GROUND
            : is_exposed(colliders, b, triangles.b, a) ? CRM_PAIR_EXPOSED
                                                       : 0u);
}

static inline uint32_t append_row(crm_pairs *pairs, const crm_pair_record *record)
{
    CRM_ASSERT(pairs->rows.count < pairs->rows.capacity && pairs->rows.count < pairs->table.count / 2);
    const uint32_t pair = pairs->rows.count++;
    insert_entry(pairs->table.items, pairs->table.count,
                 (crm_pair_entry){crm_pair_hash(record->a, record->b, record->triangles), pair});
#define PUT_CELL(type, name) pairs->name[pair] = record->name;
#define PUT_SPARSE_CELL(type, name) \
    if (!pairs->rows.is_lazy || crm_cells_differ(&pairs->name[pair], &record->name, sizeof(type))) PUT_CELL(type, name)
    CRM_PAIR_COLUMNS_BY_USE(PUT_CELL, PUT_SPARSE_CELL)
    return pair;
}

uint32_t crm_pairs_insert_record(crm_pairs *pairs, const crm_pair_record *record) { return append_row(pairs, record); }

crm_new_pair crm_describe_triangles(const crm_colliders *colliders, uint32_t a, uint32_t b, crm_triangle_ids triangles)
{
    CRM_ASSERT(a != b && crm_slot_is_live(&colliders->ids, a) && crm_slot_is_live(&colliders->ids, b));
    const mixed_material mixed = mix_materials(colliders, a, b, triangles);
    const uint32_t flags = flags_of(colliders, a, b, triangles) | mixed.flags;
    return (crm_new_pair){a, b, triangles, flags, crm_pair_size(colliders, a, b), mixed.surface};
}

crm_new_pair crm_describe_pair(const crm_colliders *colliders, uint32_t a, uint32_t b)
{
    const crm_shape_kind kind_a = crm_collider_kind(colliders, a), kind_b = crm_collider_kind(colliders, b);
    if (kind_a != CRM_TRIANGLE && kind_b != CRM_TRIANGLE)
        return crm_describe_triangles(colliders, a, b, (crm_triangle_ids){0});
    const uint32_t flags = (kind_a * CRM_SHAPE_KINDS + kind_b) |
                           sleeper_flag(colliders->flags[a] | colliders->flags[b]) | CRM_PAIR_WHOLE_MESH;
    return (crm_new_pair){.a = a, .b = b, .flags = flags, .size = crm_pair_size(colliders, a, b)};
}

uint32_t crm_pairs_add(crm_pairs *pairs, const crm_new_pair *pair)
{
    return append_row(pairs, &(crm_pair_record){.a = pair->a,
                                                .b = pair->b,
                                                .triangles = pair->triangles,
                                                .flags = pair->flags,
                                                .axis.size = pair->size,
                                                .surface = pair->surface,
                                                .gap = -INFINITY,
                                                .recycle_distance = -INFINITY});
}

static uint32_t entry_of(const crm_pairs *pairs, uint32_t pair)
{
    const uint32_t hash = crm_pair_hash(pairs->a[pair], pairs->b[pair], pairs->triangles[pair]),
                   mask = pairs->table.count - 1;
    uint32_t at = hash & mask;
    while (pairs->table.items[at].hash != hash || pairs->table.items[at].pair != pair) {
        CRM_ASSERT(pairs->table.items[at].hash); /* every row has an entry */
        at = (at + 1) & mask;
    }
    return at;
}

/* Backward-shift deletion: a later entry moves into the hole if its probe sequence crosses it, so no tombstones are
 * needed. */
static void erase_entry(crm_pairs *pairs, uint32_t hole)
{
    crm_pair_entry *const table = pairs->table.items;
    const uint32_t mask = pairs->table.count - 1;
    for (uint32_t at = (hole + 1) & mask; table[at].hash; at = (at + 1) & mask) {
        if (((at - table[at].hash) & mask) < ((at - hole) & mask)) continue;
        table[hole] = table[at];
        hole = at;
    }
    table[hole] = (crm_pair_entry){0};
}

void crm_pairs_remove(crm_pairs *pairs, uint32_t pair)
{
    CRM_ASSERT(pair < pairs->rows.count);
    crm_pairs *const store = pairs;
    const uint32_t to = pair, from = --pairs->rows.count;
    erase_entry(pairs, entry_of(pairs, pair));
    if (to == from) return;
    pairs->table.items[entry_of(pairs, from)].pair = to;
    const bool is_lazy = pairs->rows.is_lazy;
    CRM_PAIR_COLUMNS_BY_USE(CRM_COPY_CELL, CRM_COPY_SPARSE_CELL)
}

crm_pair_record crm_pairs_extract(crm_pairs *pairs, uint32_t pair)
{
    crm_pair_record record;
    memset(&record, 0, sizeof record); /* including the padding, which snapshots copy */
#define TAKE_CELL(type, name) record.name = pairs->name[pair];
    CRM_PAIR_COLUMNS(TAKE_CELL)
    crm_pairs_remove(pairs, pair);
    return record;
}

uint32_t crm_next_pair_with(const crm_pairs *pairs, uint32_t pair, uint32_t flags)
{
    _Static_assert(CRM_PADDING_ROWS == 8, "a block is four words");
    for (; pair + CRM_PADDING_ROWS <= pairs->rows.count; pair += CRM_PADDING_ROWS) {
        uint64_t block[CRM_PADDING_ROWS / 2];
        memcpy(block, pairs->flags + pair, sizeof block);
        if ((block[0] | block[1] | block[2] | block[3]) & flags * 0x100000001u) break;
    }
    while (pair < pairs->rows.count && !(pairs->flags[pair] & flags)) pair++;
    return pair;
}

void crm_pairs_clear_padding(crm_pairs *pairs)
{
    crm_rows_clear(&pairs->rows, sizes, pairs->rows.count, CRM_PADDING_ROWS);
}
