/* One collider per lane: gathering its placement, and its speculative margin. */
#ifndef CAROM_BODY_WIDE_COLLIDER_H
#define CAROM_BODY_WIDE_COLLIDER_H

#include "body/colliders.h"
#include "body/wide_body.h"
#include "core/step.h"
#include "core/tuning.h"

typedef struct wide_placement {
    wide_vec3 core;
    wide radius;
    wide_quat rotation;
    wide_vec3 offset;
    wide max_extent;
} wide_placement;

WIDE_INLINE wide_placement wide_read_placement(const crm_colliders *colliders, wide_index index)
{
    const wide_records records = WIDE_AT(colliders->placement, index.of);
    const wide_quad geometry = wide_read(records, offsetof(crm_placement, geometry));
    const wide_quad offset = wide_read(records, offsetof(crm_placement, offset));
    return (wide_placement){wide_xyz(geometry), geometry.w, wide_read(records, offsetof(crm_placement, rotation)),
                            wide_xyz(offset), offset.w};
}

/* For a lone collider, this is much cheaper than a gather. */
WIDE_INLINE wide_placement wide_splat_placement(const crm_placement *placement)
{
    return (wide_placement){wide_vec3_splat(placement->geometry.core), wide_splat(placement->geometry.radius),
                            wide_quat_splat(placement->rotation), wide_vec3_splat(placement->offset),
                            wide_splat(placement->max_extent)};
}

/* Rotates a placement from the body's axes to the world's. */
WIDE_INLINE wide_placement wide_rotate_placement(wide_placement placement, wide_quat body_rotation)
{
    placement.rotation = wide_quat_mul(body_rotation, placement.rotation);
    placement.offset = wide_rotate(body_rotation, placement.offset);
    return placement;
}

/* Both of those, out of line, with the bodies' stored rotations. */
void WIDE_NAME(crm_place_colliders)(const crm_bodies *bodies, const crm_colliders *colliders, const wide_index *index,
                                    const wide_index *rows, wide_placement *placement);

/* Bounds the distance from a shape's centre to its core. A hull's bounding box alone would overstate it. */
WIDE_INLINE wide wide_core_radius(const wide_placement *shape)
{
    return wide_min(wide_length(shape->core), wide_add(shape->max_extent, wide_length(shape->offset)));
}

/* Shapes this close get a speculative contact. The fall distance covers a falling body next to a supported one. */
WIDE_INLINE wide wide_speculative_margin(wide size, const crm_step *step)
{
    return wide_add(wide_times(size, CRM_SPECULATIVE_MARGIN), wide_splat(step->fall_distance));
}

WIDE_INLINE wide_index wide_rows_of_colliders(const crm_bodies *bodies, const crm_colliders *colliders,
                                              wide_index index)
{
    return wide_body_rows(bodies, wide_gather_indices(colliders->body, index));
}

#endif
