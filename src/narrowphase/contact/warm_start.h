/* Warm starting: carries a contact's impulses over to its new manifold, one pair per lane (Catto, "Iterative Dynamics
 * with Temporal Coherence", 2005).
 *
 * The points' total impulse N and its moment M are kept, and spread over the new points that touch as a flat spring
 * would spread them. With l the points' levers from their mean, and k their count:
 *
 *     impulse_i = max(N / k + l_i . G^-1 M, 0),    G = sum of l_i l_i^T
 *
 * Friction and rolling impulses are projected onto the new tangents. No point needs to be matched, so the load is the
 * same however the points change. Feature ids flicker where edges are flush, and a round face has none. */
#ifndef CAROM_NARROWPHASE_CONTACT_WARM_START_H
#define CAROM_NARROWPHASE_CONTACT_WARM_START_H

#include "narrowphase/contact/patch.h"

/* The 2x2 projection from the old tangents onto the new ones. */
typedef struct tangent_map {
    wide xx, xy, yx, yy;
} tangent_map;

WIDE_INLINE wide mapped_x(tangent_map map, wide x, wide y) { return wide_add_product(wide_mul(map.xx, x), map.xy, y); }
WIDE_INLINE wide mapped_y(tangent_map map, wide x, wide y) { return wide_add_product(wide_mul(map.yx, x), map.yy, y); }

/* A patch's normal impulse, as (moment about x, moment about y, total). */
WIDE_INLINE wide_vec3 load_on(const wide_point points[MAX_POINTS])
{
    wide_vec3 load = wide_vec3_zero();
    for (size_t i = 0; i < MAX_POINTS; i++)
        load = wide_add_scaled(load, (wide_vec3){points[i].lever_x, points[i].lever_y, wide_one()}, points[i].impulse);
    return load;
}

/* Moves a load's moment from the old centre to the patch's. */
WIDE_INLINE wide_vec3 about_new_centre(wide_vec3 load, wide_vec3 old_arm, const wide_patch *patch)
{
    const wide_vec3 to_old = wide_vec3_sub(old_arm, patch->arm_a);
    return (wide_vec3){wide_add_product(load.x, load.z, wide_dot(to_old, patch->basis.y)),
                       wide_sub_product(load.y, load.z, wide_dot(to_old, patch->basis.x)), load.z};
}

/* See the top of the file. */
void WIDE_NAME(crm_spread_load)(wide_vec3 load, wide size, wide_patch *patch);

/* Reads the contacts at `old`, and writes them to `updated` with the geometry of the patch. `extended` marks the lanes
 * with CRM_PAIR_EXTENDED_MATERIAL. In those of `merged`, the patch is only a part of what bore the load. The moment
 * that it cannot take waits in the rolling impulse until the cluster is merged again. */
WIDE_INLINE void carry_impulses(wide_records old, wide_records updated, wide_mask extended, wide_mask merged, wide size,
                                size_t points, wide_patch *patch)
{
    const wide_quad normal = wide_read(old, offsetof(crm_contact, normal));
    const wide_quad arm_a = wide_read(old, offsetof(crm_contact, arm_a));
    const wide friction_x = arm_a.w, friction_y = wide_read(old, offsetof(crm_contact, arm_b)).w;
    const wide_axes from = wide_contact_basis(wide_xyz(normal)), to = patch->basis;
    const tangent_map map = {wide_dot(to.x, from.x), wide_dot(to.x, from.y), wide_dot(to.y, from.x),
                             wide_dot(to.y, from.y)};
    const wide normal_cosine = wide_max(wide_dot(from.z, to.z), wide_zero());

    wide_vec3 unplaced = wide_vec3_zero();
    if (points == 1) {
        patch->point[0].impulse = wide_mul(read_point(old, 0).impulse, normal_cosine);
    } else {
        wide_point before[MAX_POINTS];
        for (size_t i = 0; i < MAX_POINTS; i++) before[i] = read_point(old, i);
        const wide_vec3 own = wide_scale(load_on(before), normal_cosine);
        const wide_vec3 load = about_new_centre(
            (wide_vec3){mapped_x(map, own.x, own.y), mapped_y(map, own.x, own.y), own.z}, wide_xyz(arm_a), patch);
        WIDE_NAME(crm_spread_load)(load, size, patch);
        if (wide_any(merged)) unplaced = wide_vec3_keep(merged, wide_vec3_sub(load, load_on(patch->point)));
    }
    if (points > 1 || wide_any(extended)) {
        const wide_quad angular = wide_read(old, offsetof(crm_contact, rolling_x));
        const wide_vec3 rolling = {mapped_x(map, angular.x, angular.y), mapped_y(map, angular.x, angular.y),
                                   wide_zero()};
        /* The friction now acts at another centre, and the twist makes up the moment that this takes away. */
        const wide_vec3 to_old = wide_vec3_sub(wide_xyz(arm_a), patch->arm_a);
        const wide moved =
            wide_sub_product(wide_mul(wide_dot(to_old, from.x), friction_y), wide_dot(to_old, from.y), friction_x);
        const wide twist = wide_keep(wide_or(wide_or(extended, merged), patch->has_several),
                                     wide_mul(wide_add(angular.z, moved), normal_cosine));
        wide_write(updated, offsetof(crm_contact, rolling_x),
                   (wide_quad){wide_add(wide_keep(wide_or(extended, merged), rolling.x), unplaced.x),
                               wide_add(wide_keep(wide_or(extended, merged), rolling.y), unplaced.y), twist,
                               wide_zero()});
    }
    write_patch(updated, patch, points, normal.w, mapped_x(map, friction_x, friction_y),
                mapped_y(map, friction_x, friction_y));
}

#endif
