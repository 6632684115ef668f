/* Overlap queries on a mesh's BVH: the triangles near an oriented box, or near another mesh. */
#ifndef CAROM_SHAPE_MESH_OVERLAP_H
#define CAROM_SHAPE_MESH_OVERLAP_H

#include "shape/mesh/mesh.h"
#include "simd/backend.h"

/* An oriented bounding box (OBB), in the mesh's frame. */
typedef struct crm_obb {
    carom_vec3 centre, half;
    carom_quat rotation;
} crm_obb;

/* Scales an AABB of the mesh's BVH. */
static inline crm_obb crm_obb_of_aabb(const crm_mesh *mesh, const crm_aabb *aabb)
{
    const carom_vec3 low = {aabb->low[0], aabb->low[1], aabb->low[2]},
                     high = {aabb->high[0], aabb->high[1], aabb->high[2]};
    const carom_vec3 half_scale = vec3_scale(mesh->scale, 0.5f);
    return (crm_obb){vec3_mul(vec3_add(low, high), half_scale), vec3_abs(vec3_mul(vec3_sub(high, low), half_scale)),
                     QUAT_IDENTITY};
}

/* In the shape's own frame. */
static inline crm_obb crm_obb_of_shape(const carom_shape *shape)
{
    return (crm_obb){shape->centre, vec3_add(shape->geometry.core, vec3_splat(shape->geometry.radius)), QUAT_IDENTITY};
}

/* Receives up to CRM_MESH_WIDTH triangle indices. Returning false ends the query. */
typedef bool crm_triangle_visitor(void *context, const uint32_t *triangles, uint32_t count);
/* Returns whether to descend into a node or leaf with these bounds. */
typedef bool crm_node_filter(void *context, const crm_obb *obb);

typedef struct crm_mesh_kernels {
    /* Visits every triangle that overlaps the OBB, and perhaps some that pass near its edges, in the same order on
     * every backend. `filter` may be NULL. Returns false if the visitor did. */
    bool (*search)(const crm_mesh *mesh, const crm_obb *obb, crm_node_filter *filter, crm_triangle_visitor *visit,
                   void *context);
} crm_mesh_kernels;

CRM_DECLARE_KERNELS(crm_mesh_kernels)

/* A shape's motion in a mesh's frame: a straight sweep of origin +- half_displacement, inflated by a margin. */
typedef struct crm_mesh_sweep {
    carom_quat rotation;
    carom_vec3 origin; /* at the midpoint of the sweep */
    carom_vec3 half_displacement;
    float margin;
} crm_mesh_sweep;

/* The mesh's motion in the shape's frame. */
static inline crm_mesh_sweep crm_reversed_sweep(const crm_mesh_sweep *sweep)
{
    const carom_quat inverse = quat_inverse(sweep->rotation);
    return (crm_mesh_sweep){inverse, quat_rotate(inverse, vec3_scale(sweep->origin, -1)),
                            quat_rotate(inverse, sweep->half_displacement), sweep->margin};
}

/* Receives one triangle of mesh a, and some of mesh b. Returning false ends the query. */
typedef bool crm_triangle_pair_visitor(void *context, uint32_t triangle_a, const uint32_t *triangles_b, uint32_t count);

/* Visits the pairs of triangles that may come within the margin. `sweep` is a's motion in b's frame. */
bool crm_mesh_query_pairs(const crm_mesh_kernels *kernels, const crm_mesh *a, const crm_mesh *b,
                          const crm_mesh_sweep *sweep, crm_triangle_pair_visitor *visit, void *context);

/* Bounds an OBB over the whole sweep. The OBB is given in the moving shape's frame. */
crm_obb crm_obb_swept(const crm_obb *obb, const crm_mesh_sweep *sweep);

/* Bounds the part of a swept plane's half-space that the mesh can occupy. The sweep's rotation takes y to the
 * plane's normal. */
crm_obb crm_obb_below_plane(const crm_mesh *mesh, const crm_mesh_sweep *plane);

#endif
