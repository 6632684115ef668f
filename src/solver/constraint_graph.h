/* The constraint graph: the order in which contacts are solved, which is by partition, then by set, then by colour,
 * then by type. Each run of one colour and one type is a batch, and has its bundles in `bundles`. */
#ifndef CAROM_SOLVER_CONSTRAINT_GRAPH_H
#define CAROM_SOLVER_CONSTRAINT_GRAPH_H

#include "island/colouring.h"
#include "island/groups.h"
#include "solver/batch.h"

/* In the order in which they are solved. In a biased solve, a body's contacts with static and kinematic bodies follow
 * its other contacts. Gauss-Seidel satisfies its last constraints best, which resists pushing it through a wall. */
typedef enum crm_constraint_set {
    /* Stiffened contacts, with 64, 16 or 4 iterations in each pass. They are all in their group's root partition, since
     * a load path that is cut between partitions would not converge. */
    CRM_CONTACTS_64,
    CRM_CONTACTS_16,
    CRM_CONTACTS_4,
    /* Between dynamic bodies. The first half of a step takes their colours in reverse. Warm-started Gauss-Seidel in one
     * order is not symmetric, and feeds a flutter in tall walls. */
    CRM_MUTUAL_CONTACTS,
    CRM_STATIC_CONTACTS, /* or kinematic */
    CRM_CONSTRAINT_SETS
} crm_constraint_set;

typedef struct crm_batch_entry {
    uint32_t first, count; /* in `constraints` */
    uint32_t following;    /* see crm_batch */
    uint32_t first_line;   /* in `bundles`, in cache lines */
    uint32_t type;
    uint32_t next, previous; /* batches of its list, plus one */
} crm_batch_entry;

/* The batches of one set of one partition. Each is named by its index plus one, or 0 for none. */
typedef struct crm_batch_list {
    uint32_t first, last;
    uint32_t first_unprepared; /* the first that still needs CRM_PREPARE */
    uint32_t first_outdated;   /* the first whose gaps do not yet include this step's displacements */
    uint32_t colour_count;
    uint32_t first_line; /* of its partition, at the step's start */
} crm_batch_list;

/* The constraints that are being added to one list. */
typedef struct crm_bucket {
    uint32_t list, first, count; /* in `sorted` */
    uint32_t mutual_count;       /* of those between two dynamic bodies, which come first */
    uint32_t colour_count, first_key;
} crm_bucket;

typedef struct crm_constraint_graph {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_groups *groups;
    const crm_constraint_kernels *kernels;
    uint32_t lanes;
    uint32_t lines_per_worker;
    uint32_t contact_count;
    uint32_t crossing_count; /* of constraints between two cells */
    CRM_ARRAY(crm_batch_list) lists;
    CRM_ARRAY(crm_batch_entry) batches;
    crm_constraints constraints;
    CRM_ARRAY(crm_cache_line) bundles;
    /* By worker: the bundles of any unsplit group that is deferred, in their place. */
    CRM_ARRAY(crm_cache_line) scratch;
    CRM_ARRAY(crm_colour_set) colour_sets; /* by worker and node; all zero between calls */
    CRM_ARRAY(crm_bucket) buckets;
    crm_indices sorted, list_ends, keys, key_ends; /* scratch for sorting */
} crm_constraint_graph;

void crm_graph_free(crm_constraint_graph *graph);

/* Empties it, for a new step. */
void crm_graph_reset(crm_constraint_graph *graph);

/* Adds empty lists for the partitions that have none. */
bool crm_graph_cover_partitions(crm_constraint_graph *graph, uint32_t partition_count);

/* Colours the contacts, and appends them to their partitions. This may be called between any two substeps, for groups
 * that are not deferred. If memory runs out, nothing is added. */
bool crm_graph_add(crm_constraint_graph *graph, crm_scheduler *scheduler, const crm_constraint *constraints,
                   uint32_t count);

static inline crm_batch_list *crm_list_of(const crm_constraint_graph *graph, uint32_t partition, crm_constraint_set set)
{
    return &graph->lists.items[partition * CRM_CONSTRAINT_SETS + set];
}

/* Runs a pass over one list. CRM_PREPARE skips the batches that are already prepared. */
void crm_graph_run(const crm_constraint_graph *graph, uint32_t partition, crm_constraint_set set, crm_pass pass,
                   crm_substep substep, uint32_t worker);

/* The maximum over the partitions. */
uint32_t crm_graph_colour_count(const crm_constraint_graph *graph);

#endif
