/* What the passes over a system's bodies share. */
#ifndef CAROM_SOLVER_JOINTS_LINKS_H
#define CAROM_SOLVER_JOINTS_LINKS_H

#include "solver/joints/node_mass.h"
#include "solver/joints/prefetch.h"

WIDE_INLINE link_bundle *links_at(const crm_joint_system *system, uint32_t first)
{
    CRM_ASSERT(first % WIDE_LANES == 0 && first < system->body_count);
    return (link_bundle *)system->body_bundles + first / WIDE_LANES;
}

WIDE_INLINE wide_nodes nodes_of(const crm_joint_system *system, const link_bundle *links)
{
    return nodes_at(system, &links->nodes);
}

WIDE_INLINE void write_inverse_mass(const wide_inertia *inertia, wide linear_scale, wide_nodes nodes,
                                    const wide_inverse_mass *mass)
{
    const wide_vec3 moments = inertia->inverse_moments;
    write_body_mass(nodes, mass, linear_scale, wide_add(wide_add(moments.x, moments.y), moments.z));
}

#endif
