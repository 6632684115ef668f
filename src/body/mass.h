/* A body's mass, centre of mass and inertia, from its colliders and the user's overrides. */
#ifndef CAROM_BODY_MASS_H
#define CAROM_BODY_MASS_H

#include "body/colliders.h"

/* Masses (kg) and moments (kg m^2) are kept within these, so that they and their inverses fit in a float. */
#define CRM_MIN_MASS 1e-30f
#define CRM_MAX_MASS 1e35f

/* The body's mass as it would be after crm_mass_update. The `mass` column holds it only if the user gave any of it, or
 * the body is a compound. Otherwise it is zero, and the one collider tells all. */
carom_mass_def crm_mass_of(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t row);

/* Recomputes stale mass properties, keeping the body's origin fixed. Changing a collider only marks them stale;
 * otherwise building a body of n colliders would take O(n^2). */
void crm_mass_update(crm_bodies *bodies, crm_colliders *colliders, uint32_t row);

#endif
