/* The broad phase: it keeps each collider's AABB in a BVH, and a pair for every two colliders whose AABBs overlap.
 *
 * A moving collider has a fat AABB, which lasts for several steps. A collider that gets a new AABB joins the move
 * buffer (`colliders->dirty`, with CRM_COLLIDER_NEEDS_QUERY), and only those query the trees for new pairs. */
#ifndef CAROM_BROADPHASE_BROAD_PHASE_H
#define CAROM_BROADPHASE_BROAD_PHASE_H

#include "body/joints.h"
#include "broadphase/kernels.h"
#include "broadphase/mid_phase/kernels.h"

enum { CRM_TREE_KINDS = 3 }; /* moving, sleeping and static */

/* A pair that a query has found. */
typedef struct crm_found_pair {
    crm_new_pair described; /* only for a new pair */
    uint32_t pair;          /* CRM_NO_PAIR if it is new */
} crm_found_pair;

/* In place of a pair: the collider `described.a` is in a crowd. */
#define CRM_FOUND_CROWD (CRM_NO_PAIR - 1)

/* The pairs that one chunk of a parallel query found. Workers cannot allocate, so a full buffer of theirs only
 * counts, and the chunk is run again once the buffer has grown. */
typedef struct crm_pair_buffer {
    CRM_ARRAY(crm_found_pair) pairs;
    size_t found_count;               /* may exceed the capacity */
    const carom_allocator *allocator; /* NULL in a worker */
} crm_pair_buffer;

typedef struct crm_broad_phase {
    const carom_allocator *allocator;
    const crm_bodies *bodies;
    crm_colliders *colliders;
    const crm_joints *joints;
    const crm_broad_kernels *kernels;
    const crm_mid_kernels *mid_kernels;
    crm_tree moving_tree, sleeping_tree, static_tree;
    uint32_t options; /* every CRM_COLLIDER_OPTIONS bit that any collider has had */
    struct {
        carom_pair_filter *accept; /* the user's; may be NULL */
        void *context;
    } filter;
    crm_pairs pairs;
    crm_triangle_lists triangle_lists;
    crm_indices mesh_pairs; /* scratch: those that the mid phase is to cull */
    crm_tree_scratch tree_scratch;
    bool owners_are_marked;                  /* during a step: crm_tree_mark_owners has run on the moving tree */
    bool has_crowds;                         /* during a step: see crowds.h */
    crm_indices found;                       /* scratch, with room for every collider */
    CRM_ARRAY(crm_pair_buffer) pair_buffers; /* by chunk */
} crm_broad_phase;

void crm_broad_phase_free(crm_broad_phase *broad);

static inline const crm_tree *crm_tree_for(const crm_broad_phase *broad, uint32_t collider_flags)
{
    if (!(collider_flags & CRM_COLLIDER_MOVING)) return &broad->static_tree;
    return collider_flags & CRM_COLLIDER_ASLEEP ? &broad->sleeping_tree : &broad->moving_tree;
}

static inline const crm_tree *crm_tree_of(const crm_broad_phase *broad, uint32_t collider)
{
    return crm_tree_for(broad, broad->colliders->flags[collider]);
}

/* Reserves room to insert `count` colliders of a body with these flags. */
bool crm_broad_phase_reserve(crm_broad_phase *broad, uint32_t body_flags, uint32_t count);
/* These three ignore a disabled collider, which is in no tree. */
void crm_broad_phase_insert(crm_broad_phase *broad, uint32_t collider);
void crm_broad_phase_remove(crm_broad_phase *broad, uint32_t collider);
void crm_broad_phase_remove_body(crm_broad_phase *broad, uint32_t row);
/* Inserts the first `count` entries of `found`: static colliders, in the order of crm_tree_sort. Returns their AABB. */
crm_aabb crm_broad_phase_insert_sorted(crm_broad_phase *broad, uint32_t count);
/* Moves a collider to the tree for its body's new flags. It keeps its AABB. */
void crm_broad_phase_transfer(crm_broad_phase *broad, uint32_t collider, uint32_t body_flags);
/* Writes to `found` the sleeping colliders that may collide with this one and overlap its AABB. Returns the count. */
uint32_t crm_broad_phase_find_sleepers(crm_broad_phase *broad, uint32_t collider);
/* Updates the AABB of a collider that the user has moved or changed. */
void crm_broad_phase_reinsert(crm_broad_phase *broad, uint32_t collider);

/* Makes the fat AABBs cover the coming step, for the colliders in `colliders->moving` from index `first` on.
 * Refits the moving tree, and rebuilds it after many edits. */
void crm_broad_phase_update_aabbs(crm_broad_phase *broad, const crm_step *step, uint32_t first);
/* Gives new AABBs to the colliders that ended the step outside theirs, so that the user's queries find them. */
void crm_broad_phase_update_after_step(crm_broad_phase *broad, const crm_step *step);
/* Adds the new pairs of the colliders in the move buffer, and clears their dirty flags. False if memory ran out. */
bool crm_broad_phase_find_pairs(crm_broad_phase *broad, const crm_step *step);

/* Call it once the step's impacts are over, or it has failed. */
void crm_broad_phase_forget_crowds(crm_broad_phase *broad);

/* Writes to `found` the listed colliders that will end the step well off the path of their motion bound, and gives them
 * a new one. Returns the count. */
uint32_t crm_broad_phase_find_strays(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                     const crm_indices *list);

/* After impacts have changed the velocities of the `impacted` colliders, grows their AABBs to cover the rest of the
 * step. Leaves those that grew in `found`, in order, and returns their count. */
uint32_t crm_broad_phase_grow_aabbs(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                    const crm_indices *impacted);
/* Then appends all the pairs of some of them, new and old, to `pairs`, where a pair may appear twice. Their pairs with
 * whole meshes are left in `mesh_pairs`. False if memory ran out. */
bool crm_broad_phase_find_late_pairs(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                     const crm_indices *impacted, crm_indices *pairs);

#endif
