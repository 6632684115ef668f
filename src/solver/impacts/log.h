/* The impacts that the user hears of. One landing is many small things to the solver: a strike for each corner or
 * triangle, and soft impulses over several substeps. They are noted as they come, and summed at the step's end. */
#ifndef CAROM_SOLVER_IMPACTS_LOG_H
#define CAROM_SOLVER_IMPACTS_LOG_H

#include "narrowphase/sweep/sweep.h"
#include "narrowphase/touches.h"

/* A strike, or a soft contact that closes fast enough to count if it then gives an impulse. */
typedef struct crm_impact_note {
    uint32_t pair;
    uint32_t point; /* of a soft contact */
    bool is_strike;
    float time;
    crm_outcome outcome;
    uint32_t tally; /* that it went to, plus one */
} crm_impact_note;

typedef struct crm_impact_tally {
    carom_event event;
    bool has_strike, is_closing;
} crm_impact_tally;

typedef struct crm_impact_log {
    const carom_allocator *allocator;
    const crm_scene *scene;
    crm_events *events;
    crm_events unfinished; /* landings that the last step's end cut in two; they are told after this one */
    /* Within a step. */
    CRM_ARRAY(crm_impact_note) notes;
    CRM_ARRAY(crm_impact_tally) tallies;
    crm_indices table; /* of tallies by their colliders, plus one; open addressing */
} crm_impact_log;

void crm_impact_log_free(crm_impact_log *log);

/* All return false if memory ran out. Times are from the step's start. */
bool crm_log_impact(crm_impact_log *log, uint32_t pair, crm_outcome outcome, float time);
/* For pairs that have a contact and are about to be solved. */
bool crm_note_landings(crm_impact_log *log, const crm_step *step, const crm_indices *pairs, float time);
/* Tells of the step's impacts, once the contacts are stored and before the bodies' places change. */
bool crm_log_landings(crm_impact_log *log, const crm_step *step);

#endif
