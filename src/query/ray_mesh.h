/* A ray cast against one mesh or height field. */
#ifndef CAROM_QUERY_RAY_MESH_H
#define CAROM_QUERY_RAY_MESH_H

#include "query/mesh_traversal.h"
#include "simd/matrix.h"

typedef struct mesh_ray {
    wide_vec3 origin;
    wide_axes axes; /* z is along the ray */
    const crm_mesh *mesh;
    carom_quat rotation;
    double skipped;  /* to near the mesh */
    cast_path local; /* from there on */
    slab_ray slabs;
    bool hits_backs;
    float limit;
    uint32_t triangle, user_index; /* of the closest hit so far */
    stack_entry *top, stack[DESCENT_STACK_SIZE(CRM_MESH_MAX_DEPTH)];
} mesh_ray;

/* Descends to the first leaf, and starts to load its triangles. */
void WIDE_NAME(crm_open_mesh_ray)(const crm_query *query, uint32_t collider, const cast_path *path, float limit,
                                  mesh_ray *ray);
/* Returns whether the ray hits within the limit, which may have fallen since. If so, sets the hit's distance, normal,
 * triangle and material index. */
bool WIDE_NAME(crm_finish_mesh_ray)(mesh_ray *ray, float limit, crm_hit_mode mode, carom_hit *hit);

#endif
