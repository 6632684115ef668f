/* Saves, loads and swaps the caches, driven by one table of the world's members. */
#include "snapshot/caches.h"

#include "core/checksum.h"

#include <string.h>

typedef enum item_kind { IS_VALUE, IS_BOOL, IS_ARRAY, IS_STORE } item_kind;

typedef struct item {
    const char *name;
    size_t offset, bytes; /* in carom_world */
    size_t element_bytes;
    size_t min_capacity; /* the offset of a count that this array's capacity must exceed; 0 for none */
    const size_t *sizes; /* of a store's cells, by column */
    item_kind kind;
    uint32_t first_row; /* that a store saves */
    bool is_uncached;
} item;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#define AT(member) .offset = CRM_OFFSET_OF(member), .bytes = sizeof CRM_MEMBER(member)
#define VALUE(member) \
    .name = #member, AT(member), .kind = _Generic(CRM_MEMBER(member), bool : IS_BOOL, default : IS_VALUE)
#define ARRAY(member) .name = #member, AT(member), .kind = IS_ARRAY, .element_bytes = sizeof *CRM_MEMBER(member).items
#define COLUMN_NAME(type, name) #type " " #name ";"
#define COLUMN_POINTER(type, name) +sizeof(void *)
#define STORE(member, COLUMNS, blank_rows)                                                                            \
    .name = COLUMNS(COLUMN_NAME), .offset = CRM_OFFSET_OF(member), .bytes = sizeof(crm_rows) COLUMNS(COLUMN_POINTER), \
    .kind = IS_STORE, .sizes = (const size_t[]){COLUMNS(CRM_COLUMN_SIZE) 0}, .first_row = blank_rows
#define ROOM_FOR(member) .min_capacity = CRM_OFFSET_OF(member.count)
#define PERSISTENT .is_uncached = true /* see persistent.c */
#define SCRATCH .is_uncached = true
#define TREE(tree)                                                                                \
    {ARRAY(tree.nodes)}, {VALUE(tree.root)}, {VALUE(tree.item_count)}, {VALUE(tree.built_count)}, \
        {VALUE(tree.first_free)},                                                                 \
    {                                                                                             \
        VALUE(tree.edits)                                                                         \
    }
#define COLUMN(member) [CRM_OFFSET_OF(member) / sizeof(void *)] = true
/* NOLINTEND(bugprone-macro-parentheses) */

/* Everything in a world that outlives a step. A store's columns come from its own list. A member that holds an index
 * also needs a check in check_caches.c or check_pairs.c. */
static const item items[] = {
    {VALUE(gravity), PERSISTENT},
    {VALUE(bounce_threshold), PERSISTENT},
    {VALUE(enable_sleep), PERSISTENT},
    {VALUE(last_h)},
    {VALUE(has_stale_mass)},
    {VALUE(has_breakable_joint)},
    {VALUE(has_moved)},
    {ARRAY(events)},
    {ARRAY(impacts.log.unfinished)},
    {VALUE(cells.min_crossings)},
    {VALUE(cells.waste)},

    {STORE(bodies, CRM_BODY_COLUMNS, 1)},
    {VALUE(bodies.ids), PERSISTENT},
    {VALUE(bodies.first_moving)},
    {ARRAY(bodies.characters)},

    {STORE(colliders, CRM_COLLIDER_COLUMNS, 1)},
    {VALUE(colliders.ids), PERSISTENT},
    {ARRAY(colliders.moving), ROOM_FOR(colliders.rows)},
    {ARRAY(colliders.dirty), ROOM_FOR(colliders.rows)},

    {STORE(joints, CRM_JOINT_COLUMNS, 1)},
    {VALUE(joints.ids), PERSISTENT},
    {ARRAY(joints.settings_pool), PERSISTENT},
    {ARRAY(joints.active), ROOM_FOR(joints.rows)},
    {ARRAY(joints.layouts)},
    {ARRAY(joints.free_settings), ROOM_FOR(joints.settings_pool)},

    TREE(broad.moving_tree),
    {VALUE(broad.moving_tree.built_cost)},
    TREE(broad.sleeping_tree),
    TREE(broad.static_tree),
    {VALUE(broad.options)},
    {STORE(broad.pairs, CRM_PAIR_COLUMNS, 0)},
    {ARRAY(broad.pairs.table)},
    {ARRAY(broad.found), SCRATCH, ROOM_FOR(colliders.rows)},
    {ARRAY(broad.tree_scratch.keys), SCRATCH, ROOM_FOR(colliders.rows)},

    {ARRAY(pool.contacts)},
    {VALUE(pool.first_free)},
    {VALUE(narrow.pruning_count)},
    {ARRAY(narrow.touches.all)},
    {ARRAY(narrow.touches.pending), ROOM_FOR(narrow.touches.all)},
    {VALUE(narrow.touches.first_free)},

    {ARRAY(sleep.islands)},
    {ARRAY(sleep.pairs)},
    {ARRAY(sleep.wake_queue), ROOM_FOR(sleep.islands)},
    {ARRAY(sleep.slept)},
    {VALUE(sleep.first_free_island)},
    {VALUE(sleep.first_free_pair)},
    {VALUE(sleep.body_count)},
    {VALUE(sleep.time_since_check)},
};

