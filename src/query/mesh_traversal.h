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

WIDE_INLINE wide offset_to_mesh_plane(const crm_mesh_node *node, const slab_ray *ray, size_t end, size_t axis,
                                      uint32_t first)
{
    const wide steps = wide_load_bytes((const uint8_t *)node + ray->plane_offset[end][axis] + first);
    return wide_sub(wide_add(wide_splat(node->origin[axis]), wide_times(steps, node->step[axis])),
                    wide_splat(ray->origin[end][axis]));
}

WIDE_INLINE wide_vec3 offsets_to_mesh_planes(const crm_mesh_node *node, const slab_ray *ray, size_t end, uint32_t first)
{
    return (wide_vec3){offset_to_mesh_plane(node, ray, end, 0, first), offset_to_mesh_plane(node, ray, end, 1, first),
                       offset_to_mesh_plane(node, ray, end, 2, first)};
}

/* These two may set the bits of unused children. */
WIDE_INLINE uint32_t slab_test_mesh_children(const crm_mesh_node *node, const slab_ray *ray, float limit,
                                             float *distances)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES)
        bits |= slab_test(offsets_to_mesh_planes(node, ray, 0, first), offsets_to_mesh_planes(node, ray, 1, first), ray,
                          limit, distances + first)
                << first;
    return bits;
}

WIDE_INLINE uint32_t distance_test_mesh_children(const crm_mesh *mesh, const crm_mesh_node *node, const slab_ray *ray,
                                                 float limit, float *distances)
{
    const wide_vec3 scale = wide_vec3_splat(vec3_abs(mesh->scale));
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES)
        bits |=
            distance_test(wide_vec3_mul(offsets_to_mesh_planes(node, ray, 0, first), scale),
                          wide_vec3_mul(offsets_to_mesh_planes(node, ray, 1, first), scale), limit, distances + first)
            << first;
    return bits;
}

WIDE_INLINE stack_entry *push_mesh_root(stack_entry *top)
{
    top[0] = STACK_END;
    top[1] = (stack_entry){0, 0};
    return top + 1;
}

/* A large mesh is seldom in cache, so each child is fetched as soon as it is known to be wanted. */
WIDE_INLINE stack_entry *push_mesh_children(const crm_mesh *mesh, stack_entry *top, const crm_mesh_node *node,
                                            uint32_t bits, const float *distances)
{
    stack_entry *const base = top;
    for (; bits; bits &= bits - 1) {
        const uint32_t child = node->child[lowest_bit(bits)];
        if (!child) break;
        const char *const data = !(child & CRM_MESH_LEAF) ? (const char *)&mesh->bvh.nodes[child]
                                 : mesh->heights          ? (const char *)&mesh->blocks[crm_leaf_first(child)]
                                                          : (const char *)&mesh->triangles[crm_leaf_first(child)];
        crm_prefetch(data);
        crm_prefetch(data + sizeof *node - 1);
        insert_in_order(base, ++top, (stack_entry){distances[lowest_bit(bits)], child});
    }
    return top;
}

#endif
