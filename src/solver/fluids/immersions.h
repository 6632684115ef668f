/* Buoyancy and drag. An immersion is an awake collider that may be in a fluid during this step. Before each substep,
 * forces.c adds what the fluids do to a body's external_dv, so contacts and joints take it as they take gravity. */
#ifndef CAROM_SOLVER_FLUIDS_IMMERSIONS_H
#define CAROM_SOLVER_FLUIDS_IMMERSIONS_H

#include "body/colliders.h"
#include "body/fluids.h"
#include "core/step.h"
#include "simd/backend.h"

/* It starts with quads. Coefficients are along the shape's axes, and for the whole shape. */
typedef struct crm_immersion {
    carom_vec3 up;           /* the surface's normal; zero if there is none */
    float depth;             /* of the centre of mass below the surface, at the step's start, m */
    carom_vec3 drag;         /* force over speed squared, kg/m */
    float displaced_mass;    /* kg */
    carom_vec3 angular_drag; /* torque over angular speed squared, kg m^2 */
    float damping;           /* 1/s */
    carom_vec3 current;
    float gravity_scale;
    crm_motion dry_dv; /* the body's external_dv without fluids */
    uint32_t row, collider;
} crm_immersion;

/* The half-space normal . x <= offset, where x is from a shape's centre, in its axes. One quad. */
typedef struct crm_water_plane {
    carom_vec3 normal;
    float offset;
} crm_water_plane;

/* The part of a shape that is in such a half-space. One quad. */
typedef struct crm_submerged {
    carom_vec3 centre;
    float fraction; /* of the shape's volume */
} crm_submerged;

typedef struct crm_fluid_kernels {
    /* Sets external_dv for a substep of length h. The immersions must include all those of their bodies. */
    void (*apply)(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step, float h,
                  const crm_immersion *immersions, uint32_t count);
    /* The geometry alone. The arrays are padded to whole bundles, with valid entries. */
    void (*submerge)(const carom_shape *const *shapes, const crm_water_plane *planes, uint32_t count,
                     crm_submerged *parts);
} crm_fluid_kernels;

CRM_DECLARE_KERNELS(crm_fluid_kernels)

typedef struct crm_immersions {
    const crm_fluids *fluids;
    const crm_fluid_kernels *kernels;
    CRM_ARRAY(crm_immersion) all; /* in the order of the rows */
    crm_indices ends;             /* by moving row: the count of immersions up to its last. Empty without fluids */
    crm_indices afloat;           /* the rows of the bodies in a fluid with a surface and no current; they may repeat */
} crm_immersions;

/* Lists the immersions of the moving rows that `ends` does not cover yet. False if memory ran out. */
bool crm_immersions_extend(const carom_allocator *allocator, crm_immersions *immersions, const crm_bodies *bodies,
                           const crm_colliders *colliders);

static inline void crm_apply_fluids(const crm_immersions *immersions, const crm_bodies *bodies,
                                    const crm_colliders *colliders, const crm_step *step, float h, uint32_t first_row,
                                    uint32_t end_row)
{
    const uint32_t first = first_row - bodies->first_moving,
                   end = min_u32(end_row - bodies->first_moving, immersions->ends.count);
    if (first >= end) return;
    const uint32_t from = first ? immersions->ends.items[first - 1] : 0, count = immersions->ends.items[end - 1] - from;
    if (count) immersions->kernels->apply(bodies, colliders, step, h, immersions->all.items + from, count);
}

#endif
