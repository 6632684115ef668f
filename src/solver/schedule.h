/* The order in which one kind of constraint is solved: by group, then by colour, then by form. */
#ifndef CAROM_SOLVER_SCHEDULE_H
#define CAROM_SOLVER_SCHEDULE_H

#include "solver/batch.h"
#include "solver/colouring.h"

typedef struct crm_batch_place {
    uint32_t first, count; /* in `items` */
    uint32_t first_line;   /* in `bundles` */
    uint32_t form;
    uint32_t next; /* of its group, plus one */
} crm_batch_place;

typedef struct crm_batch_list {
    uint32_t first, last;                        /* plus one */
    uint32_t first_unprepared, first_unmeasured; /* likewise */
    uint32_t colour_count;
} crm_batch_list;

typedef struct crm_cache_line {
    char bytes[CRM_ALIGNMENT];
} crm_cache_line;

typedef struct crm_schedule {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_islands *islands;
    const crm_constraint_kernels *kernels;
    uint32_t lanes;
    uint32_t form_count;
    bool groups_take_turns;          /* each runs the whole step before the next starts, so all use the same bundles */
    CRM_ARRAY(crm_batch_list) lists; /* by group */
    CRM_ARRAY(crm_batch_place) batches;
    crm_indices items;
    CRM_ARRAY(crm_cache_line) bundles;
    CRM_ARRAY(crm_palette) palettes; /* by node; all zero between calls */
    crm_indices by_group, group_ends, keys, key_ends;
} crm_schedule;

void crm_schedule_free(crm_schedule *schedule);

/* Empties it, for the groups that the islands now have. */
bool crm_schedule_reset(crm_schedule *schedule, uint32_t form_count, bool groups_take_turns);

/* Colours the links, to be solved after those that their groups have. Links may be added between any two substeps. */
bool crm_schedule_add(crm_schedule *schedule, const crm_links *links);

/* CRM_PREPARE runs only on the batches that have not had it. */
void crm_schedule_run(const crm_schedule *schedule, uint32_t group, crm_pass pass, crm_beat beat);

/* The most that any group has. */
uint32_t crm_schedule_colour_count(const crm_schedule *schedule);

#endif
