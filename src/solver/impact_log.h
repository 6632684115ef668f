/* The impacts that the user hears of. Those of the impact pass are logged as they are struck. A landing that the soft
 * solver takes is noted while its bodies still have their speed, and logged if the contact then gives an impulse. */
#ifndef CAROM_SOLVER_IMPACT_LOG_H
#define CAROM_SOLVER_IMPACT_LOG_H

#include "narrowphase/sweep.h"
#include "narrowphase/touches.h"

typedef struct crm_landing {
    uint32_t pair, point;
    float time;
    crm_outcome outcome;
} crm_landing;

typedef struct crm_impact_log {
    const carom_allocator *allocator;
    const crm_scene *scene;
    crm_events *events;
    CRM_ARRAY(crm_landing) landings;
} crm_impact_log;

/* All return false if memory ran out. Times are from the step's start. */
bool crm_log_impact(crm_impact_log *log, uint32_t pair, crm_outcome outcome, float time);
/* For pairs that have a contact and are about to be solved. */
bool crm_note_landings(crm_impact_log *log, const crm_step *step, const crm_indices *pairs, float time);
/* Once the contacts are stored, and before the bodies' places change. */
bool crm_log_landings(crm_impact_log *log);

#endif
