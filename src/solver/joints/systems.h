/* Packing mechanisms into systems, and the memory that their kernels work in. */
#ifndef CAROM_SOLVER_JOINTS_SYSTEMS_H
#define CAROM_SOLVER_JOINTS_SYSTEMS_H

#include "island/mechanisms.h"
#include "solver/joints/kernels.h"

/* A system as it is kept. It holds offsets, because the arrays may grow in mid step. */
typedef struct crm_system_entry {
    uint32_t mechanism_count, body_count, anchor_count, joint_count;
    uint32_t bundle_count, tree_bundle_count, core_count, strip_count;
    uint32_t first_slot, first_bundle, first_core, first_core_joint, first_strip;
    uint32_t kept_line, work_line, node_line;                           /* where its three parts start */
    uint32_t kept_links_line, link_work_line, revised_line, spare_line; /* within them */
    bool is_iterated, has_instances;
    bool borrows; /* its work and nodes from its worker; otherwise they are in `lines` too */
} crm_system_entry;

typedef CRM_ARRAY(crm_cache_line) crm_lines;

typedef struct crm_joint_systems {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_joint_kernels *kernels;
    uint32_t lane_count;
    CRM_ARRAY(crm_system_entry) all;
    crm_indices slots; /* of each system: its bodies, its anchors, and then the mechanism of each of those */
    crm_indices lanes; /* see crm_first_word_of_lane */
    CRM_ARRAY(crm_bundle_entry) bundles;
    CRM_ARRAY(crm_core) cores;
    CRM_ARRAY(crm_core_joint) core_joints;
    CRM_ARRAY(crm_strip) strips;
    crm_lines lines;
    /* What the workers lend: each has room for the work of any group, and then for the nodes of any system. */
    crm_lines lent;
    uint32_t worker_count, lent_work_lines, lent_node_lines;
    /* Scratch for sorting. */
    crm_indices stages, layouts, keys, key_ends, by_layout, sorted;
} crm_joint_systems;

void crm_systems_free(crm_joint_systems *systems);
void crm_systems_use_backend(crm_joint_systems *systems, carom_backend backend);
void crm_systems_clear(crm_joint_systems *systems);

/* Whether so many instances of one mechanism are solved faster in a lane each, than mixed with others. */
static inline bool crm_instances_fill_lanes(const crm_joint_systems *systems, uint32_t count)
{
    return 2 * count > systems->lane_count;
}

/* Adds a system of the listed mechanisms, of which an iterated one must be alone. If memory runs out, adds nothing.
 * `borrowed` counts the lines of work that its group's systems have borrowed, and is NULL if it must have its own. */
bool crm_systems_add(crm_joint_systems *systems, const crm_mechanisms *mechanisms, const uint32_t *list, uint32_t count,
                     uint32_t *borrowed);

crm_joint_system crm_system_at(const crm_joint_systems *systems, uint32_t index, crm_substep substep, uint32_t worker);

#endif
