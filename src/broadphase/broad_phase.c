/* Keeps the three BVHs in step with the colliders, and runs the stages of the broad phase. */
#include "broadphase/broad_phase.h"

#include "broadphase/find_pairs.h"
#include "broadphase/mid_phase/mid_phase.h"
#include "core/assert.h"

void crm_broad_phase_free(crm_broad_phase *broad)
{
    CRM_FREE(broad->allocator, &broad->moving_tree.nodes);
    CRM_FREE(broad->allocator, &broad->sleeping_tree.nodes);
    CRM_FREE(broad->allocator, &broad->static_tree.nodes);
    CRM_FREE(broad->allocator, &broad->tree_scratch.keys);
    CRM_FREE(broad->allocator, &broad->found);
    CRM_FREE(broad->allocator, &broad->triangle_lists.lines);
    CRM_FREE(broad->allocator, &broad->mesh_pairs);
    for (uint32_t i = 0; i < broad->pair_buffers.count; i++)
        CRM_FREE(broad->allocator, &broad->pair_buffers.items[i].pairs);
    CRM_FREE(broad->allocator, &broad->pair_buffers);
    crm_pairs_free(broad->allocator, &broad->pairs);
}

static crm_tree *tree_of(crm_broad_phase *broad, uint32_t collider) { return (crm_tree *)crm_tree_of(broad, collider); }

bool crm_broad_phase_reserve(crm_broad_phase *broad, uint32_t body_flags, uint32_t count)
{
    const size_t rows = (size_t)broad->colliders->rows.count + count;
    return crm_tree_reserve(broad->allocator, (crm_tree *)crm_tree_for(broad, crm_collider_class_of(body_flags)),
                            count) &&
           CRM_RESERVE(broad->allocator, &broad->tree_scratch.keys, rows) &&
           CRM_RESERVE(broad->allocator, &broad->found, rows);
}

/* Makes the awake colliders that overlap an AABB look for new pairs. */
static void requery_around(crm_broad_phase *broad, const crm_aabb *aabb)
{
    CRM_ASSERT(broad->found.count == 0);
    const uint32_t count = broad->kernels->query(&broad->moving_tree, aabb, broad->found.items);
    for (uint32_t i = 0; i < count; i++)
        crm_collider_mark_dirty(broad->colliders, broad->found.items[i], CRM_COLLIDER_NEEDS_QUERY);
}

/* Only awake colliders query, so that a step has no work for new ones that nothing is near. */
static void insert_into_tree(crm_broad_phase *broad, uint32_t collider, bool may_lack_pairs)
{
    crm_colliders *const colliders = broad->colliders;
    CRM_ASSERT(!(colliders->flags[collider] & CRM_COLLIDER_DISABLED));
    broad->owners_are_marked = false;
    crm_tree_insert(tree_of(broad, collider), broad->kernels->find_parent, colliders->leaf, collider,
                    colliders->aabb[collider]);
    crm_tree_rebuild_if_grown(tree_of(broad, collider), &broad->tree_scratch, colliders->leaf, colliders->aabb);
    if (crm_collider_is_awake(colliders->flags[collider]))
        crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_NEEDS_QUERY);
    else if (may_lack_pairs)
        requery_around(broad, &colliders->aabb[collider]);
}

void crm_broad_phase_insert(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    broad->kernels->aabb_at_pose(broad->bodies, broad->colliders, collider);
    insert_into_tree(broad, collider, true);
}

crm_aabb crm_broad_phase_insert_sorted(crm_broad_phase *broad, uint32_t count)
{
    crm_colliders *const colliders = broad->colliders;
    uint64_t *const keys = broad->tree_scratch.keys.items;
    broad->kernels->aabbs_at_pose(broad->bodies, colliders, broad->found.items, count);
    for (uint32_t i = 0; i < count; i++) keys[i] = broad->found.items[i];
    const crm_aabb aabb = crm_tree_insert_sorted(&broad->static_tree, broad->kernels->find_parent, colliders->leaf,
                                                 keys, count, colliders->aabb);
    requery_around(broad, &aabb);
    return aabb;
}

void crm_broad_phase_remove(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    crm_tree_remove(tree_of(broad, collider), broad->colliders->leaf, collider);
    crm_tree_refit(tree_of(broad, collider));
}

