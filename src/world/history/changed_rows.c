/* Completing, reading and clearing the sets of changed rows. */
#include "world/history/changed_rows.h"

static uint32_t words_for(uint32_t bits) { return (bits + CRM_WORD_BITS - 1) / CRM_WORD_BITS; }

/* Both levels share an allocation. */
static size_t bytes_for(uint32_t capacity)
{
    return ((size_t)words_for(capacity) + words_for(words_for(capacity))) * sizeof(uint32_t);
}

/* The first set bit from `bit` on in its own word, or else the start of the next word. */
static uint32_t next_in_word(const uint32_t *words, uint32_t bit)
{
    const uint32_t rest = words[bit / CRM_WORD_BITS] >> bit % CRM_WORD_BITS;
    return rest ? bit + lowest_bit(rest) : (bit / CRM_WORD_BITS + 1) * CRM_WORD_BITS;
}

static bool has_bit(const uint32_t *words, uint32_t bit)
{
    return words[bit / CRM_WORD_BITS] >> bit % CRM_WORD_BITS & 1;
}

bool crm_next_changed_run(const crm_changes *changes, uint32_t count, crm_row_run *run)
{
    uint32_t row = run->end;
    while (changes && row < count && !has_bit(changes->rows, row)) {
        const uint32_t word = row / CRM_WORD_BITS;
        row = has_bit(changes->words, word) ? next_in_word(changes->rows, row)
                                            : next_in_word(changes->words, word) * CRM_WORD_BITS;
    }
    *run = (crm_row_run){row, changes ? row : count};
    while (run->end < count && has_bit(changes->rows, run->end)) run->end++;
    return row < count;
}

static void note_all(const crm_changes *changes, const uint32_t *rows, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) crm_note_change(changes, rows[i]);
}

/* A tree moves its items between positions, which are stored with the colliders. */
static void note_leaves(const crm_tree *tree, const crm_colliders *colliders)
{
    const uint32_t old_count = min_u32(tree->changes.count, tree->nodes.count);
    for (crm_row_run run = {0}; run.end < tree->nodes.count;) {
        if (!crm_next_changed_run(&tree->changes, old_count, &run)) run = (crm_row_run){old_count, tree->nodes.count};
        for (const crm_node *node = tree->nodes.items + run.first; node < tree->nodes.items + run.end; node++)
            if (node->height == 0) note_all(&colliders->changes, node->child, node->count);
    }
}

static void note_joints(const crm_joints *joints, const crm_bodies *bodies)
{
    note_all(&joints->changes, joints->active.items, joints->active.count);
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++)
        crm_note_change(&joints->changes, bodies->first_joint[row] / 2); /* see crm_joint_reaction */
    const uint32_t old_count = min_u32(joints->changes.count, joints->rows.count);
    for (crm_row_run run = {0}; crm_next_changed_run(&joints->changes, old_count, &run);)
        note_all(&joints->settings_changes, joints->settings + run.first, run.end - run.first);
    note_all(&joints->settings_changes, joints->settings + old_count, joints->rows.count - old_count);
}

void crm_note_working_sets(const carom_world *world)
{
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    const crm_pairs *const pairs = &world->broad.pairs;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) crm_note_change(&bodies->changes, row);
    note_all(&colliders->changes, colliders->moving.items, colliders->moving.count);
    note_all(&colliders->changes, colliders->dirty.items, colliders->dirty.count);
    note_leaves(&world->broad.sleeping_tree, colliders);
    note_leaves(&world->broad.static_tree, colliders);
    if (world->joints.rows.count) note_joints(&world->joints, bodies);
    note_all(&world->pool.changes, pairs->contact, pairs->rows.count);
    if (world->narrow.touches.all.count) note_all(&world->narrow.touches.changes, pairs->touch, pairs->rows.count);
}

bool crm_changes_reserve(const carom_allocator *allocator, crm_changes *changes, uint32_t count)
{
    if (count <= changes->capacity) return true;
    const uint32_t capacity = crm_grown_capacity(changes->capacity, count);
    uint32_t *const rows = crm_allocate(allocator, bytes_for(capacity));
    if (!rows) return false;
    memset(rows, 0, bytes_for(capacity));
    const crm_changes grown = {rows, rows + words_for(capacity), changes->count, capacity};
    for (crm_row_run run = {0}; crm_next_changed_run(changes, changes->count, &run);)
        for (uint32_t row = run.first; row < run.end; row++) crm_note_change(&grown, row);
    crm_changes_free(allocator, changes);
    *changes = grown;
    return true;
}

void crm_changes_reset(crm_changes *changes, uint32_t count)
{
    CRM_ASSERT(count <= changes->capacity);
    for (uint32_t group = 0; group < words_for(words_for(changes->count)); group++)
        for (uint32_t *const bits = &changes->words[group]; *bits; *bits &= *bits - 1)
            changes->rows[group * CRM_WORD_BITS + lowest_bit(*bits)] = 0;
    changes->count = count;
}

void crm_changes_free(const carom_allocator *allocator, crm_changes *changes)
{
    crm_release(allocator, changes->rows, bytes_for(changes->capacity));
    *changes = (crm_changes){0};
}
