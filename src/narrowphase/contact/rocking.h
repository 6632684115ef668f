/* Mid-step manifolds for bodies that rock on curved surfaces, one pair per lane.
 *
 * As such a body rocks, the contact point moves, and its load gives the restoring torque. A contact's geometry is fixed
 * for a step, so a manifold from the start of the step makes that torque lag, which adds energy. As in the midpoint
 * rule, these pairs are collided at their predicted mid-step poses instead. Each gap is then taken back to the start of
 * the step:
 *
 *     gap = gap_mid - n . (d_b - d_a),      d = (v + w x r) dt / 2 */
#ifndef CAROM_NARROWPHASE_CONTACT_ROCKING_H
#define CAROM_NARROWPHASE_CONTACT_ROCKING_H

#include "narrowphase/contact/patch.h"
#include "simd/trigonometry.h"

WIDE_INLINE bool is_curved(uint32_t kind)
{
    return kind == CRM_SPHERE || kind == CRM_CAPSULE || kind == CRM_FRUSTUM || kind == CRM_TAPERED_CAPSULE;
}

WIDE_INLINE bool has_curve(uint32_t kinds)
{
    return is_curved(kinds / CRM_SHAPE_KINDS) || is_curved(kinds % CRM_SHAPE_KINDS);
}

/* A pair may rock if it is loaded and has a curved shape. A sphere about its centre of mass (max_extent 0) cannot, and
 * a braced stack damps the rocking on all but large radii. The triangles under a body that lies on a mesh must all
 * see one pose, loaded or not. Otherwise it may have left one of them, and not yet have reached the next. */
WIDE_INLINE wide_mask may_rock(uint32_t kinds, const wide_index *flags, const wide_placement *a,
                               const wide_placement *b, wide size, wide_mask is_braced, wide_mask lies_on_mesh)
{
    if (!has_curve(kinds)) return wide_false();
    const wide_mask damped =
        wide_and(is_braced, wide_less(wide_max(a->radius, b->radius), wide_times(size, CRM_ROCKING_RADIUS)));
    if (wide_all(damped)) return wide_false();
    const wide max_extent = wide_add(wide_keep(wide_has_flag(flags->of, CRM_PAIR_A_DYNAMIC), a->max_extent),
                                     wide_keep(wide_has_flag(flags->of, CRM_PAIR_B_DYNAMIC), b->max_extent));
    const wide_mask bears = wide_or(wide_has_flag(flags->of, CRM_PAIR_LOADED), lies_on_mesh);
    return wide_and_not(wide_and(bears, wide_greater(max_extent, wide_zero())), damped);
}

/* A pair that moves further in a step could be too deep by mid step to find its normal. But a wheel or a coin rolls by
 * many times its thickness, so while it does not close, its radius is the bound. `axis` holds the pair's last normal,
 * which is zero for a new pair, and its size. */
WIDE_INLINE wide max_rocking_motion(const crm_step *step, uint32_t kinds, const wide_placement *a,
                                    const wide_placement *b, wide_quad axis, wide_vec3 translation)
{
    const wide slow = wide_times(axis.w, CRM_CCD_DISTANCE);
    const bool a_has_rim = kinds / CRM_SHAPE_KINDS == CRM_FRUSTUM, b_has_rim = kinds % CRM_SHAPE_KINDS == CRM_FRUSTUM;
    if (!a_has_rim && !b_has_rim) return slow;
    const wide radius = wide_min((a_has_rim ? a : b)->core.x, (b_has_rim ? b : a)->core.x);
    const wide_mask rolls = wide_and_not(
        wide_less(wide_neg(wide_dot(wide_xyz(axis), translation)), wide_add(slow, wide_splat(step->fall_distance))),
        wide_vec3_equal(wide_xyz(axis), wide_vec3_zero()));
    return wide_max(slow, wide_keep(rolls, radius));
}

/* The solver corrects for a rotating kinematic body itself, so its pairs stay at the start pose. */
WIDE_INLINE wide_mask is_rotating_kinematic(const wide_index *flags, uint32_t dynamic_flag, wide_motion displacement)
{
    return wide_not(
        wide_or(wide_has_flag(flags->of, dynamic_flag), wide_vec3_equal(displacement.angular, wide_vec3_zero())));
}

WIDE_INLINE wide_quat advanced_rotation(wide_mask lanes, wide_quat rotation, wide_motion displacement)
{
    return wide_quat_select(lanes, wide_quat_mul(wide_quat_from_rotation_vector(displacement.angular), rotation),
                            rotation);
}

WIDE_INLINE wide_motion mid_step_displacement(const crm_bodies *bodies, const wide_index *rows, float dt)
{
    return wide_motion_scale(wide_read_motion(WIDE_AT(bodies->velocity, rows->of)), wide_splat(0.5f * dt));
}

/* Advances the rotations and the centre offset by the displacements. Returns the lanes that it advanced. */
WIDE_INLINE wide_mask advance_to_mid_step(wide_mask lanes, const wide_index *flags, wide_motion displacement_a,
                                          wide_motion displacement_b, wide_quat *rotation_a, wide_quat *rotation_b,
                                          wide_vec3 *centre_offset)
{
    lanes = wide_and_not(lanes, wide_or(is_rotating_kinematic(flags, CRM_PAIR_A_DYNAMIC, displacement_a),
                                        is_rotating_kinematic(flags, CRM_PAIR_B_DYNAMIC, displacement_b)));
    *rotation_a = advanced_rotation(lanes, *rotation_a, displacement_a);
    *rotation_b = advanced_rotation(lanes, *rotation_b, displacement_b);
    *centre_offset = wide_vec3_select(
        lanes, wide_vec3_add(*centre_offset, wide_vec3_sub(displacement_b.linear, displacement_a.linear)),
        *centre_offset);
    return lanes;
}

/* The solver adds the bodies' displacements to each gap, so it needs the gap at zero displacement. Where there is no
 * point, `opening_bound` keeps the separation a lower bound. */
WIDE_INLINE void rewind_gaps(wide_mask lanes, wide_motion displacement_a, wide_motion displacement_b,
                             wide_vec3 centre_offset, size_t points, wide opening_bound, wide_manifold *manifold)
{
    wide max_opened = wide_select(is_present(manifold->gap[0]), wide_splat(-INFINITY), opening_bound);
    for (size_t i = 0; i < points; i++) {
        const wide_vec3 arm_a = manifold->point[i], arm_b = wide_vec3_sub(arm_a, centre_offset);
        const wide opened = wide_dot(manifold->normal, wide_vec3_sub(wide_motion_at(displacement_b, arm_b),
                                                                     wide_motion_at(displacement_a, arm_a)));
        const wide_mask applies = wide_and(lanes, is_present(manifold->gap[i]));
        manifold->gap[i] = wide_select(applies, wide_sub(manifold->gap[i], opened), manifold->gap[i]);
        max_opened = wide_select(applies, wide_max(max_opened, opened), max_opened);
    }
    manifold->separation = wide_select(lanes, wide_sub(manifold->separation, max_opened), manifold->separation);
}

#endif
