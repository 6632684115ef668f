/* The order in which constraints are solved: by part, then by set, then by colour, then by form. */
#ifndef CAROM_SOLVER_SCHEDULE_H
#define CAROM_SOLVER_SCHEDULE_H

#include "island/groups.h"
#include "solver/batch.h"
#include "solver/colouring.h"

/* In the order in which they are solved. What comes last is met best, so a body's contacts with walls follow all its
 * others. */
typedef enum crm_constraint_set {
    CRM_JOINTS,
    CRM_LATE_CONTACTS, /* between dynamic bodies, and added in mid step */
    CRM_CONTACTS,
    CRM_CONSTRAINT_SETS
} crm_constraint_set;

typedef struct crm_batch_place {
    uint32_t first, count; /* in `links` */
    uint32_t following;    /* see crm_batch */
    uint32_t first_line;   /* in `bundles` */
    uint32_t form;
    uint32_t next; /* of its list, plus one */
} crm_batch_place;

/* One set of one part. */
typedef struct crm_batch_list {
    uint32_t first, last;                        /* plus one */
    uint32_t first_unprepared, first_unmeasured; /* likewise */
    uint32_t colour_count;
} crm_batch_list;

/* The links that are being added to one list. */
typedef struct crm_bucket {
    uint32_t list, first, count; /* in `sorted` */
    uint32_t colour_count, first_key;
} crm_bucket;

typedef struct crm_cache_line {
    char bytes[CRM_ALIGNMENT];
} crm_cache_line;

typedef struct crm_schedule {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_groups *groups;
    const crm_constraint_kernels *kernels[CRM_CONSTRAINT_SETS];
    uint32_t lanes;
    /* A group of one part then runs its whole step at once, so each worker uses the same bundles for all of those. */
    bool groups_take_turns;
    uint32_t lines_a_worker;
    uint32_t contact_count, crossing_count;
    CRM_ARRAY(crm_batch_list) lists;
    CRM_ARRAY(crm_batch_place) batches;
    crm_links links;
    CRM_ARRAY(crm_cache_line) bundles; /* its count leaves out the workers' */
    CRM_ARRAY(crm_palette) palettes;   /* by worker and node; all zero between calls */
    CRM_ARRAY(crm_bucket) buckets;
    crm_indices sorted, list_ends, keys, key_ends;
} crm_schedule;

void crm_schedule_free(crm_schedule *schedule);

/* Empties it. */
void crm_schedule_reset(crm_schedule *schedule, bool groups_take_turns);

/* Gives each part that lacks them its lists. */
bool crm_schedule_cover_parts(crm_schedule *schedule, uint32_t part_count);

/* Colours the links, of which the joints come first, to be solved after those that their parts have. Unless groups take
 * turns, links may be added between any two substeps. If memory runs out, none is. */
bool crm_schedule_add(crm_schedule *schedule, crm_crew *crew, const crm_link *links, uint32_t count,
                      uint32_t joint_count);

static inline crm_batch_list *crm_list_of(const crm_schedule *schedule, uint32_t part, crm_constraint_set set)
{
    return &schedule->lists.items[part * CRM_CONSTRAINT_SETS + set];
}

/* CRM_PREPARE runs only on the batches that have not had it. */
void crm_schedule_run(const crm_schedule *schedule, uint32_t part, crm_constraint_set set, crm_pass pass, crm_beat beat,
                      uint32_t worker);

/* The most that any part has. */
uint32_t crm_schedule_colour_count(const crm_schedule *schedule);

#endif
