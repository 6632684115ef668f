/* Whether a triangle may push along a direction.
 *
 * Taken alone, a triangle has edges and corners that push in every outward direction. In a mesh most of those lie
 * under a neighbour, and a body that met one would trip on nothing. A direction is real only if no neighbour of the
 * edge or corner that it comes from climbs along it. */
#ifndef CAROM_NARROWPHASE_MESH_NEIGHBOURS_H
#define CAROM_NARROWPHASE_MESH_NEIGHBOURS_H

#include "narrowphase/mesh/triangle.h"
#include "shape/mesh/wide_mesh.h"

/* A direction this close to the face's normal is the face's, and a neighbour that climbs less does not count. */
#define LEVEL_SINE 1e-4f
/* A direction this close to square with an edge comes from the edge, and not from one of its ends. */
#define SQUARE_SINE 2e-3f

typedef struct wide_hiding {
    wide_mask hidden, at_edge;
    wide_mask tied;          /* not hidden, but some neighbour's edge gives the same contact */
    wide_vec3 spoke, normal; /* as in a crm_neighbour, in the world's axes; zero unless hidden */
} wide_hiding;

WIDE_INLINE wide_mask is_along(wide_vec3 a, wide_vec3 b, float sine)
{
    return wide_less(wide_length_squared(wide_cross(a, b)), wide_splat(sine * sine));
}

WIDE_INLINE wide_mask has_sidedness(const wide_detail *detail, crm_sidedness sidedness)
{
    wide_index matches;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        matches.of[lane] = detail->source[lane]->mesh->sidedness == sidedness;
    return wide_has_flag(matches.of, 1);
}

/* Looks at the lanes of `asked`. `outward` is unit, and points away from the triangle. */
void WIDE_NAME(crm_find_hiding)(const wide_shape *shape, const wide_triangle *triangle, const wide_vec3 *outward,
                                const wide_mask *asked, float sine, wide_hiding *hiding);

#endif
