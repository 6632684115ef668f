#include "reference/convex.h"

static double greater(double a, double b) { return a > b ? a : b; }

static double reach_along(const ref_convex *shape, ref_vec direction)
{
    if (shape->form == REF_HALF_SPACE) return ref_dot(shape->points[0], direction);
    double furthest = -INFINITY;
    if (shape->form == REF_POINTS) {
        for (size_t i = 0; i < shape->count; i++) furthest = greater(furthest, ref_dot(shape->points[i], direction));
        return furthest;
    }
    const double spread = shape->form == REF_BALLS
                              ? 1
                              : ref_length(ref_cross(direction, ref_unit(ref_sub(shape->points[1], shape->points[0]))));
    for (size_t i = 0; i < 2; i++)
        furthest = greater(furthest, ref_dot(shape->points[i], direction) + shape->radii[i] * spread);
    return furthest;
}

double ref_convex_separation_along(const ref_convex *a, const ref_convex *b, ref_vec normal)
{
    return -reach_along(b, ref_scale(normal, -1)) - reach_along(a, normal);
}

static void try_direction(const ref_convex *a, const ref_convex *b, ref_vec direction, ref_parting *best)
{
    if (ref_dot(direction, direction) < 1e-24) return;
    const ref_vec normal = ref_unit(direction);
    const double separation = ref_convex_separation_along(a, b, normal);
    if (separation > best->separation) *best = (ref_parting){normal, separation};
}

static void try_axis(const ref_convex *a, const ref_convex *b, ref_vec axis, ref_parting *best)
{
    try_direction(a, b, axis, best);
    try_direction(a, b, ref_scale(axis, -1), best);
}

/* The line between each two of `own`'s points, and what is square to it and to a third point or another such line. */
static void try_lines(const ref_convex *a, const ref_convex *b, const ref_convex *own, ref_parting *best)
{
    for (size_t i = 0; i < own->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const ref_vec line = ref_sub(own->points[i], own->points[j]);
            try_axis(a, b, line, best);
            for (size_t k = 0; k < j; k++)
                try_axis(a, b, ref_cross(line, ref_sub(own->points[k], own->points[j])), best);
            for (size_t k = 0; own == a && k < b->count; k++)
                for (size_t l = 0; l < k; l++)
                    try_axis(a, b, ref_cross(line, ref_sub(b->points[k], b->points[l])), best);
        }
    }
}

/* Points that spread evenly through a cube, from irrational steps. */
static ref_vec scattered(int i)
{
    const double x = i * 0.8191725134, y = i * 0.6710436067, z = i * 0.5497004779;
    return (ref_vec){x - floor(x) - 0.5, y - floor(y) - 0.5, z - floor(z) - 0.5};
}

ref_parting ref_convex_part(const ref_convex *a, const ref_convex *b)
{
    ref_parting best = {{0, 1, 0}, -INFINITY};
    if (b->form == REF_HALF_SPACE) {
        try_direction(a, b, ref_scale(b->points[1], -1), &best);
        return best;
    }
    try_lines(a, b, a, &best);
    try_lines(a, b, b, &best);
    for (int i = 0; i < 200; i++) try_direction(a, b, scattered(i), &best);
    double step = 1;
    for (int i = 0; i < 600; i++) {
        try_direction(a, b, ref_add(best.normal, ref_scale(scattered(i), step)), &best);
        step *= 0.985;
    }
    return best;
}

static double level_along(const ref_convex *shape, ref_vec point, ref_vec axis)
{
    if (ref_dot(axis, axis) < 1e-24) return -INFINITY;
    const ref_vec out = ref_unit(axis), in = ref_scale(out, -1);
    return greater(ref_dot(point, out) - reach_along(shape, out), ref_dot(point, in) - reach_along(shape, in));
}

/* The greatest height of the point over a plane that touches the shape, among planes that include all its faces'. */
static double level_of_points(const ref_convex *shape, ref_vec point)
{
    const ref_vec *const p = shape->points;
    double level = -INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        for (size_t j = 0; j < i; j++) {
            for (size_t k = 0; k < j; k++) {
                const ref_vec normal = ref_cross(ref_sub(p[i], p[k]), ref_sub(p[j], p[k]));
                level = greater(level, level_along(shape, point, normal));
                for (size_t side = 0; shape->count == 3 && side < 3; side++)
                    level = greater(level,
                                    level_along(shape, point, ref_cross(normal, ref_sub(p[side], p[(side + 1) % 3]))));
            }
        }
    }
    return level;
}

static double from_ball_between(const ref_convex *shape, ref_vec point, double share)
{
    const ref_vec centre = ref_add(ref_scale(shape->points[0], 1 - share), ref_scale(shape->points[1], share));
    return ref_length(ref_sub(point, centre)) - (shape->radii[0] * (1 - share) + shape->radii[1] * share);
}

double ref_convex_level(const ref_convex *shape, ref_vec point)
{
    const ref_vec arm = ref_sub(point, shape->points[0]), axis = ref_sub(shape->points[1], shape->points[0]);
    if (shape->form == REF_HALF_SPACE) return ref_dot(arm, shape->points[1]);
    if (shape->form == REF_POINTS) return level_of_points(shape, point);
    if (shape->form == REF_DISCS) {
        const double height = ref_length(axis), y = ref_dot(arm, axis) / height;
        const double x = ref_length(ref_cross(arm, axis)) / height,
                     slope = (shape->radii[1] - shape->radii[0]) / height;
        return greater(greater(-y, y - height), (x - shape->radii[0] - slope * y) / sqrt(1 + slope * slope));
    }
    double low = 0, high = 1;
    for (int i = 0; i < 50; i++) {
        const double third = (high - low) / 3;
        if (from_ball_between(shape, point, low + third) < from_ball_between(shape, point, high - third))
            high -= third;
        else
            low += third;
    }
    return from_ball_between(shape, point, low);
}
