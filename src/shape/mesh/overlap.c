/* Finds the triangles of a mesh that overlap an OBB. A node's children, or a leaf's triangles, are tested one per
 * lane with the separating axis test (SAT; Ericson, "Real-Time Collision Detection", 2005). An axis L separates two
 * boxes if
 *     |(centre_b - centre_a) . L| > radius_a(L) + radius_b(L)
 *
 * The axes are the mesh's, the OBB's and each triangle's normal. Edge cross products are left out, so the test is
 * conservative. */
#include "shape/mesh/overlap.h"

#include "core/assert.h"
#include "shape/mesh/wide_mesh.h"
#include "simd/quat.h"

/* A float's relative rounding error, with room for a few additions. */
#define POSITION_ROUNDING 0x1p-21f

typedef struct wide_obb {
    wide_vec3 centre, half;
    wide_axes axes, abs_axes;
    wide_vec3 bounds; /* half extents along the mesh's axes */
    wide_vec3 scale;  /* the mesh's */
    bool is_rotated;
} wide_obb;

WIDE_INLINE wide_obb splat_obb(const crm_obb *obb, carom_vec3 scale)
{
    const carom_quat q = obb->rotation;
    const wide_axes axes =
        wide_axes_of((wide_quat){wide_splat(q.x), wide_splat(q.y), wide_splat(q.z), wide_splat(q.w)});
    const wide_axes abs_axes = {wide_vec3_abs(axes.x), wide_vec3_abs(axes.y), wide_vec3_abs(axes.z)};
    const float rounding = vec3_dot(vec3_add(vec3_abs(obb->centre), obb->half), vec3_splat(POSITION_ROUNDING));
    const wide_vec3 half = wide_vec3_splat(vec3_add(obb->half, vec3_splat(rounding)));
    return (wide_obb){
        wide_vec3_splat(obb->centre),    half, axes, abs_axes, wide_out_of_axes(abs_axes, half), wide_vec3_splat(scale),
        q.x != 0 || q.y != 0 || q.z != 0};
}

WIDE_INLINE uint32_t overlapping_children(const crm_mesh_node *node, const wide_obb *obb)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES) {
        const wide_vec3 low = wide_vec3_mul(wide_mesh_child_corners(node, node->low, first), obb->scale);
        const wide_vec3 high = wide_vec3_mul(wide_mesh_child_corners(node, node->high, first), obb->scale);
        const wide_vec3 signed_half = wide_scale(wide_vec3_sub(high, low), wide_splat(0.5f));
        const wide_vec3 offset = wide_vec3_add(wide_vec3_sub(low, obb->centre), signed_half);
        const wide_vec3 half = wide_scale(wide_vec3_abs(signed_half), wide_splat(1 + POSITION_ROUNDING));
        wide_mask overlaps = wide_all_at_most(wide_vec3_abs(offset), wide_vec3_add(half, obb->bounds));
        if (obb->is_rotated)
            overlaps =
                wide_and(overlaps, wide_all_at_most(wide_vec3_abs(wide_into_axes(obb->axes, offset)),
                                                    wide_vec3_add(wide_into_axes(obb->abs_axes, half), obb->half)));
        bits |= wide_mask_bits(overlaps) << first;
    }
    return bits;
}

WIDE_INLINE wide_mask triangle_bounds_overlap(const wide_vec3 corner[3], wide_vec3 half)
{
    const wide_vec3 low = wide_vec3_min(wide_vec3_min(corner[0], corner[1]), corner[2]);
    const wide_vec3 high = wide_vec3_max(wide_vec3_max(corner[0], corner[1]), corner[2]);
    return wide_all_at_most(wide_vec3_max(low, wide_vec3_neg(high)), half);
}

