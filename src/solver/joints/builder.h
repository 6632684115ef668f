/* What systems.c, which allots a system's memory, shares with bundling.c, which arranges its joints. */
#ifndef CAROM_SOLVER_JOINTS_BUILDER_H
#define CAROM_SOLVER_JOINTS_BUILDER_H

#include "solver/joints/systems.h"

/* One system in the making. It is written past the ends of the arrays, whose counts change once it is whole. */
typedef struct builder {
    crm_joint_systems *in;
    const crm_mechanisms *mechanisms;
    const uint32_t *list;
    crm_system_entry entry;
    uint32_t tree_count, tree_stages, stage_count;
    bool may_be_taut;        /* see crm_start_correction */
    crm_bundle_size bundles; /* of all so far */
    size_t kept_lines, work_lines, node_lines;
} builder;

static inline const crm_mechanism *mechanism_at(const builder *build, uint32_t index)
{
    return &build->mechanisms->all.items[build->list[index]];
}

static inline uint32_t allot_lines(size_t *line_count, size_t bytes)
{
    const size_t first = *line_count;
    *line_count += (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
    return (uint32_t)first;
}

static inline bool may_be_redundant(const crm_mechanism *mechanism)
{
    return mechanism->tree_count < mechanism->joint_count || mechanism->anchor_count > 1;
}

static inline size_t lane_words(const builder *build)
{
    return (size_t)build->entry.bundle_count * build->in->lane_count * CRM_LANE_WORDS;
}

/* Sorts the joints into bundles, and numbers their nodes. Returns false if memory ran out. */
bool crm_bundle_joints(builder *build);
/* Returns how many joints the cores have. */
uint32_t crm_list_cores(builder *build);
void crm_list_strips(const builder *build);

#endif
