/* The build steps that meshes and height fields share. Each fills in more of a crm_mesh, which starts as
 * CRM_BLANK_MESH and can be freed at any stage. The steps that allocate return false if memory runs out. */
#ifndef CAROM_SHAPE_MESH_BUILD_H
#define CAROM_SHAPE_MESH_BUILD_H

#include "shape/mesh/mesh.h"

#define CRM_BLANK_MESH ((crm_mesh){.scale = {1, 1, 1}})

/* Per axis of a height field. With more, neighbouring samples would be too close for float precision. */
enum { CRM_MAX_HEIGHT_SAMPLES = 1 << 20 };

/* False for a degenerate triangle, which a mesh drops. */
bool crm_triangle_has_area(carom_vec3 a, carom_vec3 b, carom_vec3 c);

/* The materials in a mesh's or a height field's definition. */
typedef struct crm_material_table {
    const uint16_t *indices;
    size_t index_count;
    const carom_material *materials;
    size_t material_count;
    bool allows_holes;
} crm_material_table;

bool crm_check_material_table(crm_call *call, const crm_material_table *table);
uint64_t crm_hash_material_table(const crm_material_table *table);
/* The table must have been checked. The caller copies the indices, since it knows their order. */
bool crm_mesh_copy_materials(const carom_allocator *allocator, const crm_material_table *table, crm_mesh *mesh);

/* Welds identical vertices, drops unused ones, and renumbers the triangles' vertices to match. */
bool crm_mesh_weld(const carom_allocator *allocator, const carom_mesh_def *def, crm_mesh *mesh);
/* Finds each half-edge's twin. Makes the mesh two-sided if adjacent triangles have inconsistent winding. */
bool crm_mesh_build_adjacency(const carom_allocator *allocator, crm_mesh *mesh);

crm_mesh_mass crm_mesh_compute_mass(const crm_mesh *mesh);

/* Computes the mass, and gives the mesh to a new shape. Frees the mesh on failure, or if it is not `complete`
 * because memory ran out. */
carom_status crm_mesh_finish(crm_call *call, const carom_allocator *allocator, crm_mesh *mesh, bool complete,
                             carom_shape **shape);

/* Checks the scale of a finished mesh, and gives the mesh to a new shape. After a failure, the caller still owns the
 * arrays. */
carom_status crm_mesh_create_scaled(crm_call *call, const carom_allocator *allocator, crm_mesh *mesh,
                                    carom_shape **shape);
void crm_mesh_free_arrays(const carom_allocator *allocator, const crm_mesh *mesh);

/* Sets the shape's AABB and hash from its mesh. */
void crm_mesh_update_shape(carom_shape *shape);
crm_aabb crm_mesh_scaled_aabb(const crm_mesh *mesh, const crm_aabb *unscaled);
/* The BVH's item for a height field's block that starts at this cell. It is empty if the block is all holes. */
crm_bvh_item crm_height_field_item(const crm_mesh *mesh, uint32_t first_cell);

static inline void crm_bvh_item_grow(crm_bvh_item *item, carom_vec3 point)
{
    const float coordinates[3] = {point.x, point.y, point.z};
    for (size_t axis = 0; axis < 3; axis++) {
        item->low[axis] = min_float(item->low[axis], coordinates[axis]);
        item->high[axis] = max_float(item->high[axis], coordinates[axis]);
    }
}

static inline crm_bvh_item crm_bvh_empty_item(uint32_t id)
{
    return (crm_bvh_item){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, id};
}

#endif
