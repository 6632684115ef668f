/* Runs the narrow phase's kernels in parallel, and manages the lifetime of pairs and their contacts. */
#include "narrowphase/narrow_phase.h"

#include "broadphase/prune.h"
#include "core/assert.h"

#include <stdatomic.h>

/* A pair whose AABBs have separated is harmless, so pruning runs only about once in this many steps, or sooner if many
 * pairs are new. */
enum { PRUNE_PERIOD = 8 };

void crm_narrow_phase_free(crm_narrow_phase *narrow)
{
    CRM_FREE(narrow->allocator, &narrow->soft);
    CRM_FREE(narrow->allocator, &narrow->swept);
    CRM_FREE(narrow->allocator, &narrow->newly_soft);
    crm_seam_finder_free(&narrow->seams);
    crm_contact_clusters_free(&narrow->clusters);
    crm_touches_free(narrow->allocator, &narrow->touches);
}

static void copy_friction_to_contact(const crm_scene *scene, uint32_t pair)
{
    scene->pool->contacts.items[scene->pairs->contact[pair]].friction = scene->pairs->surface[pair].friction;
}

bool crm_pair_open_contact(const carom_allocator *allocator, const crm_scene *scene, uint32_t pair)
{
    CRM_ASSERT(!scene->pairs->contact[pair]);
    scene->pairs->contact[pair] = crm_contact_allocate(allocator, scene->pool);
    if (!scene->pairs->contact[pair]) return false;
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++)
        scene->pool->contacts.items[scene->pairs->contact[pair]].points[i].gap = CRM_ABSENT_GAP;
    copy_friction_to_contact(scene, pair);
    return true;
}

static void detach_contact(const crm_pairs *pairs, uint32_t pair)
{
    pairs->contact[pair] = 0;
    pairs->strain[pair] = 0;
    pairs->flags[pair] &= ~(uint32_t)(CRM_PAIR_LOADED | CRM_PAIR_FOLLOWS | CRM_PAIR_MERGED);
}

static void close_contact(const crm_scene *scene, uint32_t pair)
{
    if (!scene->pairs->contact[pair]) return;
    crm_contact_release(scene->pool, scene->pairs->contact[pair]);
    detach_contact(scene->pairs, pair);
}

void crm_narrow_phase_drop(crm_narrow_phase *narrow, uint32_t pair)
{
    close_contact(narrow->scene, pair);
    crm_touches_remove_pair(&narrow->touches, narrow->scene->pairs, pair);
    crm_pairs_remove(narrow->scene->pairs, pair);
}

static bool is_disabled_by_joint(const crm_scene *scene, uint32_t pair)
{
    const uint32_t *const body = scene->colliders->body;
    return crm_joints_disable_collision(scene->joints, scene->bodies, body[scene->pairs->a[pair]],
                                        body[scene->pairs->b[pair]]);
}

static void apply_collider_changes(crm_narrow_phase *narrow)
{
    const crm_scene *const scene = narrow->scene;
    const crm_colliders *const colliders = scene->colliders;
    crm_pairs *const pairs = scene->pairs;
    uint32_t all_flags = 0;
    for (uint32_t i = 0; i < colliders->dirty.count; i++) all_flags |= colliders->flags[colliders->dirty.items[i]];
    if (!(all_flags & (CRM_COLLIDER_CHANGED | CRM_COLLIDER_REPLACED))) return;

    for (uint32_t pair = pairs->rows.count; pair-- > 0;) {
        const uint32_t flags = colliders->flags[pairs->a[pair]] | colliders->flags[pairs->b[pair]];
        if (flags & CRM_COLLIDER_REPLACED || (flags & CRM_COLLIDER_CHANGED && is_disabled_by_joint(scene, pair))) {
            crm_narrow_phase_drop(narrow, pair);
        } else if (flags & CRM_COLLIDER_CHANGED) {
            crm_pair_reset(pairs, colliders, pair);
            if (pairs->contact[pair]) copy_friction_to_contact(scene, pair);
        }
    }
}

