/* Handing a contact's impulses on to its next manifold.
 *
 * Each old point gives its load to the nearest new one. That keeps the total load whatever happens to the points, and
 * asks no shape pair to name its features, which flicker where edges are flush. */
#ifndef CAROM_NARROWPHASE_CONTACT_WARM_START_H
#define CAROM_NARROWPHASE_CONTACT_WARM_START_H

#include "narrowphase/contact/patch.h"

/* From one basis's tangents to another's. */
typedef struct tangent_map {
    wide xx, xy, yx, yy;
} tangent_map;

WIDE_INLINE wide mapped_x(tangent_map map, wide x, wide y) { return wide_add_product(wide_mul(map.xx, x), map.xy, y); }
WIDE_INLINE wide mapped_y(tangent_map map, wide x, wide y) { return wide_add_product(wide_mul(map.yx, x), map.yy, y); }

WIDE_INLINE void give_to_nearest(wide lever_x, wide lever_y, wide impulse, wide_patch *patch)
{
    wide distance[MAX_POINTS], least = wide_splat(INFINITY);
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_point point = patch->point[i];
        const wide squared =
            wide_add(wide_square(wide_sub(point.lever_x, lever_x)), wide_square(wide_sub(point.lever_y, lever_y)));
        distance[i] = wide_select(is_present(point.gap), squared, wide_splat(INFINITY));
        least = wide_min(least, distance[i]);
    }
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide given = wide_keep(wide_equal(distance[i], least), impulse);
        patch->point[i].impulse = wide_add(patch->point[i].impulse, given);
        impulse = wide_sub(impulse, given);
    }
}

/* Reads the contacts at `old`, and writes them to `fresh` with the new geometry. */
WIDE_INLINE void carry_impulses(wide_records old, wide_records fresh, wide_mask rich, size_t points, wide_patch *patch)
{
    const wide_quad normal = wide_read(old, offsetof(crm_contact, normal));
    const wide_quad arm_a = wide_read(old, offsetof(crm_contact, arm_a));
    const wide friction_x = arm_a.w, friction_y = wide_read(old, offsetof(crm_contact, arm_b)).w;
    const wide_axes from = wide_contact_basis(wide_xyz(normal)), to = patch->basis;
    const tangent_map map = {wide_dot(to.x, from.x), wide_dot(to.x, from.y), wide_dot(to.y, from.x),
                             wide_dot(to.y, from.y)};
    const wide agreement = wide_max(wide_dot(from.z, to.z), wide_zero());

    if (points == 1) {
        patch->point[0].impulse = wide_mul(read_point(old, 0).impulse, agreement);
    } else {
        const wide_vec3 moved = wide_vec3_sub(wide_xyz(arm_a), patch->arm_a);
        const wide centre_x = wide_dot(moved, to.y), centre_y = wide_neg(wide_dot(moved, to.x));
        for (size_t i = 0; i < MAX_POINTS; i++) {
            const wide_point point = read_point(old, i);
            give_to_nearest(wide_add(centre_x, mapped_x(map, point.lever_x, point.lever_y)),
                            wide_add(centre_y, mapped_y(map, point.lever_x, point.lever_y)),
                            wide_mul(point.impulse, agreement), patch);
        }
    }
    if (points > 1 || wide_any(rich)) {
        const wide_quad turn = wide_read(old, offsetof(crm_contact, rolling_x));
        const wide_vec3 rolling = {mapped_x(map, turn.x, turn.y), mapped_y(map, turn.x, turn.y), wide_zero()};
        const wide twist = wide_keep(wide_or(rich, patch->has_several), wide_mul(turn.z, agreement));
        wide_write(fresh, offsetof(crm_contact, rolling_x),
                   (wide_quad){wide_keep(rich, rolling.x), wide_keep(rich, rolling.y), twist, wide_zero()});
    }
    write_patch(fresh, patch, points, normal.w, mapped_x(map, friction_x, friction_y),
                mapped_y(map, friction_x, friction_y));
}

#endif
