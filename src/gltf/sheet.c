/* The hull of points that lie in one plane, such as a floor made from a quad. A solid needs volume, so it is given a
 * little thickness, half on each side. */
#include "gltf/reader.h"

#include <stdlib.h>

/* Of the largest coordinate or width: a few times the least that the hull builder tells from flat. */
#define RELATIVE_THICKNESS 4e-5

/* The offset to the point that is farthest from the line through `from`, or with a zero direction from `from` itself.
 */
static ref_vec farthest(const carom_vec3 *points, size_t count, ref_vec from, ref_vec direction)
{
    ref_vec best = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        const ref_vec offset = ref_sub(widen(points[i]), from);
        const ref_vec across = ref_add_scaled(offset, direction, -ref_dot(offset, direction));
        if (ref_dot(across, across) > ref_dot(best, best)) best = across;
    }
    return best;
}

carom_shape *crm_gltf_create_sheet(const gltf_value *at, const carom_vec3 *points, size_t count)
{
    const ref_vec zero = {0, 0, 0}, start = ref_add(widen(points[0]), farthest(points, count, widen(points[0]), zero));
    const ref_vec along = farthest(points, count, start, zero);
    const ref_vec across = ref_length(along) > 0 ? farthest(points, count, start, ref_unit(along)) : zero;
    const double size = fmax(ref_length(along), ref_length(farthest(points, count, zero, zero)));
    if (!(ref_length(across) > RELATIVE_THICKNESS * size)) {
        gltf_fail(at, "its vertices lie on one line, so their hull is neither a solid nor a sheet");
        return NULL;
    }
    const double thickness = fmax(GLTF_SHEET_THICKNESS, RELATIVE_THICKNESS * size);
    const ref_vec up = ref_scale(ref_unit(ref_cross(along, across)), thickness / 2);
    carom_vec3 *const sides = crm_gltf_allocate(at->log, 2 * count, sizeof *sides);
    if (!sides) return NULL;
    for (size_t i = 0; i < 2 * count; i++) sides[i] = narrow(ref_add_scaled(widen(points[i / 2]), up, i % 2 ? -1 : 1));
    carom_shape *shape = NULL;
    crm_gltf_require(at, carom_shape_create_hull(NULL, sides, 2 * count, &shape));
    free(sides);
    return shape;
}
