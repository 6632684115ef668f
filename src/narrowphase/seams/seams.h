/* Prevents ghost collisions at seams, the places where static colliders meet, or those of one moving deck. They are
 * the ground, and a dynamic collider on them is a rider.
 *
 * Where two floor tiles meet, each has an internal edge and a side face that the other covers. A sliding body can catch
 * on those. Within a mesh, triangle adjacency shows which edges are internal. Separate colliders have no adjacency, so
 * their seams are found in each step.
 *
 * A body that rests on a face, or is about to land on it, stays in front of that face's plane, so it cannot touch
 * anything behind the plane. The face is then an occluder, which hides the neighbouring tile. The pair with the hidden
 * tile gets a crm_seam with the occluder's normal, and uses that normal while the penetration along it stays small. */
#ifndef CAROM_NARROWPHASE_SEAMS_SEAMS_H
#define CAROM_NARROWPHASE_SEAMS_SEAMS_H

#include "narrowphase/detect.h"

/* A side: the ground's collider or triangle in a pair with a rider. */
typedef struct crm_seam_side {
    uint32_t pair, next; /* the rider's next side, plus one */
    crm_seam seam;       /* the best seam so far; zero for none */
} crm_seam_side;

typedef struct crm_seam_finder {
    const carom_allocator *allocator;
    const crm_scene *scene;
    CRM_ARRAY(crm_seam_side) sides;
    crm_indices first_side; /* by awake collider, plus one; all zero between searches */
    crm_indices changed;    /* the pairs whose seam the last search set, changed or cleared */
} crm_seam_finder;

void crm_seam_finder_free(crm_seam_finder *finder);

/* Both return false if memory ran out. */

/* For every pair with a role, after detection. Lists in `changed` the pairs that must be collided again. */
bool crm_find_seams(crm_seam_finder *finder);
/* For the pairs, some of them new, of bodies that have had an impact. It never clears a seam. */
bool crm_find_more_seams(crm_seam_finder *finder, const crm_indices *pairs);

#endif
