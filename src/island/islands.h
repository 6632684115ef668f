/* Islands: bodies that constraints connect. They are gathered into groups, each of which is solved on its own, in
 * cache, and with as many substeps as its islands need. */
#ifndef CAROM_ISLAND_ISLANDS_H
#define CAROM_ISLAND_ISLANDS_H

#include "body/bodies.h"
#include "core/step.h"

/* Moving bodies are numbered as nodes from 1. In a link, node 0 stands for every body that is not dynamic. */
static inline uint32_t crm_node_of_row(const crm_bodies *bodies, uint32_t row)
{
    return row - bodies->first_moving + 1;
}

static inline uint32_t crm_node_of(const crm_bodies *bodies, uint32_t slot, bool dynamic)
{
    return dynamic ? crm_node_of_row(bodies, crm_body_row(bodies, slot)) : 0;
}

static inline uint32_t crm_row_of_node(const crm_bodies *bodies, uint32_t node)
{
    return node - 1 + bodies->first_moving;
}
static inline uint32_t crm_node_count(const crm_bodies *bodies)
{
    return bodies->rows.count - bodies->first_moving + 1;
}

/* A constraint, or a pair that may become one during the step. */
typedef struct crm_link {
    uint32_t a, b; /* nodes */
    uint32_t item; /* the pair or joint */
    uint32_t form; /* links of one form can share a bundle */
    float strain;  /* how far its last load would make it give with no extra substeps, over its size */
} crm_link;

typedef CRM_ARRAY(crm_link) crm_links;

typedef struct crm_island {
    uint32_t body_count, link_count;
    float greatest_strain, total_strain;
    uint32_t state; /* level and calm steps, as in a body's flags */
    bool has_joints;
    uint32_t group;
} crm_island;

/* Neighbouring body rows of one group. */
typedef struct crm_run {
    uint32_t first, end;
    uint32_t next; /* plus one */
} crm_run;

typedef struct crm_group {
    uint32_t level; /* each substep is split into 2^level */
    uint32_t body_count, link_count;
    uint32_t first_run, last_run;          /* plus one */
    bool was_struck;                       /* since its last substep */
    uint32_t first_turning, turning_count; /* in `turning` */
} crm_group;

typedef struct crm_islands {
    const carom_allocator *allocator;
    crm_indices island_of; /* by node; while islands are joined, each node's parent */
    crm_indices group_of;  /* by node */
    CRM_ARRAY(crm_island) islands;
    CRM_ARRAY(crm_group) groups;
    CRM_ARRAY(crm_run) runs;
    crm_indices turning; /* the rows of the bodies whose rotation is needed in every substep, by group */
} crm_islands;

void crm_islands_free(crm_islands *islands);

/* Finds the step's islands and groups. `encounters` connect bodies, but do not yet constrain them.
 * Each body's level is kept in its flags for the next step. */
bool crm_islands_build(crm_islands *islands, const crm_bodies *bodies, const crm_step *step,
                       const crm_links *constraints, size_t set_count, const crm_links *encounters);

/* Makes a group of the bodies that have woken since, in mid step. They belong to no island until the next. */
bool crm_islands_adopt(crm_islands *islands, const crm_bodies *bodies);

static inline uint32_t crm_group_of_link(const crm_islands *islands, crm_link link)
{
    return islands->group_of.items[link.a ? link.a : link.b];
}

#endif
