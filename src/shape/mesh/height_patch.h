/* Editing a height field in place, and undoing that. Only a field that `is_edited` may change, and one collider owns
 * it. */
#ifndef CAROM_SHAPE_MESH_HEIGHT_PATCH_H
#define CAROM_SHAPE_MESH_HEIGHT_PATCH_H

#include "shape/mesh/mesh.h"

/* What a field was before one edit. It holds a reference to the shape. */
typedef struct crm_height_patch crm_height_patch;

/* Samples from `low` up to, but not including, `high`, along x and then z. */
typedef struct crm_sample_range {
    uint32_t low[2], high[2];
} crm_sample_range;

/* Makes a copy with its own arrays, that is_edited. The salt makes its hash its own. */
carom_status crm_height_field_copy(crm_call *call, const carom_allocator *allocator, const carom_shape *shape,
                                   uint64_t salt, carom_shape **copy);

/* Sets the samples from rows of `heights`, refits the BVH above them, and changes the bounds and the hash. */
void crm_height_field_edit(carom_shape *shape, crm_sample_range range, const float *heights);

/* Two questions about an edit that is still to come, in the shape's frame. The first gives the AABB of the triangles
 * that will move. The second gives the ground's rise under a point that it will bury, or that is
 * carried up by another, and otherwise 0. */
crm_aabb crm_height_edit_aabb(const crm_mesh *mesh, crm_sample_range range, const float *heights);
float crm_height_edit_lift(const crm_mesh *mesh, crm_sample_range range, const float *heights, carom_vec3 point,
                           bool is_carried);

/* Before an edit of this range, adds what undoes it to the front of a list. False if memory ran out. */
bool crm_height_patch_push(const carom_allocator *allocator, crm_height_patch **list, carom_shape *shape,
                           crm_sample_range range);
/* Both empty the list. */
void crm_height_patches_undo(const carom_allocator *allocator, crm_height_patch **list);
void crm_height_patches_free(const carom_allocator *allocator, crm_height_patch **list);
size_t crm_height_patches_bytes(const crm_height_patch *list);

#endif
