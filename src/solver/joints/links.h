/* What the passes over a system's bodies share. */
#ifndef CAROM_SOLVER_JOINTS_LINKS_H
#define CAROM_SOLVER_JOINTS_LINKS_H

#include "solver/joints/node_mass.h"
#include "solver/joints/prefetch.h"

WIDE_INLINE link_bundle *links_at(const crm_joint_system *system, uint32_t first)
{
    CRM_ASSERT(first % WIDE_LANES == 0 && first < system->body_count);
    return (link_bundle *)system->kept_links + first / WIDE_LANES;
}

WIDE_INLINE link_state *state_at(const crm_joint_system *system, uint32_t first)
{
    return (link_state *)system->link_work + first / WIDE_LANES;
}

WIDE_INLINE link_masses *masses_at(const crm_joint_system *system, uint32_t first)
{
    return (link_masses *)state_at(system, system->body_count + WIDE_LANES - 1) + first / WIDE_LANES;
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

/* The offsets of a bundle of links or anchors. Idle lanes repeat the last. */
WIDE_INLINE wide_index offsets_from(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    wide_index offsets;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        offsets.of[lane] = min_u32(first + lane, end - 1) * crm_link_bytes(system->is_iterated);
    return offsets;
}

WIDE_INLINE void write_start(wide_nodes links, wide_angular_state start, wide_vec3 displacement, wide_vec3 velocity)
{
    write_quads(links, offsetof(crm_joint_node, start_rotation), 4,
                (const wide_quad[]){start.rotation, wide_quad_of(displacement, wide_zero()),
                                    wide_quad_of(velocity, wide_zero()),
                                    wide_quad_of(start.angular_velocity, wide_zero())});
}

WIDE_INLINE void write_middle(wide_nodes links, wide_angular_state middle, wide load)
{
    write_quads(links, offsetof(crm_joint_node, middle_rotation), 2,
                (const wide_quad[]){middle.rotation, wide_quad_of(middle.angular_velocity, load)});
}

WIDE_INLINE wide impact_times_of(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    return wide_gather(system->impact_times, wide_index_from(system->mechanism_of, first, end));
}

/* A link's motion after an exact solve. The sum with no motion is as in unsigned_zero. */
WIDE_INLINE wide_motion solved_motion(wide_nodes nodes, const wide_inverse_mass *mass)
{
    wide_quad quads[4];
    read_quads(nodes, offsetof(crm_joint_node, motion), 4, quads);
    const wide_motion motion = {wide_xyz(quads[0]), wide_xyz(quads[1])};
    return wide_motion_add(wide_motion_add(motion, wide_velocity_change(mass, wide_xyz(quads[2]), wide_xyz(quads[3]))),
                           no_motion());
}

WIDE_INLINE void keep_velocity(link_bundle *links, link_state *state, wide_motion velocity)
{
    links->reaction = wide_motion_sub(velocity, state->unconstrained);
    state->velocity = velocity;
}

/* A link's velocity or correction after the sweeps, which change it in place. */
WIDE_INLINE wide_motion swept_motion(wide_nodes nodes, size_t offset)
{
    return wide_motion_add(read_motion_at(ordinary(nodes), offset), no_motion()); /* see unsigned_zero */
}

/* The integrator takes velocity - free_velocity as the next substep's warm start. */
WIDE_INLINE void write_free_velocity(const crm_bodies *bodies, const link_bundle *links, const link_state *state,
                                     const wide_index *rows)
{
    wide_write_motion(WIDE_AT(bodies->free_velocity, rows->of),
                      wide_motion_sub(state->velocity, wide_motion_add(state->contact_change, links->reaction)));
}

/* Sets the bundle's nodes, rows, flags and inertia. */
void WIDE_NAME(crm_find_link_rows)(const crm_joint_system *system, uint32_t first, link_bundle *links);

#endif