void crm_broad_phase_remove_body(crm_broad_phase *broad, uint32_t row)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t first = broad->bodies->first_collider[row];
    if (!first || colliders->flags[first] & CRM_COLLIDER_DISABLED) return;
    crm_tree *const tree = tree_of(broad, first);
    for (uint32_t collider = first; collider; collider = colliders->siblings[collider].next)
        crm_tree_remove(tree, colliders->leaf, collider);
    crm_tree_refit(tree);
}

void crm_broad_phase_transfer(crm_broad_phase *broad, uint32_t collider, uint32_t body_flags)
{
    crm_broad_phase_remove(broad, collider);
    crm_collider_sync_body_flags(broad->colliders, collider, body_flags);
    insert_into_tree(broad, collider, broad->colliders->flags[collider] & CRM_COLLIDER_NEEDS_QUERY);
}

void crm_broad_phase_reinsert(crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    if (colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    crm_tree *const tree = tree_of(broad, collider);
    const crm_aabb old = colliders->aabb[collider];
    broad->kernels->aabb_at_pose(broad->bodies, colliders, collider);
    /* A refit is always correct and needs no memory. It wears the tree, but a step rebuilds the moving one. */
    const bool refits = tree == &broad->moving_tree && crm_aabbs_overlap(&old, &colliders->aabb[collider]);
    if (!refits && crm_tree_reserve(broad->allocator, tree, 1)) {
        crm_broad_phase_remove(broad, collider);
        crm_tree_insert(tree, broad->kernels->find_parent, colliders->leaf, collider, colliders->aabb[collider]);
    } else {
        crm_tree_move(tree, colliders->leaf[collider], &colliders->aabb[collider]);
        crm_tree_refit(tree);
    }
    crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_NEEDS_QUERY | CRM_COLLIDER_CHANGED);
}

/* One AABB kernel, run over a list of colliders. */
typedef struct aabb_job {
    const crm_broad_phase *broad;
    const crm_step *step;
    crm_aabb_kernel *kernel;
    float substep_start;
    const uint32_t *list;
} aabb_job;

static uint32_t update_aabb_chunk(const void *context, crm_chunk chunk, uint32_t *escaped)
{
    const aabb_job *const job = context;
    return job->kernel(job->broad->bodies, job->broad->colliders, job->step, job->substep_start,
                       job->list + chunk.first, chunk.end - chunk.first, escaped);
}

/* Lists in `found` the colliders that escaped, and so got a new AABB. */
static void run_aabb_job(crm_broad_phase *broad, const aabb_job *job, uint32_t count)
{
    CRM_ASSERT(broad->found.count == 0 && count <= broad->found.capacity);
    crm_scheduler *const scheduler = job->step->scheduler;
    broad->found.count = crm_parallel_filter(scheduler, count, crm_chunk_size(scheduler, count, 64, 1024),
                                             update_aabb_chunk, job, broad->found.items);
}

/* Runs a job that gives new AABBs. Those colliders join the move buffer, and the tree is refitted. Returns their count.
 */
static uint32_t update_aabbs(crm_broad_phase *broad, const aabb_job *job, uint32_t count)
{
    crm_colliders *const colliders = broad->colliders;
    run_aabb_job(broad, job, count);
    for (uint32_t i = 0; i < broad->found.count; i++) {
        CRM_ASSERT(crm_collider_is_awake(colliders->flags[broad->found.items[i]]));
        crm_collider_mark_dirty(colliders, broad->found.items[i], CRM_COLLIDER_NEEDS_QUERY);
    }
    crm_tree_move_many(&broad->moving_tree, job->step->scheduler, &broad->found, colliders->leaf, colliders->aabb);
    const uint32_t escaped_count = broad->found.count;
    broad->found.count = 0;
    return escaped_count;
}

