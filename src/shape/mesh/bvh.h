/* A mesh's bounding volume hierarchy (BVH), with quantised AABBs. It has eight children per node on every backend,
 * and is immutable once built. */
#ifndef CAROM_SHAPE_MESH_BVH_H
#define CAROM_SHAPE_MESH_BVH_H

#include "core/aabb.h"
#include "core/assert.h"
#include "core/memory.h"

enum {
    CRM_MESH_WIDTH = 8,     /* children per node, and the maximum number of triangles in a leaf */
    CRM_MESH_MAX_DEPTH = 32 /* a traversal stack needs CRM_MESH_WIDTH times this */
};

/* A child is either a node's index, or a leaf: CRM_MESH_LEAF | (first item * CRM_MESH_WIDTH + item count - 1). */
#define CRM_MESH_LEAF 0x80000000u

/* A child's AABB runs from origin + low * step to origin + high * step, and contains the child despite rounding.
 * Used children come first. The others are 0, which is the root's index and so never a child's. */
typedef struct crm_mesh_node {
    float origin[3], step[3];
    uint8_t low[3][CRM_MESH_WIDTH], high[3][CRM_MESH_WIDTH];
    uint32_t child[CRM_MESH_WIDTH];
} crm_mesh_node;

typedef struct crm_bvh_item {
    float low[3], high[3];
    uint32_t id; /* chosen by the caller */
} crm_bvh_item;

typedef struct crm_mesh_bvh {
    crm_mesh_node *nodes; /* the root is first */
    uint32_t node_count;
    crm_aabb bounds;
} crm_mesh_bvh;

/* Builds a BVH over at least one item, and reorders the items so that each leaf's are contiguous. Returns false if
 * memory runs out. */
bool crm_mesh_bvh_build(const carom_allocator *allocator, crm_bvh_item *items, uint32_t count, uint32_t leaf_size,
                        crm_mesh_bvh *bvh);

/* Sets one axis of a node, from the AABBs of its children and their union. */
void crm_mesh_node_quantise(crm_mesh_node *node, size_t axis, const crm_aabb *whole, const crm_aabb *aabbs,
                            uint32_t count);

static inline uint32_t crm_leaf_first(uint32_t leaf) { return (leaf & ~CRM_MESH_LEAF) / CRM_MESH_WIDTH; }
static inline uint32_t crm_leaf_count(uint32_t leaf) { return leaf % CRM_MESH_WIDTH + 1; }

static inline crm_aabb crm_mesh_child_aabb(const crm_mesh_node *node, uint32_t child)
{
    CRM_ASSERT(child < CRM_MESH_WIDTH && node->child[child] != 0);
    crm_aabb aabb = {{0}, {0}};
    for (size_t axis = 0; axis < 3; axis++) {
        aabb.low[axis] = node->origin[axis] + (float)node->low[axis][child] * node->step[axis];
        aabb.high[axis] = node->origin[axis] + (float)node->high[axis][child] * node->step[axis];
    }
    return aabb;
}

#endif
