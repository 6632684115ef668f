/* Compares a world with its shadow, and copies between them. */
#include "world/history/journal.h"

#include "world/history/changed_rows.h"

/* Runs of rows are compared in blocks, since much of a row stays the same from one frame to the next. */
enum { BLOCK = 32 };

/* An entry starts with a word that packs its offset in a column, that column's key, and its length. */
enum { KEY_BITS = 12, LENGTH_BITS = 12, MAX_LENGTH = (1 << LENGTH_BITS) - BLOCK };
/* In place of a key: the world's own struct. */
enum { MEMBERS = (1 << KEY_BITS) - 1 };
_Static_assert(sizeof(crm_column_set) < MEMBERS, "every key fits");

typedef struct entry {
    size_t key, offset, length;
    const unsigned char *bytes;
} entry;

static unsigned char *place_in(const carom_world *world, size_t key, size_t offset)
{
    return (key == MEMBERS ? crm_member_at(world, 0) : crm_cells_at_key(world, key)) + offset;
}

/* `*at` starts at 0. */
static bool read_entry(const crm_journal *journal, size_t *at, entry *next)
{
    uint64_t word;
    if (*at == journal->count) return false;
    memcpy(&word, journal->items + *at, sizeof word);
    *next = (entry){(size_t)(word >> LENGTH_BITS & MEMBERS), (size_t)(word >> (KEY_BITS + LENGTH_BITS)),
                    (size_t)(word % (1 << LENGTH_BITS)), journal->items + *at + sizeof word};
    *at += sizeof word + next->length;
    return true;
}

typedef struct writer {
    crm_journal *journal;
    const carom_world *world, *shadow;
    bool lacked_memory;
} writer;

static void write_entries(writer *out, size_t key, size_t offset, size_t end)
{
    crm_journal *const journal = out->journal;
    for (; offset < end; offset += MAX_LENGTH) {
        const size_t length = end - offset < MAX_LENGTH ? end - offset : MAX_LENGTH;
        const uint64_t word = ((uint64_t)offset << KEY_BITS | key) << LENGTH_BITS | length;
        out->lacked_memory |= !CRM_RESERVE(&out->world->allocator, journal, journal->count + sizeof word + length);
        if (out->lacked_memory) return;
        memcpy(journal->items + journal->count, &word, sizeof word);
        memcpy(journal->items + journal->count + sizeof word, place_in(out->shadow, key, offset), length);
        journal->count += (uint32_t)(sizeof word + length);
    }
}

static inline bool differ(const unsigned char *a, const unsigned char *b, size_t bytes)
{
    uint64_t x[BLOCK / 8], y[BLOCK / 8];
    if (bytes < BLOCK) return bytes == 4 ? memcmp(a, b, 4) != 0 : memcmp(a, b, bytes) != 0;
    memcpy(x, a, BLOCK);
    memcpy(y, b, BLOCK);
    return ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2]) | (x[3] ^ y[3])) != 0;
}

static void write_differences(writer *out, size_t key, size_t offset, size_t end)
{
    const unsigned char *const now = place_in(out->world, key, 0), *const then = place_in(out->shadow, key, 0);
    for (; offset < end; offset += BLOCK) {
        const size_t first = offset;
        while (offset < end && differ(now + offset, then + offset, end - offset)) offset += BLOCK;
        if (offset > first) write_entries(out, key, first, offset < end ? offset : end);
    }
}

static bool is_table(const crm_state_item *it) { return it->kind >= CRM_IS_ARRAY; }

/* A value, or a table's count. */
static size_t member_offset(const carom_world *world, const crm_state_item *it)
{
    return is_table(it) ? (size_t)((unsigned char *)crm_count_of(world, it) - crm_member_at(world, 0)) : it->offset;
}

static size_t member_bytes(const crm_state_item *it) { return is_table(it) ? sizeof(uint32_t) : it->bytes; }

#define FOR_SAVED_ITEMS(it) \
    CRM_FOR_STATE(it)       \
    if ((it)->role != CRM_SCRATCH)
#define FOR_SAVED_COLUMNS(column, it)                        \
    for (size_t column = 0; (it)->sizes[column]; (column)++) \
        if (!crm_scratch_columns.has[crm_column_key(it, column)])