static uint32_t next_pruning_count(uint32_t count) { return count + count / 2 + PRUNE_PERIOD / 2; }

void crm_narrow_phase_prune(crm_narrow_phase *narrow, const crm_step *step)
{
    const crm_scene *const scene = narrow->scene;
    apply_collider_changes(narrow);
    const uint32_t count = scene->pairs->rows.count;
    narrow->pruning_count = min_u32(narrow->pruning_count, next_pruning_count(count));
    narrow->pruning_count -= min_u32(narrow->pruning_count, count / (2 * PRUNE_PERIOD) + 1);
    if (count < narrow->pruning_count) return;
    crm_pairs_prune(scene->pairs, step->scheduler, scene->bodies, scene->colliders);
    narrow->pruning_count = next_pruning_count(scene->pairs->rows.count);
}

typedef struct detect_job {
    const crm_narrow_phase *narrow;
    const crm_step *step;
    uint32_t first;
    const uint32_t *list;
    atomic_uint *collided;
} detect_job;

static void detect_chunk(const void *context, crm_chunk chunk)
{
    const detect_job *const job = context;
    const uint32_t collided =
        job->narrow->kernels->detect(job->narrow->scene, job->step, job->first + chunk.first, job->first + chunk.end);
    atomic_fetch_add_explicit(job->collided, collided, memory_order_relaxed);
}

uint32_t crm_narrow_phase_detect(crm_narrow_phase *narrow, const crm_step *step, uint32_t first)
{
    CRM_ASSERT(first <= narrow->scene->pairs->rows.count);
    const uint32_t count = narrow->scene->pairs->rows.count - first;
    atomic_uint collided = 0;
    crm_pairs_clear_padding(narrow->scene->pairs);
    crm_parallel_for(step->scheduler, count, crm_chunk_size(step->scheduler, count, 128, CRM_PAIR_CHUNK), detect_chunk,
                     &(detect_job){narrow, step, first, NULL, &collided});
    return collided;
}

/* A pair's role is unpredictable, so this appends without branches: it writes to every list, and advances only the
 * right ones. */
static bool collect_chunk(crm_narrow_phase *narrow, uint32_t first, uint32_t end)
{
    CRM_ASSERT(end - first <= CRM_PAIR_CHUNK);
    const crm_pairs *const pairs = narrow->scene->pairs;
    if (!(CRM_RESERVE(narrow->allocator, &narrow->soft, narrow->soft.count + (end - first)) &&
          CRM_RESERVE(narrow->allocator, &narrow->swept, narrow->swept.count + (end - first)) &&
          CRM_RESERVE(narrow->allocator, &narrow->newly_soft, narrow->newly_soft.count + (end - first)) &&
          CRM_RESERVE(narrow->allocator, &narrow->clusters.orphans, narrow->clusters.orphans.count + (end - first))))
        return false;

    uint32_t changed[CRM_PAIR_CHUNK];
    size_t changed_count = 0;
    uint32_t *soft = narrow->soft.items + narrow->soft.count, *swept = narrow->swept.items + narrow->swept.count;
    const uint8_t *const roles = pairs->role;
    const uint32_t *const contacts = pairs->contact;
    for (size_t pair = first; pair < end; pair++) {
        const size_t role = roles[pair];
        CRM_ASSERT(role <= (CRM_ROLE_SOFT | CRM_ROLE_SWEPT));
        *soft = *swept = changed[changed_count] = (uint32_t)pair;
        soft += role & CRM_ROLE_SOFT;
        swept += role / CRM_ROLE_SWEPT;
        changed_count += (role & CRM_ROLE_SOFT) != (contacts[pair] != 0);
    }
    narrow->soft.count = (uint32_t)(soft - narrow->soft.items);
    narrow->swept.count = (uint32_t)(swept - narrow->swept.items);

    for (size_t i = 0; i < changed_count; i++) {
        const uint32_t pair = changed[i];
        if (pairs->contact[pair] && crm_keep_orphan(&narrow->clusters, pair))
            detach_contact(pairs, pair);
        else if (pairs->contact[pair])
            close_contact(narrow->scene, pair);
        else if (crm_pair_open_contact(narrow->allocator, narrow->scene, pair))
            narrow->newly_soft.items[narrow->newly_soft.count++] = pair;
        else
            return false;
    }
    return true;
}

