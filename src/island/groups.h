/* Groups: islands with one substep multiplier that are solved together. Small islands are gathered into groups that fit
 * the cache. If any island of a multiplier is large, all those islands form one group, which is split into partitions
 * as cells.h describes. */
#ifndef CAROM_ISLAND_GROUPS_H
#define CAROM_ISLAND_GROUPS_H

#include "core/assert.h"
#include "island/islands.h"
#include "island/mechanisms.h"

/* Consecutive body rows of one partition, which all are links of mechanisms or all are not. */
typedef struct crm_run {
    uint32_t first, end;
    uint32_t next; /* plus one */
    bool are_links;
} crm_run;

/* The bodies and constraints that one thread solves at a time. Only those of tier 0, the cells, have bodies. */
typedef struct crm_partition {
    uint32_t group;
    uint32_t first_run, last_run;                        /* plus one */
    uint32_t first_rotating, rotating_count;             /* in `rotating` */
    uint32_t first_vehicle_bundle, vehicle_bundle_count; /* see solver/vehicles/plan.h */
    bool rotates_thin;                                   /* one of those is a thin body */
    bool had_impact;                                     /* since its last substep */
} crm_partition;

typedef struct crm_group {
    uint32_t multiplier_log2;
    uint32_t body_count, mechanism_count;
    uint32_t size; /* in constraints, where a joint counts twice for the memory that it takes */
    /* Its partitions are a complete binary tree in heap order: the root first, and the 2^depth cells last. */
    uint32_t first_partition, depth;
    bool is_kinematic;    /* other groups read its velocities, so only its positions are integrated */
    bool has_thin_bodies; /* or may have */
    bool is_deferred;     /* no impact has come near it, so it will run its whole step at once: see solver.h */
} crm_group;

typedef struct crm_groups {
    const carom_allocator *allocator;
    const crm_mechanisms *mechanisms;
    CRM_ARRAY(crm_group) groups;
    CRM_ARRAY(crm_partition) partitions;
    crm_indices partition_of; /* by node */
    CRM_ARRAY(crm_run) runs;
    crm_indices rotating; /* the rows that have CRM_BODY_ROTATES_EACH_SUBSTEP, by partition */
} crm_groups;

void crm_groups_free(crm_groups *groups);

/* Also stores each island's multiplier in its bodies' flags, for the next step. */
bool crm_groups_build(crm_groups *groups, crm_islands *islands, const crm_bodies *bodies, const crm_step *step);

/* Makes a group of the bodies that have woken in mid step. They belong to no island until the next step. */
bool crm_groups_add_woken(crm_groups *groups, const crm_bodies *bodies);

/* Sets `had_impact` on the body's partition and on its ancestors. */
void crm_groups_note_impact(const crm_groups *groups, uint32_t node);

static inline uint32_t crm_group_of(const crm_groups *groups, uint32_t node)
{
    return groups->partitions.items[groups->partition_of.items[node]].group;
}

/* A tier has 2^(depth - tier) partitions. */
static inline uint32_t crm_first_partition_of_tier(const crm_group *group, uint32_t tier)
{
    CRM_ASSERT(tier <= group->depth);
    return group->first_partition + (1u << (group->depth - tier)) - 1;
}

/* The lowest common ancestor of its bodies' partitions. */
static inline uint32_t crm_partition_of_constraint(const crm_groups *groups, crm_constraint constraint)
{
    const uint32_t a = groups->partition_of.items[constraint.a ? constraint.a : constraint.b],
                   b = groups->partition_of.items[constraint.b ? constraint.b : constraint.a];
    if (a == b) return a;
    CRM_ASSERT(groups->partitions.items[a].group == groups->partitions.items[b].group);
    const uint32_t before = groups->groups.items[groups->partitions.items[a].group].first_partition - 1;
    return before + ((a - before) >> bit_length((a - before) ^ (b - before)));
}

#endif
