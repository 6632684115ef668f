/* Submerged volumes, by clipping polygons and by slicing. */
#include "reference/submerged.h"

void ref_submerge_triangle(const ref_vec corners[3], ref_vec normal, double offset, ref_part_below *sum)
{
    const ref_vec apex = ref_scale(normal, offset);
    const ref_polygon below =
        ref_clip(&(ref_polygon){{corners[0], corners[1], corners[2]}, 3}, apex, ref_scale(normal, -1));
    for (size_t i = 2; i < below.count; i++) {
        const ref_vec a = below.corners[0], b = below.corners[i - 1], c = below.corners[i];
        const double volume = ref_dot(ref_sub(a, apex), ref_cross(ref_sub(b, a), ref_sub(c, a))) / 6;
        sum->volume += volume;
        sum->moment = ref_add_scaled(sum->moment, ref_add(ref_add(a, b), ref_add(c, apex)), volume / 4);
    }
}

/* The hull of two spheres is the union of those between them, so this finds the one that is widest at that height. */
static double radius_at(const ref_convex *shape, double y)
{
    const double height = y - shape->points[0].y, length = shape->points[1].y - shape->points[0].y;
    const double base = shape->radii[0], growth = shape->radii[1] - base;
    if (shape->form == REF_DISCS) return base + growth * height / length;
    const double bend = length * length - growth * growth;
    const double t = bend > 0 ? fmin(fmax((base * growth + height * length) / bend, 0), 1) : growth > 0;
    return sqrt(fmax((base + t * growth) * (base + t * growth) - (height - t * length) * (height - t * length), 0));
}

ref_part_below ref_submerge_round(const ref_convex *shape, ref_vec normal, double offset)
{
    enum { SLICES = 1000 };
    const double caps = shape->form == REF_SPHERES, bottom = shape->points[0].y, top = shape->points[1].y;
    const double low = fmin(bottom - caps * shape->radii[0], top - caps * shape->radii[1]);
    const double thickness = (fmax(top + caps * shape->radii[1], bottom + caps * shape->radii[0]) - low) / SLICES;
    const double across = fmax(hypot(normal.x, normal.z), 1e-30);
    ref_part_below sum = {0};
    for (int slice = 0; slice < SLICES; slice++) {
        const double y = low + (slice + 0.5) * thickness, r = radius_at(shape, y);
        const double x = fmin(fmax((offset - normal.y * y) / across, -r), r), chord = sqrt(fmax(r * r - x * x, 0));
        const double volume = (r * r * atan2(chord, -x) + x * chord) * thickness,
                     outwards = -2 * chord * chord * chord * thickness / (3 * across);
        sum.volume += volume;
        sum.moment = ref_add(sum.moment, (ref_vec){normal.x * outwards, y * volume, normal.z * outwards});
    }
    return sum;
}
