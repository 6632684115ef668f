/* A box cast against boxes or triangles, by the separating axis test over time (Ericson, "Real-Time Collision
 * Detection", 2005). On an axis n, the box covers [-r, r] + t n . d and the target [low, high], so they overlap for
 *
 *     t from (low - r) / (n . d) to (high + r) / (n . d)
 *
 * They touch at the latest such start over the face normals and the cross products of edges, unless an end comes first.
 * All is in the box's axes. */
#include "narrowphase/pairs/pairs.h"
#include "query/bundle.h"

typedef struct box_sweep {
    wide_vec3 half, direction, offset;
    wide_vec3 spans[3]; /* a box's half edges, or a triangle's corners from the first */
    bool is_box;
    wide slack; /* covers rounding, per unit of an axis's length */
    wide enter, leave;
    wide_vec3 normal;
} box_sweep;

static void clip_to_axis(box_sweep *sweep, const wide_vec3 *given)
{
    const wide_vec3 axis = wide_vec3_flip_sign(*given, wide_vec3_all(wide_dot(*given, sweep->direction)));
    const wide_vec3 spans = {wide_dot(axis, sweep->spans[0]), wide_dot(axis, sweep->spans[1]),
                             wide_dot(axis, sweep->spans[2])};
    const wide reach = sum_of_components(wide_vec3_abs(spans));
    const wide below = sweep->is_box ? reach : wide_neg(min_component(spans));
    const wide above = sweep->is_box ? reach : wide_neg(min_component(wide_vec3_neg(spans)));
    const wide radius = wide_dot(wide_vec3_abs(axis), wide_vec3_add(sweep->half, wide_vec3_all(sweep->slack)));
    const wide middle = wide_dot(axis, sweep->offset);
    const wide inverse = wide_div(wide_one(), wide_max(wide_dot(axis, sweep->direction), wide_splat(1e-20f)));
    const wide enter = wide_mul(wide_sub(middle, wide_add(below, radius)), inverse);
    const wide leave = wide_mul(wide_add(middle, wide_add(above, radius)), inverse);
    const wide_mask counts = wide_greater(wide_length_squared(axis), wide_splat(MIN_SQUARED_LENGTH));
    const wide_mask is_later = wide_and(counts, wide_greater(enter, sweep->enter));
    sweep->normal = wide_vec3_select(is_later, axis, sweep->normal);
    sweep->enter = wide_select(is_later, enter, sweep->enter);
    sweep->leave = wide_select(counts, wide_min(leave, sweep->leave), sweep->leave);
}

void WIDE_NAME(crm_sweep_box)(const probe_bundle *bundle, wide_mask *may_hit, wide *advanced, wide_vec3 *normal)
{
    const wide_shape_pair *const pair = &bundle->pair;
    const wide_axes own = wide_axes_of(pair->a.rotation), other = wide_axes_of(pair->b.rotation);
    const wide size =
        wide_add(sum_of_components(wide_vec3_add(wide_vec3_abs(pair->offset), pair->a.core)), bundle->target_radius);
    box_sweep sweep = {.half = pair->a.core,
                       .direction = wide_into_axes(own, bundle->direction),
                       .offset = wide_into_axes(own, pair->offset),
                       .is_box = bundle->kind == CRM_BOX,
                       .slack = wide_times(size, ROUNDING / 4),
                       .leave = bundle->remaining};
    const wide_vec3 half_edges[3] = {wide_scale(other.x, pair->b.core.x), wide_scale(other.y, pair->b.core.y),
                                     wide_scale(other.z, pair->b.core.z)};
    for (size_t i = 0; i < 3; i++)
        sweep.spans[i] = wide_into_axes(own, sweep.is_box ? half_edges[i] : bundle->target_detail.corner[i]);
    const wide zero = wide_zero(), one = wide_one();
    const wide_vec3 faces[3] = {{one, zero, zero}, {zero, one, zero}, {zero, zero, one}};
    for (size_t i = 0; i < 3; i++) {
        const wide_vec3 next = sweep.spans[(i + 1) % 3];
        const wide_vec3 edge = sweep.is_box ? next : wide_vec3_sub(next, sweep.spans[i]);
        /* Two of a triangle's three face axes are zero. */
        const wide_vec3 axes[5] = {faces[i],
                                   wide_cross(sweep.spans[i], next),
                                   {zero, wide_neg(edge.z), edge.y},
                                   {edge.z, zero, wide_neg(edge.x)},
                                   {wide_neg(edge.y), edge.x, zero}};
        for (size_t k = 0; k < 5; k++) clip_to_axis(&sweep, &axes[k]);
    }
    *may_hit = wide_and(*may_hit, wide_less_equal(sweep.enter, sweep.leave));
    *advanced = sweep.enter;
    *normal = wide_out_of_axes(own, axis_along(sweep.normal, (separating_axis){wide_vec3_zero(), zero}).normal);
}
