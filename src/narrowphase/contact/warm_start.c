#include "narrowphase/contact/warm_start.h"

/* Added to G's diagonal, for points in a line. */
#define SPREAD_REGULARISATION 1e-5f /* of its trace */

void WIDE_NAME(crm_spread_load)(wide_vec3 load, wide size, wide_patch *patch)
{
    wide_point *const points = patch->point;
    const wide least_gap = wide_min(wide_min(points[0].gap, points[1].gap), wide_min(points[2].gap, points[3].gap));
    const wide most_gap = wide_add(wide_max(least_gap, wide_zero()), wide_times(size, CRM_TOI_TOLERANCE));
    wide_mask touches[MAX_POINTS];
    for (size_t i = 0; i < MAX_POINTS; i++) {
        touches[i] = wide_and(wide_less_equal(points[i].gap, most_gap), is_present(points[i].gap));
        points[i].impulse = wide_keep(touches[i], wide_one());
    }
    const wide_vec3 sums = load_on(points);
    const wide share = wide_inverse_or_zero(sums.z), mean_x = wide_mul(sums.x, share), mean_y = wide_mul(sums.y, share);
    wide x[MAX_POINTS], y[MAX_POINTS], xx = wide_zero(), yy = xx, xy = xx;
    for (size_t i = 0; i < MAX_POINTS; i++) {
        x[i] = wide_keep(touches[i], wide_sub(points[i].lever_x, mean_x));
        y[i] = wide_keep(touches[i], wide_sub(points[i].lever_y, mean_y));
        xx = wide_add_product(xx, x[i], x[i]);
        yy = wide_add_product(yy, y[i], y[i]);
        xy = wide_add_product(xy, x[i], y[i]);
    }
    /* G is scaled to a trace of 1, or its determinant would leave a float's range. */
    const wide scale = wide_inverse_or_zero(wide_add(xx, yy)), extra = wide_splat(SPREAD_REGULARISATION);
    xx = wide_add_product(extra, xx, scale), yy = wide_add_product(extra, yy, scale), xy = wide_mul(xy, scale);
    const wide gain = wide_div(scale, wide_sub_product(wide_mul(xx, yy), xy, xy));
    const wide moment_x = wide_sub_product(load.x, load.z, mean_x), moment_y = wide_sub_product(load.y, load.z, mean_y);
    const wide slope_x = wide_mul(wide_sub_product(wide_mul(yy, moment_x), xy, moment_y), gain),
               slope_y = wide_mul(wide_sub_product(wide_mul(xx, moment_y), xy, moment_x), gain);
    wide total = wide_zero();
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide impulse = wide_add_product(wide_add_product(wide_mul(load.z, share), slope_x, x[i]), slope_y, y[i]);
        total = wide_add(total, points[i].impulse = wide_keep(touches[i], wide_max(impulse, wide_zero())));
    }
    const wide kept = wide_keep(wide_greater(total, wide_zero()), wide_div(load.z, total));
    for (size_t i = 0; i < MAX_POINTS; i++) points[i].impulse = wide_mul(points[i].impulse, kept);
}
