/* A probe against one mesh or height field. */
#ifndef CAROM_QUERY_PROBE_MESH_H
#define CAROM_QUERY_PROBE_MESH_H

#include "query/bundle.h"
#include "query/mesh_traversal.h"

typedef struct mesh_probe {
    probe_bundle bundle;
    const crm_probe *probe;
    const carom_shape *shape;
    const crm_mesh *mesh;
    carom_quat mesh_rotation, probe_rotation; /* the second is relative to the first */
    double skipped;                           /* to near the mesh */
    cast_path path;                           /* from there on */
    slab_ray slabs;
    bool hits_backs, skips_inside;
    float limit; /* the maximum distance of interest; negative once the query is done */
    struct {
        uint32_t triangle, user_index;
        lane_result lane;
        double distance;
        float skipped;
        bool is_inside;
    } best;
    stack_entry *top, stack[DESCENT_STACK_SIZE(CRM_MESH_MAX_DEPTH)];
} mesh_probe;

/* Descends to the first leaf, and starts to load its triangles. `path` is that of the probe's centre. */
void WIDE_NAME(crm_open_mesh_probe)(const crm_query *query, const crm_probe *probe, uint32_t collider,
                                    const cast_path *path, float limit, mesh_probe *s);
/* Finds the closest triangle within the limit, which may have fallen since, or for an overlap the first, and returns
 * whether there is one. Of the hit, it sets the geometry, the triangle and the material index. */
bool WIDE_NAME(crm_finish_mesh_probe)(mesh_probe *s, const cast_path *path, float limit, carom_hit *hit);

#endif
