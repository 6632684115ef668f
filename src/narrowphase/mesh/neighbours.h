/* Internal edges: whether a contact normal from a triangle's edge or vertex is a real normal of the mesh.
 *
 * A lone triangle's edges and vertices have normals in every outward direction. In a mesh, a neighbouring triangle
 * covers most of those, and a body that met one would trip on flat ground: a ghost collision. A direction d out of an
 * edge or vertex is real only if it lies in that feature's Voronoi region of the mesh, that is if
 *
 *     e . d <= 0    for each vector e from the feature into a neighbouring triangle
 *
 * Otherwise the neighbour is closer to the other shape, and we say that it occludes d. The test reads the mesh's
 * adjacency, so each triangle is decided by itself, without the contacts of the others. convex_mesh.c and mesh_mesh.c
 * act on the result. */
#ifndef CAROM_NARROWPHASE_MESH_NEIGHBOURS_H
#define CAROM_NARROWPHASE_MESH_NEIGHBOURS_H

#include "narrowphase/mesh/triangle.h"
#include "shape/mesh/wide_mesh.h"

/* A direction this close to the face normal counts as the face normal, and a neighbour occludes only if e . d / |e| is
 * larger. */
#define COPLANAR_SINE 1e-4f
/* A direction this close to perpendicular to an edge comes from the edge, and not from one of its vertices. */
#define PERPENDICULAR_SINE 2e-3f

typedef struct wide_occlusion {
    wide_mask occluded;
    wide_mask at_edge;      /* the direction comes from an edge, not a vertex */
    wide_mask is_duplicate; /* not occluded, but a neighbour's edge gives the same contact */
    /* Of the occluding neighbour, in world axes; zero if there is none. Neither is normalised. */
    wide_vec3 into_neighbour; /* e above */
    wide_vec3 normal;
} wide_occlusion;

WIDE_INLINE wide_mask is_parallel(wide_vec3 a, wide_vec3 b, float sine)
{
    return wide_less(wide_length_squared(wide_cross(a, b)), wide_splat(sine * sine));
}

WIDE_INLINE wide_mask has_sidedness(const wide_detail *detail, crm_sidedness sidedness)
{
    wide_index matches;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        matches.of[lane] = detail->source[lane]->mesh->sidedness == sidedness;
    return wide_has_flag(wide_index_of(matches.of).of, 1);
}

/* Tests the given lanes; the others come out as not occluded. `outward` is a unit vector that points away from the
 * triangle. `sine` is the threshold on e . d / |e|. */
void WIDE_NAME(crm_find_occlusion)(const wide_shape *shape, const wide_triangle *triangle, const wide_vec3 *outward,
                                   const wide_mask *lanes, const wide *sine, wide_occlusion *occlusion);

#endif
