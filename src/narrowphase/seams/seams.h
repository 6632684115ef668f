/* Seams between static colliders.
 *
 * Where two tiles of a floor meet, each has an edge and a side that the other hides. A body that rests on one tile's
 * face, or is about to land on it, stays in front of that face's plane, and so cannot meet anything that lies behind
 * it. The pair with the hidden tile is told the plane's normal, and uses it for as long as that holds. */
#ifndef CAROM_NARROWPHASE_SEAMS_SEAMS_H
#define CAROM_NARROWPHASE_SEAMS_SEAMS_H

#include "narrowphase/detect.h"

/* A static collider or triangle that some moving collider has a pair with. */
typedef struct crm_seam_side {
    uint32_t pair, next; /* the moving collider's next side, plus one */
    crm_seam seam;       /* the one that is being chosen; zero for none */
} crm_seam_side;

typedef struct crm_seam_finder {
    const carom_allocator *allocator;
    const crm_scene *scene;
    CRM_ARRAY(crm_seam_side) sides;
    crm_indices first_side; /* by moving collider, plus one; all zero between searches */
    crm_indices changed;    /* the pairs whose seam the last search set, moved or cleared */
} crm_seam_finder;

void crm_seam_finder_free(crm_seam_finder *finder);

/* Both return false if memory ran out. */

/* For every pair that has a role, once roles are given. Lists those that must be collided again in `changed`. */
bool crm_find_seams(crm_seam_finder *finder);
/* For the pairs of bodies that have been struck, some of which are new. Only adds seams. */
bool crm_find_more_seams(crm_seam_finder *finder, const crm_indices *pairs);

#endif