/* Compacts the list to the triangles that may overlap the OBB, and returns their count. */
WIDE_INLINE uint32_t keep_overlapping(const crm_mesh *mesh, const wide_obb *obb, uint32_t *triangles, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index index = wide_index_from(triangles, first, count);
        wide_vec3 corner[3];
        wide_mesh_corners(mesh, index, corner);
        wide_vec3 normal = wide_triangle_normal(corner);
        for (size_t i = 0; i < 3; i++) corner[i] = wide_vec3_sub(corner[i], obb->centre);
        wide_mask overlaps = triangle_bounds_overlap(corner, obb->bounds);
        if (obb->is_rotated) {
            for (size_t i = 0; i < 3; i++) corner[i] = wide_into_axes(obb->axes, corner[i]);
            normal = wide_into_axes(obb->axes, normal);
            overlaps = wide_and(overlaps, triangle_bounds_overlap(corner, obb->half));
        }
        overlaps = wide_and(overlaps, wide_plane_meets_box(corner, normal, wide_vec3_zero(), obb->half));
        for (uint32_t bits = wide_mask_bits(overlaps) & wide_live_bits(count - first); bits; bits &= bits - 1)
            triangles[kept++] = index.of[lowest_bit(bits)];
    }
    return kept;
}

static bool passes_filter(const crm_mesh *mesh, const crm_mesh_node *node, uint32_t child, crm_node_filter *filter,
                          void *context)
{
    const crm_aabb aabb = crm_mesh_child_aabb(node, child);
    const crm_obb obb = crm_obb_of_aabb(mesh, &aabb);
    return filter(context, &obb);
}

/* Leaves are tested this many at a time, so that their cache misses overlap. */
enum { LEAF_BATCH = 16 };

static bool visit_leaves(const crm_mesh *mesh, const wide_obb *obb, const uint32_t *leaves, uint32_t leaf_count,
                         crm_triangle_visitor *visit, void *context)
{
    for (uint32_t i = 0; mesh->triangles && i < leaf_count; i++) {
        const crm_mesh_triangle *const first = &mesh->triangles[crm_leaf_first(leaves[i])];
        for (size_t k = 0; k < crm_leaf_count(leaves[i]); k += 2) crm_prefetch(&mesh->vertices[first[k].vertex[k % 3]]);
    }
    for (uint32_t i = 0; i < leaf_count; i++) {
        uint32_t triangles[CRM_MESH_WIDTH];
        const uint32_t count =
            keep_overlapping(mesh, obb, triangles, crm_mesh_leaf_triangles(mesh, leaves[i], triangles));
        if (count && !visit(context, triangles, count)) return false;
    }
    return true;
}

WIDE_INLINE void prefetch_child(const crm_mesh *mesh, uint32_t child)
{
    if (!(child & CRM_MESH_LEAF))
        crm_prefetch_bytes(&mesh->bvh.nodes[child], sizeof *mesh->bvh.nodes);
    else if (mesh->triangles)
        crm_prefetch_bytes(&mesh->triangles[crm_leaf_first(child)], CRM_MESH_WIDTH * sizeof *mesh->triangles);
}

static bool search(const crm_mesh *mesh, const crm_obb *query, crm_node_filter *filter, crm_triangle_visitor *visit,
                   void *context)
{
    const wide_obb obb = splat_obb(query, mesh->scale);
    uint32_t stack[CRM_MESH_WIDTH * CRM_MESH_MAX_DEPTH], stack_size = 0, leaves[LEAF_BATCH], leaf_count = 0;
    stack[stack_size++] = 0;
    while (stack_size > 0) {
        const uint32_t top = stack[--stack_size];
        if (top & CRM_MESH_LEAF) {
            leaves[leaf_count++] = top;
        } else {
            CRM_ASSERT(top < mesh->bvh.node_count);
            const crm_mesh_node *const node = &mesh->bvh.nodes[top];
            for (uint32_t bits = overlapping_children(node, &obb); bits; bits &= bits - 1) {
                const uint32_t child = lowest_bit(bits);
                if (node->child[child] && (!filter || passes_filter(mesh, node, child, filter, context))) {
                    CRM_ASSERT(stack_size < sizeof stack / sizeof *stack);
                    prefetch_child(mesh, stack[stack_size++] = node->child[child]);
                }
            }
        }
        if (leaf_count < LEAF_BATCH && stack_size > 0) continue;
        if (!visit_leaves(mesh, &obb, leaves, leaf_count, visit, context)) return false;
        leaf_count = 0;
    }
    return true;
}

const crm_mesh_kernels WIDE_NAME(crm_mesh_kernels) = {search};