void crm_broad_phase_update_aabbs(crm_broad_phase *broad, const crm_step *step, uint32_t first)
{
    const crm_indices *const moving = &broad->colliders->moving;
    if (first == moving->count) return;
    update_aabbs(broad, &(aabb_job){broad, step, broad->kernels->aabbs_for_step, 0, moving->items + first},
                 moving->count - first);
    crm_tree *const tree = &broad->moving_tree;
    const uint32_t old_count = tree->nodes.count;
    crm_tree_rebuild_if_worn(tree, step->scheduler, &broad->tree_scratch, broad->colliders->leaf,
                             broad->colliders->aabb);
    /* A tree grown by insertion has more nodes than a rebuilt one, so give the spare pages back. */
    if (tree->nodes.count < old_count)
        crm_discard_pages(broad->allocator, tree->nodes.items + tree->nodes.count,
                          (tree->nodes.capacity - tree->nodes.count) * sizeof *tree->nodes.items);
}

void crm_broad_phase_update_after_step(crm_broad_phase *broad, const crm_step *step)
{
    const crm_indices *const moving = &broad->colliders->moving;
    update_aabbs(broad, &(aabb_job){broad, step, broad->kernels->aabbs_after_step, 0, moving->items}, moving->count);
}

uint32_t crm_broad_phase_find_strays(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                     const crm_indices *list)
{
    run_aabb_job(broad, &(aabb_job){broad, step, broad->kernels->find_strays, substep_start, list->items}, list->count);
    const uint32_t count = broad->found.count;
    broad->found.count = 0;
    return count;
}

uint32_t crm_broad_phase_grow_aabbs(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                    const crm_indices *impacted)
{
    return update_aabbs(broad,
                        &(aabb_job){broad, step, broad->kernels->aabbs_after_impact, substep_start, impacted->items},
                        impacted->count);
}

bool crm_broad_phase_find_late_pairs(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                     const crm_indices *impacted, crm_indices *pairs)
{
    const bool complete = crm_find_pairs(broad, &(crm_pair_query){step, .all_pairs = pairs}, impacted);
    if (crm_mid_phase_after_impacts(broad, step, substep_start, pairs) && complete) return true;
    /* Memory ran out, so the next step repeats the queries. */
    for (uint32_t i = 0; i < impacted->count; i++)
        crm_collider_mark_dirty(broad->colliders, impacted->items[i], CRM_COLLIDER_NEEDS_QUERY);
    return false;
}

/* A collider in a crowd stays in the buffer, since it lacks some of its pairs. */
static void clear_move_buffer(crm_colliders *colliders)
{
    const uint32_t count = colliders->dirty.count;
    colliders->dirty.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t collider = colliders->dirty.items[i], flags = colliders->flags[collider];
        colliders->flags[collider] = flags & ~(uint32_t)CRM_COLLIDER_DIRTY;
        crm_note_change(&colliders->changes, collider);
        if (flags & CRM_COLLIDER_IN_CROWD) crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_NEEDS_QUERY);
    }
}

bool crm_broad_phase_find_pairs(crm_broad_phase *broad, const crm_step *step)
{
    crm_colliders *const colliders = broad->colliders;
    size_t compound_count = 0;
    for (uint32_t i = 0; i < colliders->dirty.count; i++)
        compound_count += colliders->siblings[colliders->dirty.items[i]].next != 0;
    /* In a compound body with hundreds of colliders, most overlaps are between its own. Marking subtrees by body lets
     * queries skip those, but costs a pass over the tree. */
    broad->owners_are_marked = compound_count * CRM_TREE_WIDTH > broad->moving_tree.item_count;
    if (broad->owners_are_marked) crm_tree_mark_owners(&broad->moving_tree, colliders->body);

    /* A collider in a crowd has not looked for the bodies around it, so those look for it. */
    const bool complete =
        crm_find_pairs(broad, &(crm_pair_query){.step = step}, &colliders->dirty) &&
        (!broad->has_crowds ||
         crm_find_pairs(broad, &(crm_pair_query){.step = step, .is_for_crowds = true}, &colliders->moving));
    if (complete) clear_move_buffer(colliders);
    return complete;
}

void crm_broad_phase_forget_crowds(crm_broad_phase *broad)
{
    crm_colliders *const colliders = broad->colliders;
    for (uint32_t i = 0; broad->has_crowds && i < colliders->dirty.count; i++)
        colliders->flags[colliders->dirty.items[i]] &= ~(uint32_t)CRM_COLLIDER_IN_CROWD;
    broad->has_crowds = false;
}
