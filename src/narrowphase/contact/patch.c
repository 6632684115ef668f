#include "narrowphase/contact/patch.h"

void WIDE_NAME(crm_centre_patch)(const wide_manifold *manifold, wide size, wide *centre_gap, wide_patch *patch)
{
    wide min_gap = patch->point[0].gap, count = wide_zero();
    for (size_t i = 1; i < MAX_POINTS; i++) min_gap = wide_min(min_gap, patch->point[i].gap);
    const wide base_gap = wide_max(min_gap, wide_zero()),
               inverse_fade = wide_div(wide_splat(1 / CRM_SPECULATIVE_MARGIN), size);

    wide total = wide_zero(), gap = wide_zero();
    wide_vec3 sum = wide_vec3_zero();
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide height = wide_mul(wide_sub(patch->point[i].gap, base_gap), inverse_fade);
        const wide weight = wide_clamp(wide_sub(wide_one(), height), wide_zero(), wide_one());
        total = wide_add(total, weight);
        gap = wide_add_product(gap, weight, patch->point[i].gap);
        sum = wide_add_scaled(sum, manifold->point[i], weight);
        count = wide_add(count, wide_keep(is_present(patch->point[i].gap), wide_one()));
    }
    const wide inverse_total = wide_div(wide_one(), total);
    patch->arm_a = wide_scale(sum, inverse_total);
    patch->has_point = wide_greater(count, wide_zero());
    patch->has_several = wide_greater(count, wide_one());
    *centre_gap = wide_mul(gap, inverse_total);

    for (size_t i = 0; i < MAX_POINTS; i++) {
        wide_point *const point = &patch->point[i];
        const wide_vec3 offset = wide_vec3_sub(manifold->point[i], patch->arm_a);
        const wide_mask has_lever = wide_and(patch->has_several, is_present(point->gap));
        point->lever_x = wide_keep(has_lever, wide_dot(offset, patch->basis.y));
        point->lever_y = wide_keep(has_lever, wide_neg(wide_dot(offset, patch->basis.x)));
        point->gap = wide_select(patch->has_several, point->gap, i == 0 ? min_gap : wide_splat(CRM_ABSENT_GAP));
    }
}