/* Columns that are not cached, but restored as zeros. */
static const crm_column_set zeroed = {{
    /* Between steps these are zero, or a step sets them before it reads them. */
    COLUMN(bodies.external_dv),
    COLUMN(bodies.free_velocity),
    COLUMN(bodies.inverse_mass),
    COLUMN(bodies.checkpoint),
    COLUMN(broad.pairs.sweep),
    /* The persistent state then fills in all that matters of these. */
    COLUMN(bodies.position),
    COLUMN(bodies.velocity),
    COLUMN(bodies.mass),
    COLUMN(colliders.source),
    COLUMN(colliders.material),
    COLUMN(joints.frames),
    COLUMN(joints.pin),
}};

#define FOR_ITEMS(name) for (const item *(name) = items; (name) < items + sizeof items / sizeof *items; (name)++)

typedef CRM_ARRAY(unsigned char) any_array;

static unsigned char *member_at(const carom_world *world, size_t offset) { return (unsigned char *)world + offset; }

static any_array array_of(const carom_world *world, const item *it)
{
    any_array array;
    memcpy(&array, member_at(world, it->offset), sizeof array);
    return array;
}

static crm_rows *rows_of(const carom_world *world, const item *it) { return (void *)member_at(world, it->offset); }

/* A column's index in a crm_column_set. */
static size_t key_of(const item *store, size_t column)
{
    return (store->offset + sizeof(crm_rows)) / sizeof(void *) + column;
}

static uint32_t saved_rows(const carom_world *world, const item *store)
{
    return max_u32(rows_of(world, store)->count, store->first_row) - store->first_row;
}

static unsigned char *saved_cells(const carom_world *world, const item *store, size_t column)
{
    unsigned char *cells;
    memcpy(&cells, member_at(world, key_of(store, column) * sizeof cells), sizeof cells);
    return cells ? cells + store->first_row * store->sizes[column] : NULL;
}

uint64_t crm_cache_fingerprint(void)
{
    uint64_t sum = crm_checksum(0, CAROM_VERSION, sizeof CAROM_VERSION);
    FOR_ITEMS (it) {
        if (it->is_uncached) continue;
        sum = crm_checksum(sum, it->name, strlen(it->name));
        /* A store's own size includes its pointers, and so would differ between 32-bit and 64-bit systems. */
        if (it->kind != IS_STORE) sum = crm_checksum_word(sum, it->kind == IS_ARRAY ? it->element_bytes : it->bytes);
        for (size_t column = 0; it->sizes && it->sizes[column]; column++)
            sum = crm_checksum_word(sum, zeroed.has[key_of(it, column)] ? 0 : it->sizes[column]);
    }
    return sum | 1;
}

