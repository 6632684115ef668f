#include "reference/query.h"

ref_convex ref_convex_moved(ref_convex shape, ref_vec by)
{
    for (size_t i = 0; i < (shape.form == REF_HALF_SPACE ? 1 : shape.count); i++)
        shape.points[i] = ref_add(shape.points[i], by);
    return shape;
}

static ref_vec between(ref_vec from, ref_vec to, double share)
{
    return ref_add(from, ref_scale(ref_sub(to, from), share));
}

static bool pierces_triangle(const ref_vec p[3], ref_vec from, ref_vec to, double depth)
{
    const ref_vec normal = ref_unit(ref_cross(ref_sub(p[1], p[0]), ref_sub(p[2], p[0])));
    const double start = ref_dot(ref_sub(from, p[0]), normal), end = ref_dot(ref_sub(to, p[0]), normal);
    if (fmin(start, end) > -depth || fmax(start, end) < depth) return false;
    const ref_vec crossing = between(from, to, start / (start - end));
    for (size_t i = 0; i < 3; i++)
        if (ref_dot(ref_unit(ref_cross(normal, ref_sub(p[(i + 1) % 3], p[i]))), ref_sub(crossing, p[i])) < depth)
            return false;
    return true;
}

/* A solid's level is convex along a line, and changes no faster than the distance. */
bool ref_ray_pierces(const ref_convex *shape, ref_vec from, ref_vec to, double depth)
{
    if (shape->form == REF_POINTS && shape->count == 3) return pierces_triangle(shape->points, from, to, depth);
    for (;;) {
        const ref_vec near = between(from, to, 0.45), far = between(from, to, 0.55);
        const double near_level = ref_convex_level(shape, near), far_level = ref_convex_level(shape, far);
        const double least = fmin(near_level, far_level), length = ref_length(ref_sub(to, from));
        if (least < -depth) return true;
        if (least > length / 2 || length < depth) return false;
        if (near_level < far_level)
            to = far;
        else
            from = near;
    }
}

bool ref_cast_pierces(const ref_convex *a, ref_vec translation, const ref_convex *b, double depth)
{
    for (double share = 0; share <= 1;) {
        const ref_convex moved = ref_convex_moved(*a, ref_scale(translation, share));
        const ref_parting parting = ref_convex_part(&moved, b);
        if (parting.separation < -depth / 2) return true;
        const double closing = ref_dot(parting.normal, translation);
        if (closing <= 0) return false;
        share += (parting.separation + depth) / closing;
    }
    return false;
}