static void write_table(writer *out, const crm_state_item *it)
{
    const uint32_t old_count = *crm_count_of(out->shadow, it),
                   shared = min_u32(*crm_count_of(out->world, it), old_count);
    for (crm_row_run run = {0}; crm_next_changed_run(crm_changes_of(out->world, it), shared, &run);)
        FOR_SAVED_COLUMNS(column, it)
    write_differences(out, crm_column_key(it, column), run.first * it->sizes[column], run.end * it->sizes[column]);
    if (shared == old_count) return;
    FOR_SAVED_COLUMNS(column, it)
    write_entries(out, crm_column_key(it, column), shared * it->sizes[column], old_count * it->sizes[column]);
}

bool crm_journal_write(crm_journal *journal, const carom_world *world, const carom_world *shadow)
{
    writer out = {journal, world, shadow, false};
    journal->count = 0;
    FOR_SAVED_ITEMS(it)
    {
        write_differences(&out, MEMBERS, member_offset(world, it), member_offset(world, it) + member_bytes(it));
        if (is_table(it)) write_table(&out, it);
    }
    return !out.lacked_memory;
}

static void copy_rows(const carom_world *to, const carom_world *from, const crm_state_item *it, crm_row_run run)
{
    if (run.first >= run.end) return;
    FOR_SAVED_COLUMNS(column, it)
    {
        const size_t offset = run.first * it->sizes[column];
        memcpy(crm_cells_of(to, it, column) + offset, crm_cells_of(from, it, column) + offset,
               (run.end - run.first) * it->sizes[column]);
    }
}

/* An entry for rows that the world no longer has copies bytes that mean nothing, but they are within its capacity. */
void crm_journal_follow(const crm_journal *journal, const carom_world *world, carom_world *shadow)
{
    FOR_SAVED_ITEMS(it)
    if (is_table(it)) copy_rows(shadow, world, it, (crm_row_run){*crm_count_of(shadow, it), *crm_count_of(world, it)});
    entry next;
    for (size_t at = 0; read_entry(journal, &at, &next);)
        memcpy(place_in(shadow, next.key, next.offset), place_in(world, next.key, next.offset), next.length);
}

static void clear_scratch(const carom_world *world, const crm_state_item *it, crm_row_run run)
{
    for (size_t column = 0; it->kind == CRM_IS_STORE && run.first < run.end && it->sizes[column]; column++)
        if (crm_scratch_columns.has[crm_column_key(it, column)])
            memset(crm_cells_of(world, it, column) + run.first * it->sizes[column], 0,
                   (run.end - run.first) * it->sizes[column]);
}

/* Between the two passes, the counts tell which rows have come back. */
void crm_journal_undo(const crm_journal *journal, carom_world *world, carom_world *shadow)
{
    entry next;
    for (size_t at = 0; read_entry(journal, &at, &next);)
        memcpy(place_in(world, next.key, next.offset), next.bytes, next.length);
    FOR_SAVED_ITEMS(it)
    if (is_table(it)) clear_scratch(world, it, (crm_row_run){*crm_count_of(shadow, it), *crm_count_of(world, it)});
    for (size_t at = 0; read_entry(journal, &at, &next);)
        memcpy(place_in(shadow, next.key, next.offset), next.bytes, next.length);
}

static void revert_table(const carom_world *world, const carom_world *shadow, const crm_state_item *it)
{
    const uint32_t old_count = *crm_count_of(shadow, it), shared = min_u32(*crm_count_of(world, it), old_count);
    for (crm_row_run run = {0}; crm_next_changed_run(crm_changes_of(world, it), shared, &run);) {
        copy_rows(world, shadow, it, run);
        clear_scratch(world, it, run);
    }
    copy_rows(world, shadow, it, (crm_row_run){shared, old_count});
    clear_scratch(world, it, (crm_row_run){shared, old_count});
}

void crm_revert_to_shadow(carom_world *world, const carom_world *shadow)
{
    FOR_SAVED_ITEMS(it)
    {
        if (is_table(it)) revert_table(world, shadow, it);
        memcpy(crm_member_at(world, member_offset(world, it)), crm_member_at(shadow, member_offset(world, it)),
               member_bytes(it));
    }
}
