/* Front-to-back traversal of a mesh's BVH: see traversal.h. The query is taken to the mesh's unscaled frame, so that a
 * node's quantised AABBs are tested as they are read. A stack entry's code is the value of crm_mesh_node.child. */
#ifndef CAROM_QUERY_MESH_TRAVERSAL_H
#define CAROM_QUERY_MESH_TRAVERSAL_H

#include "query/traversal.h"
#include "shape/mesh/wide_mesh.h"

_Static_assert((int)CRM_MESH_WIDTH == (int)CRM_TREE_WIDTH, "both kinds of node share their stacks");

/* A mesh's AABBs are tight, so a margin covers the rounding of the triangle tests. */
WIDE_INLINE void prepare_mesh_slabs(slab_ray *ray, const carom_shape *shape, carom_pos start, carom_pos direction,
                                    carom_vec3 half)
{
    const carom_vec3 scale = shape->mesh->scale;
    half = vec3_add(half, vec3_splat(outer_radius(shape) * 4 * POSITION_SLACK));
    if (scale.x != 1 || scale.y != 1 || scale.z != 1) {
        start = (carom_pos){start.x / scale.x, start.y / scale.y, start.z / scale.z};
        direction = (carom_pos){direction.x / scale.x + 0, direction.y / scale.y + 0, direction.z / scale.z + 0};
        half = vec3_abs((carom_vec3){half.x / scale.x, half.y / scale.y, half.z / scale.z});
    }
    prepare_slabs(ray, start, direction, half, offsetof(crm_mesh_node, low), sizeof(uint8_t));
}

/* For a probe that does not move, the factors turn offsets into scaled distances. */
WIDE_INLINE void prepare_mesh_distances(slab_ray *ray, const crm_mesh *mesh)
{
    const carom_vec3 scale = vec3_abs(mesh->scale);
    memcpy(ray->factor[0], &scale, sizeof scale);
    memcpy(ray->factor[1], &scale, sizeof scale);
}

/* The triangles of a leaf, and their scaled corners by bundle. Idle lanes repeat the last triangle. */
typedef struct mesh_leaf {
    uint32_t triangles[CRM_MESH_WIDTH], count;
    wide_vec3 corners[CRM_MESH_WIDTH / WIDE_LANES][3];
} mesh_leaf;

void WIDE_NAME(crm_read_leaf)(const crm_mesh *mesh, uint32_t code, mesh_leaf *leaf);

/* Traverses until a leaf within the limit is on top of the stack. Returns the top, which is the stack's bottom if there
 * is no such leaf. */
stack_entry *WIDE_NAME(crm_next_leaf)(const crm_mesh *mesh, stack_entry *top, const slab_ray *ray, bool is_cast,
                                      float limit);

/* A limit is relative to a point near the mesh, so it may have any negative value. */
WIDE_INLINE stack_entry *push_mesh_root(stack_entry *stack)
{
    stack[0] = (stack_entry){-INFINITY, CODE_END};
    stack[1] = (stack_entry){0, 0};
    return stack + 1;
}

#endif
