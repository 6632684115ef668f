/* Jams. Nothing stalls a kinematic body, so no impulses can satisfy the contacts of what it presses against static
 * geometry. They would grow until the trapped body was forced through a wall, or shot out.
 *
 * An island that is near more than one body that is not dynamic could be so trapped. Each of its contacts that a
 * kinematic body presses deep then gets a max force: a few times what would bear the whole island's weight, and match
 * its motion to that surface in two steps. That is enough to carry or push the island. In a jam the contact gives way,
 * and the kinematic body passes into what it has trapped. */
#ifndef CAROM_SOLVER_JAMS_H
#define CAROM_SOLVER_JAMS_H

#include "island/islands.h"
#include "narrowphase/detect.h"

typedef struct crm_jam {
    float mass, momentum, weight; /* sums of magnitudes; weight includes the user's forces */
    uint32_t anchor_row;          /* of the first body that it touches and that is not dynamic, plus one */
    bool has_two_anchors;
} crm_jam;

typedef struct crm_jams {
    CRM_ARRAY(crm_jam) by_island; /* empty until the step has a kinematic contact or swept pair */
    crm_indices anchored;         /* scratch: the constraints with one dynamic body, each as its index plus one */
} crm_jams;

/* Sets the max force of each contact that needs one, and makes it an extended contact. Call it first with all the
 * step's constraints, and then with each batch of later ones. Returns false if memory ran out. */
bool crm_limit_kinematic_contacts(const carom_allocator *allocator, crm_jams *jams, const crm_islands *islands,
                                  const crm_scene *scene, const crm_step *step, const crm_constraints *constraints);

#endif