void crm_save_caches(crm_writer *writer, const carom_world *world)
{
    const crm_column_set persistent = crm_wholly_persistent_columns();
    FOR_ITEMS (it) {
        if (it->is_uncached) continue;
        if (it->kind == IS_ARRAY) {
            const any_array array = array_of(world, it);
            crm_write_column(writer, CRM_CACHE_TAG, it->element_bytes, array.count, array.items);
        } else if (it->kind == IS_STORE) {
            for (size_t column = 0; it->sizes[column]; column++)
                if (!(persistent.has[key_of(it, column)] || zeroed.has[key_of(it, column)]))
                    crm_write_column(writer, CRM_CACHE_TAG, it->sizes[column], saved_rows(world, it),
                                     saved_cells(world, it, column));
        } else {
            crm_write_column(writer, CRM_CACHE_TAG, it->bytes, 1, member_at(world, it->offset));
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

static bool load_bool(loader *load, const item *it)
{
    unsigned char byte = 0;
    const bool is_intact = read_next(load, sizeof byte, 1, &byte);
    *member_at(load->world, it->offset) = byte != 0;
    return is_intact;
}

/* If it must grow, only the first `kept` elements are copied. */
static bool reserve_array(carom_world *world, const item *it, uint32_t kept, size_t needed, uint32_t count)
{
    any_array array = array_of(world, it);
    CRM_ASSERT(it->kind == IS_ARRAY && kept <= array.count && count <= needed);
    if (needed > array.capacity &&
        !crm_array_grow(&world->allocator, (void *)&array.items, &array.capacity, kept, needed, it->element_bytes))
        return false;
    array.count = count;
    memcpy(member_at(world, it->offset), &array, sizeof array);
    return true;
}

static bool load_array(loader *load, const item *it)
{
    uint32_t count = 0;
    return peek_count(load, it->element_bytes, &count) &&
           (reserve_array(load->world, it, 0, count, count) || fail_memory(load)) &&
           read_next(load, it->element_bytes, count, array_of(load->world, it).items);
}

/* A store with a blank row has been sized for the persistent state. Any other takes its first column's count. */
static bool load_store(loader *load, const item *store)
{
    crm_rows *const rows = rows_of(load->world, store);
    uint32_t count = saved_rows(load->world, store);
    if (store->first_row == 0) {
        rows->count = 0;
        if (!peek_count(load, store->sizes[0], &count)) return false;
        if (!crm_rows_reserve(&load->world->allocator, rows, store->sizes, count)) return fail_memory(load);
        rows->count = count;
    }
    for (size_t column = 0; store->sizes[column]; column++) {
        unsigned char *const cells = saved_cells(load->world, store, column);
        if (zeroed.has[key_of(store, column)])
            memset(cells, 0, count * store->sizes[column]);
        else if (!load->persistent.has[key_of(store, column)] && !read_next(load, store->sizes[column], count, cells))
            return false;
    }
    return true;
}

static bool load_item(loader *load, const item *it)
{
    switch (it->kind) {
    case IS_BOOL: return load_bool(load, it);
    case IS_ARRAY: return load_array(load, it);
    case IS_STORE: return load_store(load, it);
    default: return read_next(load, it->bytes, 1, member_at(load->world, it->offset));
    }
}

bool crm_load_caches(crm_reader *reader, carom_world *world)
{
    loader load = {reader, world, reader->first_cache, crm_wholly_persistent_columns()};
    FOR_ITEMS (it)
        if (!it->is_uncached && !load_item(&load, it)) return false;
    return load.next == reader->header.column_count || refuse_layout(&load);
}

void crm_clear_caches(carom_world *world)
{
    FOR_ITEMS (it)
        if (it->kind == IS_STORE) crm_rows_clear(rows_of(world, it), it->sizes, it->first_row, saved_rows(world, it));
}

bool crm_reserve_lists(carom_world *world)
{
    FOR_ITEMS (it) {
        if (!it->min_capacity) continue;
        uint32_t min_capacity;
        memcpy(&min_capacity, member_at(world, it->min_capacity), sizeof min_capacity);
        const uint32_t count = array_of(world, it).count;
        if (!reserve_array(world, it, count, (size_t)min_capacity + 1, count)) return false;
    }
    return true;
}

void crm_swap_state(carom_world *a, carom_world *b)
{
    CRM_ASSERT(!a->is_stepping && !b->is_stepping);
    CRM_ASSERT(a->allocator.context == b->allocator.context);
    unsigned char temporary[sizeof(carom_world)];
    FOR_ITEMS (it) {
        memcpy(temporary, member_at(a, it->offset), it->bytes);
        memcpy(member_at(a, it->offset), member_at(b, it->offset), it->bytes);
        memcpy(member_at(b, it->offset), temporary, it->bytes);
    }
}
