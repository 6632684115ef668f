/* The box that holds a collider through a step, one collider a lane. */
#include "body/wide_collider.h"
#include "body/wide_path.h"
#include "broadphase/kernels.h"
#include "broadphase/search.h"
#include "core/tuning.h"

/* Boxes are floats and places are doubles, so far from the origin a box is widened to cover the rounding. */
#define PLACE_ROUNDING 0x1p-21f

WIDE_INLINE wide_box padded(wide_box box, wide_vec3 by)
{
    return (wide_box){wide_vec3_sub(box.low, by), wide_vec3_add(box.high, by)};
}

WIDE_INLINE wide_box swept(wide_box box, wide_vec3 by)
{
    return (wide_box){wide_vec3_add(box.low, wide_vec3_min(by, wide_vec3_zero())),
                      wide_vec3_add(box.high, wide_vec3_max(by, wide_vec3_zero()))};
}

WIDE_INLINE wide girth(wide_box box) { return wide_dot(wide_vec3_sub(box.high, box.low), wide_vec3_all(wide_one())); }

WIDE_INLINE wide_box read_box(wide_records boxes)
{
    return (wide_box){wide_xyz(wide_read(boxes, offsetof(crm_box, low))),
                      wide_xyz(wide_read(boxes, offsetof(crm_box, high)))};
}

WIDE_INLINE void write_box(wide_records boxes, wide_box box)
{
    wide_write(boxes, offsetof(crm_box, low), wide_quad_of(box.low, wide_zero()));
    wide_write(boxes, offsetof(crm_box, high), wide_quad_of(box.high, wide_zero()));
}

WIDE_INLINE wide_mask holds(wide_box outer, wide_box inner)
{
    return wide_and(wide_all_at_most(outer.low, inner.low), wide_all_at_most(inner.high, outer.high));
}

/* No point of a core gets further than its diameter by turning. */
WIDE_INLINE wide travel_by_turning(wide_vec3 angle, wide swing)
{
    return wide_mul(wide_min(wide_length(angle), wide_splat(2)), swing);
}

/* Holds the shape, which is in the world's axes, while it turns about a centre of mass that stays put. */
WIDE_INLINE wide_box box_around(wide_placement shape, wide_vec3 centre_of_mass, wide turning, wide margin)
{
    const wide_axes axes = wide_axes_of(shape.rotation);
    const wide_axes spans = {wide_vec3_abs(axes.x), wide_vec3_abs(axes.y), wide_vec3_abs(axes.z)};
    const wide_vec3 half = wide_vec3_add(wide_out_of_axes(spans, shape.core), wide_vec3_all(turning));
    const wide_vec3 swing = wide_vec3_all(shape.swing);
    const wide_box core = {wide_vec3_max(wide_vec3_sub(shape.offset, half), wide_vec3_neg(swing)),
                           wide_vec3_min(wide_vec3_add(shape.offset, half), swing)};
    const wide_vec3 rounding =
        wide_scale(wide_vec3_add(wide_vec3_abs(centre_of_mass), swing), wide_splat(PLACE_ROUNDING));
    const wide_box grown = padded(core, wide_vec3_add(wide_vec3_all(wide_add(shape.radius, margin)), rounding));
    return (wide_box){wide_vec3_add(centre_of_mass, grown.low), wide_vec3_add(centre_of_mass, grown.high)};
}

WIDE_INLINE wide_vec3 centres_of_mass(const crm_bodies *bodies, wide_index rows)
{
    return wide_bodies_apart(bodies, (wide_index){{0}}, rows);
}

/* A box that should last for some steps. How many differs from collider to collider, or bodies that fall together would
 * all leave their boxes in the same step. */
WIDE_INLINE wide_box roomy(wide_box needed, wide_vec3 a_step, wide inner_radius, wide_index colliders)
{
    wide share = wide_splat(1 - 3.5f * CRM_BOUNDS_STAGGER);
    for (uint32_t bit = 1; bit < 8; bit *= 2)
        share =
            wide_add(share, wide_keep(wide_has_flag(colliders.of, bit), wide_splat((float)bit * CRM_BOUNDS_STAGGER)));
    const wide_vec3 most = wide_vec3_all(wide_times(inner_radius, CRM_BOUNDS_STRETCH));
    const wide_vec3 stretch =
        wide_vec3_min(wide_vec3_max(wide_scale(a_step, wide_splat(CRM_BOUNDS_LOOKAHEAD)), wide_vec3_neg(most)), most);
    return padded(swept(needed, wide_scale(stretch, share)),
                  wide_vec3_all(wide_times(inner_radius, CRM_BOUNDS_PADDING)));
}

WIDE_INLINE uint32_t replace_boxes(const crm_colliders *colliders, wide_index index, uint32_t lane_bits, wide_box box,
                                   uint32_t *escaped)
{
    if (!lane_bits) return 0;
    crm_box sink;
    write_box(wide_records_only(WIDE_AT(colliders->box, index.of), lane_bits, &sink), box);
    uint32_t count = 0;
    for (; lane_bits; lane_bits &= lane_bits - 1) escaped[count++] = index.of[lowest_bit(lane_bits)];
    return count;
}

