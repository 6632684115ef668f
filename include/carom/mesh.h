/* Triangle meshes and height fields. Both are shapes, and may be used on static, kinematic and dynamic bodies. */
#ifndef CAROM_MESH_H
#define CAROM_MESH_H

#include <carom/collider.h>
#include <carom/shape.h>

CAROM_BEGIN_DECLS

/* The max number of triangles in a mesh or a height field. A mesh may have three times as many vertices. */
#define CAROM_MAX_TRIANGLES 0x4000000u

/* A material index that selects the collider's own material. */
#define CAROM_NO_MATERIAL 0xFFFEu
/* A material index that makes a height field's cell a hole. */
#define CAROM_HOLE 0xFFFFu

/* A surface material. The fields, units and defaults are those of carom_collider_def. */
typedef struct carom_material {
    uint32_t size;
    float friction, static_friction, restitution;
    float rolling_resistance, spinning_resistance;
    carom_vec3 surface_velocity;
    carom_mix friction_mix, restitution_mix;
} carom_material;

CAROM_DEFINE_DEFAULT(carom_material)

/* The arrays are copied. Vertices at the same position are welded, and triangles with no area are dropped. */
typedef struct carom_mesh_def {
    uint32_t size;
    /* Whether back faces collide too. By default they do not, so a body that comes from behind passes through. A mesh
     * that is inside out, or has inconsistent winding, is always two-sided. */
    bool two_sided;
    const carom_vec3 *vertices; /* m */
    size_t vertex_count;
    const uint32_t *indices; /* three per triangle, counter-clockwise as seen from the front */
    size_t triangle_count;
    const uint16_t *material_indices; /* one per triangle; if NULL, all use the collider's material */
    const carom_material *materials;
    size_t material_count;
} carom_mesh_def;

CAROM_DEFINE_DEFAULT(carom_mesh_def)
CAROM_API carom_status carom_shape_create_mesh(const carom_allocator *allocator, const carom_mesh_def *def,
                                               carom_shape **shape);

/* Sample (i, k) is at (i * spacing_x, heights[k * count_x + i], k * spacing_z). The cell from (i, k) to (i + 1, k + 1)
 * has the index c = k * (count_x - 1) + i. That diagonal splits it into triangle 2 c, which has the corner (i, k + 1),
 * and triangle 2 c + 1. A body that overlaps the surface is always pushed out on top. The arrays are copied. */
typedef struct carom_height_field_def {
    uint32_t size;
    uint32_t count_x, count_z;  /* samples; at least 2 each */
    float spacing_x, spacing_z; /* m; default 1 */
    uint32_t reserved;
    const float *heights;             /* m */
    const uint16_t *material_indices; /* one per cell, which may be CAROM_HOLE; may be NULL */
    const carom_material *materials;
    size_t material_count;
} carom_height_field_def;

CAROM_DEFINE_DEFAULT(carom_height_field_def)
CAROM_API carom_status carom_shape_create_height_field(const carom_allocator *allocator,
                                                       const carom_height_field_def *def, carom_shape **shape);

/* Changes count_x by count_z samples of a collider's height field, from sample (first_x, first_z) on, and wakes what
 * lies on them. A dynamic body that would be buried rises with the ground, as does its stack. Sample (first_x + i,
 * first_z + k) gets heights[k * count_x + i]. The first edit gives the collider a copy of the shape, so others that
 * share it do not change. That copy changes with each edit, and no other collider may take it. Its mass properties stay
 * as they were. Saving and loading it gives an ordinary shape, with another hash. */
CAROM_API carom_status carom_collider_set_heights(carom_world *world, carom_collider_id collider, uint32_t first_x,
                                                  uint32_t first_z, uint32_t count_x, uint32_t count_z,
                                                  const float *heights);

/* The calls below take a mesh or a height field, scaled or not. */

typedef struct carom_mesh_info {
    uint32_t triangle_count; /* triangles that collide */
    uint32_t dropped_count;  /* triangles dropped for having no area */
    uint32_t vertex_count;   /* after welding */
    bool is_closed;          /* if so, its mass is that of a solid, not a shell */
    bool two_sided;          /* whether requested or forced by the winding */
    uint16_t reserved;
    uint64_t bytes; /* of its data, which scaled copies share */
} carom_mesh_info;

CAROM_API carom_status carom_shape_get_mesh_info_sized(const carom_shape *shape, carom_mesh_info *info,
                                                       size_t info_size);
static inline carom_status carom_shape_get_mesh_info(const carom_shape *shape, carom_mesh_info *info)
{
    return carom_shape_get_mesh_info_sized(shape, info, sizeof *info);
}

typedef struct carom_triangle {
    carom_vec3 corners[3];   /* in the shape's local space, m; counter-clockwise as seen from the front */
    uint32_t number;         /* its index in the definition */
    uint32_t material_index; /* may be CAROM_NO_MATERIAL */
} carom_triangle;

/* Lists the triangles that collide, in unspecified order. */
CAROM_API carom_status carom_shape_get_triangles_sized(const carom_shape *shape, carom_triangle *triangles,
                                                       size_t triangle_size, size_t capacity, size_t *count);
static inline carom_status carom_shape_get_triangles(const carom_shape *shape, carom_triangle *triangles,
                                                     size_t capacity, size_t *count)
{
    return carom_shape_get_triangles_sized(shape, triangles, sizeof *triangles, capacity, count);
}

CAROM_END_DECLS

#endif
