/* Finding islands by union-find. */
#include "island/islands.h"

#include "core/assert.h"
#include "island/stiffness.h"
#include "island/union_find.h"

void crm_islands_free(crm_islands *islands)
{
    CRM_FREE(islands->allocator, &islands->island_of);
    CRM_FREE(islands->allocator, &islands->islands);
    CRM_FREE(islands->allocator, &islands->stacks);
    CRM_FREE(islands->allocator, &islands->loose);
}

static void join_mechanisms(uint32_t *parent, const crm_bodies *bodies, const crm_mechanisms *mechanisms)
{
    for (uint32_t index = 0; index < mechanisms->all.count; index++) {
        const crm_mechanism *const mechanism = &mechanisms->all.items[index];
        const uint32_t *const slots = mechanisms->bodies.items + mechanism->first_body;
        uint32_t root = UINT32_MAX;
        for (uint32_t i = 0; i < mechanism->body_count; i++) root = min_u32(root, crm_node_of(bodies, slots[i], true));
        for (uint32_t i = 0; i < mechanism->body_count; i++) parent[crm_node_of(bodies, slots[i], true)] = root;
    }
}

static uint32_t node_of_edge(const crm_bodies *bodies, crm_joint_edge edge)
{
    return crm_node_of(bodies, edge.body, bodies->flags[crm_body_row(bodies, edge.body)] & CRM_BODY_DYNAMIC);
}

/* A joint that constrains nothing is in no mechanism, but its bodies still sleep and wake together. */
static void join_idle_joints(uint32_t *parent, const crm_bodies *bodies, const crm_joints *joints)
{
    for (uint32_t i = 0; i < joints->active.count; i++) {
        const uint32_t joint = joints->active.items[i];
        const crm_joint_edge *const edges = joints->ends[joint].of;
        if (!crm_joint_is_solved(joints, joint))
            crm_join(parent, node_of_edge(bodies, edges[0]), node_of_edge(bodies, edges[1]));
    }
}

static void join_wheels(uint32_t *parent, const crm_islands *islands, const crm_bodies *bodies)
{
    const crm_vehicles *const vehicles = islands->vehicles;
    for (uint32_t i = 0; i < vehicles->awake.count; i++) {
        const crm_vehicle *const vehicle = &vehicles->all.items[vehicles->awake.items[i]];
        CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
            const uint32_t row = crm_ground_row(bodies, islands->colliders, wheel);
            if (bodies->flags[row] & CRM_BODY_DYNAMIC)
                crm_join(parent, crm_node_of_row(bodies, crm_chassis_row(bodies, vehicle)),
                         crm_node_of_row(bodies, row));
        }
    }
}

static void add_wheels(crm_islands *islands, const crm_bodies *bodies)
{
    const crm_vehicles *const vehicles = islands->vehicles;
    for (uint32_t i = 0; i < vehicles->awake.count; i++) {
        const crm_vehicle *const vehicle = &vehicles->all.items[vehicles->awake.items[i]];
        const uint32_t node = crm_node_of_row(bodies, crm_chassis_row(bodies, vehicle));
        crm_island *const island = &islands->islands.items[islands->island_of.items[node]];
        island->wheel_count += vehicle->wheel_count;
        island->constraint_count += vehicle->wheel_count;
    }
}

/* Replaces each node's parent by its island. Parents come first, so their island is known by then. */
static void number_islands(crm_islands *islands, const crm_bodies *bodies)
{
    const uint32_t node_count = crm_node_count(bodies), *const flags_of = bodies->flags + crm_row_of_node(bodies, 0);
    uint32_t *const parent = islands->island_of.items, count = 0, all_flags = 0;
    for (uint32_t node = 1; node < node_count; node++) {
        CRM_ASSERT(parent[node] <= node);
        const uint32_t flags = flags_of[node];
        all_flags |= flags;
        if (parent[node] == node) {
            islands->islands.items[count] =
                (crm_island){.body_count = 1,
                             .multiplier_log2 = min_u32(crm_multiplier_log2(flags), CRM_MAX_MULTIPLIER_LOG2),
                             .is_kinematic = flags & CRM_BODY_KINEMATIC,
                             .has_thin_bodies = flags & CRM_BODY_THIN};
            parent[node] = count++;
            continue;
        }
        crm_island *const island = &islands->islands.items[parent[node] = parent[parent[node]]];
        island->body_count++;
        island->is_kinematic = flags & CRM_BODY_KINEMATIC;
        island->has_thin_bodies |= (flags & CRM_BODY_THIN) != 0;
        island->multiplier_log2 = min_u32(island->multiplier_log2, crm_multiplier_log2(flags));
    }
    islands->has_kinematic_bodies = all_flags & CRM_BODY_KINEMATIC;
    islands->islands.count = count;
}

static void add_joints(crm_islands *islands, const crm_bodies *bodies, const crm_joints *joints,
                       const crm_mechanisms *mechanisms)
{
    for (uint32_t index = 0; index < mechanisms->all.count; index++) {
        const crm_mechanism *const mechanism = &mechanisms->all.items[index];
        const uint32_t node = crm_node_of(bodies, mechanisms->bodies.items[mechanism->first_body], true);
        crm_island *const island = &islands->islands.items[islands->island_of.items[node]];
        island->mechanism_count++;
        island->joint_count += mechanism->joint_count;
        island->constraint_count += mechanism->joint_count;
        for (uint32_t i = 0; i < mechanism->joint_count && !mechanism->is_iterated; i++)
            island->max_turn_squared =
                max_float(island->max_turn_squared,
                          joints->load[mechanisms->joints.items[mechanism->first_joint + i].joint].turn_squared);
    }
}

bool crm_islands_build(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies,
                       const crm_joints *joints, const crm_mechanisms *mechanisms, crm_constraints *constraints,
                       uint32_t contact_count)
{
    CRM_ASSERT(contact_count <= constraints->count);
    const uint32_t node_count = crm_node_count(bodies);
    const bool has_joints = joints->active.count > 0;
    islands->islands.count = islands->island_of.count = islands->loose.count = 0;
    if (!(CRM_RESERVE(islands->allocator, &islands->island_of, node_count) &&
          CRM_RESERVE(islands->allocator, &islands->islands, node_count) &&
          CRM_RESERVE(islands->allocator, &islands->stacks, constraints->count ? node_count : 0) &&
          CRM_RESERVE(islands->allocator, &islands->loose, constraints->count)))
        return false;

    uint32_t *const parent = islands->island_of.items;
    islands->island_of.count = node_count;
    islands->stacks.count = constraints->count ? node_count : 0;
    for (uint32_t node = 0; node < node_count; node++) parent[node] = node;
    crm_find_stacks(islands, scheduler, bodies, has_joints, constraints, contact_count);
    join_mechanisms(parent, bodies, mechanisms);
    if (mechanisms->joints.count < joints->active.count) join_idle_joints(parent, bodies, joints);
    crm_join_listed(islands, constraints->items, islands->last_loose);
    join_wheels(parent, islands, bodies);
    number_islands(islands, bodies);
    add_joints(islands, bodies, joints, mechanisms);
    add_wheels(islands, bodies);
    crm_stiffen(islands, scheduler, bodies, has_joints, constraints->items, contact_count);
    return true;
}