static void collide_chunk(const void *context, crm_chunk chunk)
{
    const detect_job *const job = context;
    job->narrow->kernels->collide_listed(job->narrow->scene, job->step, job->list + chunk.first,
                                         chunk.end - chunk.first);
}

static void collide_again(const crm_narrow_phase *narrow, const crm_step *step, const crm_indices *pairs)
{
    crm_parallel_for(step->scheduler, pairs->count, crm_chunk_size(step->scheduler, pairs->count, 64, CRM_PAIR_CHUNK),
                     collide_chunk, &(detect_job){.narrow = narrow, .step = step, .list = pairs->items});
}

static void merge_chunk(const void *context, crm_chunk chunk)
{
    const detect_job *const job = context;
    job->narrow->merge_kernels->merge(&job->narrow->clusters, job->step, job->list + chunk.first,
                                      chunk.end - chunk.first);
}

static void merge_clusters(const crm_narrow_phase *narrow, const crm_step *step)
{
    const uint32_t count = narrow->clusters.unmerged.count;
    collide_again(narrow, step, &narrow->clusters.stale);
    crm_parallel_for(step->scheduler, count, crm_chunk_size(step->scheduler, count, 32, CRM_PAIR_CHUNK), merge_chunk,
                     &(detect_job){.narrow = narrow, .step = step, .list = narrow->clusters.unmerged.items});
}

/* A sensor's pair is swept until it overlaps, so that fast bodies cannot tunnel through. Its manifold is never
 * recycled. */
static void set_sensor_roles(crm_pairs *pairs)
{
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_SENSOR) {
        const bool overlaps = pairs->flags[pair] & CRM_PAIR_HAS_POINT && pairs->gap[pair] < 0;
        pairs->role[pair] = pairs->role[pair] && !overlaps ? CRM_ROLE_SWEPT : 0;
        pairs->recycle_distance[pair] = 0;
    }
}

bool crm_narrow_phase_collect(crm_narrow_phase *narrow, const crm_step *step, uint32_t options)
{
    if (options & CRM_PAIR_SENSOR) set_sensor_roles(narrow->scene->pairs);
    if (options & CRM_PAIR_EDITABLE) crm_edit_pairs(&narrow->editor, narrow->scene, narrow->kernels, step);
    const uint32_t count = narrow->scene->pairs->rows.count;
    narrow->soft.count = narrow->swept.count = narrow->newly_soft.count = 0;
    bool complete = crm_find_seams(&narrow->seams);
    if (complete) collide_again(narrow, step, &narrow->seams.changed);
    for (uint32_t first = 0; complete && first < count; first += CRM_PAIR_CHUNK)
        complete = collect_chunk(narrow, first, min_u32(first + CRM_PAIR_CHUNK, count));

    /* Few pairs gain a contact in a step. Colliding those twice avoids allocating a contact for every near miss. */
    collide_again(narrow, step, &narrow->newly_soft);
    complete = complete && crm_cluster_contacts(&narrow->clusters, &narrow->soft, &narrow->swept);
    crm_release_orphans(&narrow->clusters);
    if (complete) merge_clusters(narrow, step);
    return complete;
}

bool crm_narrow_phase_merge(crm_narrow_phase *narrow, const crm_step *step, crm_indices *settled)
{
    const bool complete = crm_cluster_late_contacts(&narrow->clusters, settled);
    merge_clusters(narrow, step);
    return complete;
}