static uint32_t bound_step(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                           float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    (void)substep_start;
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index index = wide_index_from(list, first, count),
                         rows = wide_rows_of_colliders(bodies, colliders, index);
        const wide_placement shape = wide_turn_placement(wide_read_placement(colliders, index),
                                                         wide_read(WIDE_AT(bodies->rotation, rows.of), 0));
        const wide_motion moved = wide_read_motion(WIDE_AT(bodies->shift, rows.of));
        const wide_motion gained = wide_motion_scale(wide_read_motion(WIDE_AT(bodies->kick, rows.of)),
                                                     wide_splat(0.5f * (float)step->substep_count));
        const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
        const wide_motion ahead = wide_motion_scale(wide_motion_add(velocity, gained), wide_splat(step->dt));
        const wide turning = travel_by_turning(ahead.angular, shape.swing);

        const wide_records travels = WIDE_AT(colliders->travel, index.of);
        wide_write(travels, offsetof(crm_travel, moved),
                   wide_quad_of(moved.linear, travel_by_turning(moved.angular, shape.swing)));
        wide_write(travels, offsetof(crm_travel, ahead), wide_quad_of(ahead.linear, turning));

        const wide inner_radius = wide_pick(colliders->inner_radius, index);
        const wide_box needed =
            swept(box_around(shape, centres_of_mass(bodies, rows), turning, wide_contact_margin(inner_radius, step)),
                  ahead.linear);
        const wide_box old = read_box(WIDE_AT(colliders->box, index.of)),
                       fresh = roomy(needed, ahead.linear, inner_radius, index);
        /* A body that has slowed down would keep a box that finds it too many neighbours. */
        const wide_mask fits = wide_and(holds(old, needed), wide_less(girth(old), wide_times(girth(fresh), 1.2f)));
        const uint32_t lane_bits = ~wide_mask_bits(fits) & wide_live_bits(count - first);
        escaped_count += replace_boxes(colliders, index, lane_bits, fresh, escaped + escaped_count);
    }
    return escaped_count;
}

static uint32_t bound_struck(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                             float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index index = wide_index_from(list, first, count),
                         rows = wide_rows_of_colliders(bodies, colliders, index);
        wide_path path;
        wide_read_path(bodies, rows, step->h, &path);
        const wide_moment now =
            wide_moment_on(bodies, &path, wide_sub(path.checkpoint_time, wide_splat(substep_start)));
        const wide left = wide_sub(wide_splat(step->dt), path.checkpoint_time);
        const wide_motion gained = wide_motion_scale(path.acceleration, wide_times(left, 0.5f));
        const wide_motion ahead = wide_motion_scale(wide_motion_add(now.velocity, gained), left);

        const wide_placement shape = wide_turn_placement(wide_read_placement(colliders, index), now.rotation);
        const wide inner_radius = wide_pick(colliders->inner_radius, index);
        const wide_vec3 centre = wide_vec3_add(centres_of_mass(bodies, rows), now.shift.linear);
        const wide turning = travel_by_turning(ahead.angular, shape.swing);
        const wide_box needed =
            swept(box_around(shape, centre, turning, wide_contact_margin(inner_radius, step)), ahead.linear);

        const wide_box old = read_box(WIDE_AT(colliders->box, index.of));
        const wide_box grown = {wide_vec3_min(old.low, needed.low), wide_vec3_max(old.high, needed.high)};
        const uint32_t lane_bits = ~wide_mask_bits(holds(old, needed)) & wide_live_bits(count - first);
        escaped_count += replace_boxes(colliders, index, lane_bits, grown, escaped + escaped_count);
    }
    return escaped_count;
}

static uint32_t bound_arrived(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                              float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    (void)step;
    (void)substep_start;
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index index = wide_index_from(list, first, count),
                         rows = wide_rows_of_colliders(bodies, colliders, index);
        const wide_placement shape = wide_turn_placement(wide_read_placement(colliders, index),
                                                         wide_read(WIDE_AT(bodies->rotation, rows.of), 0));
        const wide_box needed = box_around(shape, centres_of_mass(bodies, rows), wide_zero(), wide_zero());
        const wide_mask fits = holds(read_box(WIDE_AT(colliders->box, index.of)), needed);
        const uint32_t lane_bits = ~wide_mask_bits(fits) & wide_live_bits(count - first);
        escaped_count += replace_boxes(colliders, index, lane_bits, needed, escaped + escaped_count);
    }
    return escaped_count;
}

static void bound_still(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider)
{
    const wide_index index = wide_index_from(&collider, 0, 1), rows = wide_rows_of_colliders(bodies, colliders, index);
    const wide_placement shape =
        wide_turn_placement(wide_read_placement(colliders, index), wide_read(WIDE_AT(bodies->rotation, rows.of), 0));
    write_box(WIDE_AT(colliders->box, index.of),
              box_around(shape, centres_of_mass(bodies, rows), wide_zero(), wide_zero()));
}

static uint32_t search(const crm_tree *tree, const crm_box *box, uint32_t *found)
{
    return search_tree(tree, box, found);
}

const crm_broad_kernels WIDE_NAME(crm_broad_kernels) = {bound_step,  bound_struck, bound_arrived,
                                                        bound_still, search,       WIDE_NAME(crm_search_many)};
