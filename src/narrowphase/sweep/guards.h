/* Most swept pairs do not touch in any one substep, and the plane that last parted them is enough to show it.
 *
 * A pair's guard fixes that plane to the larger shape, the owner, and holds the other shape, the rider, in the axes of
 * its own body. With n the plane's normal, x the bodies' centres of mass, and h the rider's support function about its
 * body's centre, the gap at any pose is
 *
 *     gap = n . (x_rider - x_owner) - h(-n) - distance
 *
 * Each point of the rider moves nearly in a line, so none meets the plane in a substep that ends with a positive gap.
 * Only the bodies' states at that end are needed, and those are found once for all their pairs. The idea is that of
 * Box2D's separation function (Catto, "Continuous Collision", GDC 2013). */
#ifndef CAROM_NARROWPHASE_SWEEP_GUARDS_H
#define CAROM_NARROWPHASE_SWEEP_GUARDS_H

#include "narrowphase/sweep/bundles.h"

/* Keeps the plane of a pair that has just been collided, in the lanes whose bits are set. The rider may sink
 * through it by the slack. */
void WIDE_NAME(crm_renew_guards)(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_posed_pair *posed,
                                 wide slack, uint32_t lane_bits);

crm_sweep_kernel WIDE_NAME(crm_start_guards), WIDE_NAME(crm_find_ends);
crm_screen_kernel WIDE_NAME(crm_screen);

#endif
