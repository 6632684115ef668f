/* Asking for a system's memory before it is used, when it is no longer in cache.
 *
 * The passes that first touch a bundle do little else, and would wait for memory. In an exact system they ask for the
 * bundles that follow. In an iterated one, the later passes of the wave (see strips.c) each ask for a part of what its
 * front reaches next, so that memory is read while they compute. */
#ifndef CAROM_SOLVER_JOINTS_PREFETCH_H
#define CAROM_SOLVER_JOINTS_PREFETCH_H

#include "solver/joints/passes.h"

/* How many strips lie between each of these passes and the next work of the pass that it asks for. */
enum { KICK_LEAD = 3, FIRST_SWEEP_LEAD = 4, SECOND_SWEEP_LEAD = 5, MOVE_LEAD = 6 };

/* Joints are solved in no order that the CPU could foresee. */
WIDE_INLINE void prefetch_for_joints(const crm_joint_system *system, uint32_t index, const void *column, size_t stride)
{
    enum { BUNDLES_AHEAD = 3 };
    if (!system->is_cold || index + BUNDLES_AHEAD >= system->bundle_count) return;
    const wide_index *const joints = &lanes_at(system, index + BUNDLES_AHEAD)->joint;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) crm_prefetch((const char *)column + joints->of[lane] * stride);
}

/* The bundle after this one, and the lanes of one further on. */
WIDE_INLINE void prefetch_next_bundle(const crm_joint_system *system, uint32_t index)
{
    enum { LANES_AHEAD = 6 };
    if (!system->is_cold || index + 1 >= system->bundle_count) return;
    if (index + LANES_AHEAD < system->bundle_count)
        crm_prefetch_bytes(lanes_at(system, index + LANES_AHEAD), sizeof(wide_lanes));
    const crm_bundle_entry *const next = &system->bundles[index + 1];
    crm_prefetch_bytes(system->kept + next->head,
                       next->laws - next->head + (size_t)(next->row_count - next->lock_count) * sizeof(joint_law));
}

/* The first sweep asks for a bundle's kept part, and the second for its work. The CPU follows on by itself through one
 * that is larger than a plain ball's. */
WIDE_INLINE void prefetch_in_sweep(const crm_joint_system *system, uint32_t index, bool is_second)
{
    crm_bundle_size size = {0};
    lay_out(&PLAIN_BALL, true, &size);
    const uint32_t ahead = index + (is_second ? SECOND_SWEEP_LEAD : FIRST_SWEEP_LEAD) * system->strip_bundles;
    if (ahead >= system->bundle_count) return;
    if (is_second) {
        crm_prefetch_bytes(system->work + system->bundles[ahead].work, size.work);
        return;
    }
    crm_prefetch_bytes(system->kept + system->bundles[ahead].head, size.kept);
    if (system->has_solved)
        crm_prefetch(lanes_at(system, ahead)->bodies);
    else
        crm_prefetch_bytes(lanes_at(system, ahead), sizeof(wide_lanes));
}

/* The nodes of a bundle of iterated links, from that body on. */
WIDE_INLINE void prefetch_nodes(const crm_joint_system *system, uint32_t first)
{
    const size_t size = crm_link_bytes(true);
    if (first + WIDE_LANES <= system->body_count) crm_prefetch_bytes(system->nodes + first * size, WIDE_LANES * size);
}

/* The bundle of links that has that body. */
WIDE_INLINE void prefetch_links(const crm_joint_system *system, uint32_t body)
{
    if (body >= system->body_count) return;
    crm_prefetch_bytes((const link_bundle *)system->kept_links + body / WIDE_LANES,
                       system->is_iterated ? offsetof(link_bundle, euler) : sizeof(link_bundle));
    if (system->is_iterated)
        crm_prefetch_bytes((const link_state *)system->link_work + body / WIDE_LANES, sizeof(link_state));
}

#endif
