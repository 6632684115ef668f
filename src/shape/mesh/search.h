/* Finding a mesh's triangles by region. */
#ifndef CAROM_SHAPE_MESH_SEARCH_H
#define CAROM_SHAPE_MESH_SEARCH_H

#include "shape/mesh/mesh.h"
#include "simd/backend.h"

/* A turned box, from the mesh's origin and in its axes. */
typedef struct crm_region {
    carom_vec3 centre, half;
    carom_quat rotation;
} crm_region;

/* For a box of the mesh's tree. */
static inline crm_region crm_region_of_box(const crm_mesh *mesh, const crm_box *box)
{
    const carom_vec3 low = {box->low[0], box->low[1], box->low[2]}, high = {box->high[0], box->high[1], box->high[2]};
    const carom_vec3 half_scale = vec3_scale(mesh->scale, 0.5f);
    return (crm_region){vec3_mul(vec3_add(low, high), half_scale), vec3_abs(vec3_mul(vec3_sub(high, low), half_scale)),
                        QUAT_IDENTITY};
}

/* In the shape's own frame. */
static inline crm_region crm_region_of_shape(const carom_shape *shape)
{
    return (crm_region){shape->centre, vec3_add(shape->geometry.core, vec3_splat(shape->geometry.radius)),
                        QUAT_IDENTITY};
}

/* Takes some triangles that were found, at most CRM_MESH_WIDTH. Returning false ends the search. */
typedef bool crm_parts_visitor(void *context, const uint32_t *parts, uint32_t count);
/* Says whether to look inside a box of the tree. */
typedef bool crm_box_filter(void *context, const crm_region *box);

typedef struct crm_mesh_searcher {
    /* Visits every triangle that meets the region, and perhaps some that pass near its edges, in one order on every
     * backend. `filter` may be NULL. Returns false if the visitor did. */
    bool (*search)(const crm_mesh *mesh, const crm_region *region, crm_box_filter *filter, crm_parts_visitor *visit,
                   void *context);
} crm_mesh_searcher;

CRM_DECLARE_KERNELS(crm_mesh_searcher)

/* Where one mesh lies as seen from another, and how far from there it may get. */
typedef struct crm_mesh_approach {
    carom_quat rotation;
    carom_vec3 origin; /* half way along its path */
    carom_vec3 sway;   /* half the path */
    float margin;
} crm_mesh_approach;

/* Takes one of the first mesh's triangles, and some of the second's. Returning false ends the search. */
typedef bool crm_part_pairs_visitor(void *context, uint32_t part_a, const uint32_t *parts_b, uint32_t count);

/* Visits the pairs of triangles that may come within the margin. `a` is seen from `b`. */
bool crm_mesh_search_pairs(const crm_mesh_searcher *searcher, const crm_mesh *a, const crm_mesh *b,
                           const crm_mesh_approach *approach, crm_part_pairs_visitor *visit, void *context);

/* Holds a box wherever the approach takes it. The box is given in the approaching thing's frame. */
crm_region crm_region_approaching(const crm_region *box, const crm_mesh_approach *approach);

/* The part of the half space below a plane that the mesh could be in. The rotation takes y to the plane's normal. */
crm_region crm_region_below(const crm_mesh *mesh, const crm_mesh_approach *plane);

#endif
