/* A triangle mesh or a height field: a BVH whose leaves hold triangles.
 *
 * The engine identifies a triangle by its triangle index, which in a mesh differs from the user's index for it. The
 * BVH's AABBs are unscaled, and positions are scaled unless a name says otherwise. Both are in the shape's frame. */
#ifndef CAROM_SHAPE_MESH_MESH_H
#define CAROM_SHAPE_MESH_MESH_H

#include "core/assert.h"
#include "shape/material.h"
#include "shape/mesh/bvh.h"
#include "shape/shape.h"

#include <carom/mesh.h>

/* A half-edge is 4 * triangle index + edge, where edge i runs from corner i to the next. */
#define CRM_NO_HALF_EDGE UINT32_MAX

typedef enum crm_sidedness {
    CRM_FRONT_ONLY,
    CRM_BOTH_SIDES,
    CRM_SOLID_BEHIND, /* a body that penetrates is pushed out of the front, even from behind */
} crm_sidedness;

/* In the unscaled mesh it is not exposed: see crm_mesh_triangle_is_exposed. */
#define CRM_INNER_TRIANGLE 0x80000000u

typedef struct crm_mesh_triangle {
    uint32_t vertex[3];
    uint32_t label; /* the user's index for it, and CRM_INNER_TRIANGLE */
} crm_mesh_triangle;

/* The mass properties of the unscaled mesh. */
typedef struct crm_mesh_mass {
    double volume, centre[3];
    double covariance[3][3]; /* the mean of r r^T, with r from the centre */
    float inner_radius;
    bool is_closed, is_inside_out;
} crm_mesh_mass;

typedef struct crm_mesh {
    crm_mesh_bvh bvh;
    carom_vec3 scale;
    bool is_mirrored;
    bool is_edited; /* see height_patch.h */
    crm_sidedness sidedness;

    /* Triangle meshes only. The triangles are in the order of the BVH's leaves. */
    carom_vec3 *vertices; /* and one more, so that the last can be read as a quad */
    crm_mesh_triangle *triangles;
    uint32_t *adjacency; /* in rows of three: the twin half-edge of each edge. NULL if none has one. */
    uint32_t *row_of; /* each triangle's row, if isolated triangles share one. NULL: the row is the triangle index. */
    uint32_t row_count;
    /* Height fields only. Cell c has triangles 2 c and 2 c + 1, and a BVH leaf is a block of two by two cells. */
    float *heights;
    uint32_t count_x, count_z;
    float spacing_x, spacing_z;
    uint32_t *blocks; /* each block's first cell */

    uint16_t *material_indices; /* per triangle, or per cell; may be NULL */
    crm_material *materials;
    uint32_t triangle_slot_count; /* the range of triangle indices, which includes a height field's holes */
    uint32_t triangle_count;      /* without holes */
    uint32_t dropped_count, vertex_count, block_count, material_count;
    crm_mesh_mass mass;
    uint64_t hash;      /* of its definition */
    carom_shape *owner; /* of the arrays, if this is a scaled copy */
} crm_mesh;

static inline uint32_t crm_mesh_user_index(const crm_mesh *mesh, uint32_t triangle)
{
    return mesh->heights ? triangle : mesh->triangles[triangle].label & ~CRM_INNER_TRIANGLE;
}

/* CAROM_HOLE for a triangle in a hole of a height field. */
static inline uint32_t crm_mesh_material_index(const crm_mesh *mesh, uint32_t triangle)
{
    return mesh->material_indices ? mesh->material_indices[mesh->heights ? triangle / 2 : triangle] : CAROM_NO_MATERIAL;
}

static inline const crm_material *crm_mesh_material(const crm_mesh *mesh, uint32_t triangle,
                                                    const crm_material *fallback)
{
    const uint32_t index = crm_mesh_material_index(mesh, triangle);
    return index < mesh->material_count ? &mesh->materials[index] : fallback;
}

/* The vertices are in their original winding, even if the mesh is mirrored. */
static inline crm_mesh_triangle crm_mesh_triangle_at(const crm_mesh *mesh, uint32_t triangle)
{
    CRM_ASSERT(triangle < mesh->triangle_slot_count);
    if (!mesh->heights) return mesh->triangles[triangle];
    const uint32_t cell = triangle / 2, first = cell + cell / (mesh->count_x - 1), last = first + mesh->count_x + 1;
    return (crm_mesh_triangle){{first, triangle % 2 ? last : last - 1, triangle % 2 ? first + 1 : last}, triangle};
}

static inline carom_vec3 crm_mesh_unscaled_vertex(const crm_mesh *mesh, uint32_t vertex)
{
    CRM_ASSERT(vertex < mesh->vertex_count);
    if (!mesh->heights) return mesh->vertices[vertex];
    const uint32_t i = vertex % mesh->count_x, k = vertex / mesh->count_x;
    return (carom_vec3){(float)i * mesh->spacing_x, mesh->heights[vertex], (float)k * mesh->spacing_z};
}

static inline carom_vec3 crm_mesh_vertex(const crm_mesh *mesh, uint32_t vertex)
{
    return vec3_mul(crm_mesh_unscaled_vertex(mesh, vertex), mesh->scale);
}

/* Counter-clockwise as seen from the front: a mirrored mesh swaps the last two. */
static inline void crm_mesh_corners(const crm_mesh *mesh, uint32_t triangle, carom_vec3 corners[3])
{
    const crm_mesh_triangle indexed = crm_mesh_triangle_at(mesh, triangle);
    corners[0] = crm_mesh_vertex(mesh, indexed.vertex[0]);
    corners[1] = crm_mesh_vertex(mesh, indexed.vertex[1 + mesh->is_mirrored]);
    corners[2] = crm_mesh_vertex(mesh, indexed.vertex[2 - mesh->is_mirrored]);
}

/* Lists the triangles of the height field's block that starts at this cell, and returns their count. */
uint32_t crm_height_field_block(const crm_mesh *mesh, uint32_t first_cell, uint32_t triangles[CRM_MESH_WIDTH]);

/* Lists the triangles of a leaf (a child with CRM_MESH_LEAF set), and returns their count, which is at least one. */
static inline uint32_t crm_mesh_leaf_triangles(const crm_mesh *mesh, uint32_t leaf, uint32_t triangles[CRM_MESH_WIDTH])
{
    CRM_ASSERT(leaf & CRM_MESH_LEAF);
    if (mesh->heights) return crm_height_field_block(mesh, mesh->blocks[crm_leaf_first(leaf)], triangles);
    for (uint32_t i = 0; i < CRM_MESH_WIDTH; i++) triangles[i] = crm_leaf_first(leaf) + i;
    return crm_leaf_count(leaf);
}

/* From one end of an edge to the far corner of the triangle beyond it; zero if there is none. Edges and corners are
 * numbered as in crm_mesh_corners. */
carom_vec3 crm_mesh_across_edge(const crm_mesh *mesh, uint32_t triangle, uint32_t edge);

/* An occluder: an adjacent triangle that makes a vertex internal for some contact normal, so that a
 * contact there would be a ghost collision. All zero, apart from is_on_edge, if there is none. Two quads. */
typedef struct crm_occluder {
    carom_vec3 spoke;  /* from the vertex into the occluder */
    float rise;        /* spoke . direction, which is positive */
    carom_vec3 normal; /* the occluder's, of any length, wound like the original triangle's */
    float is_on_edge;  /* 1 if a vertex has no occluder, but the direction is perpendicular to one of its edges */
} crm_occluder;

/* Finds an adjacent triangle that rises from the vertex along the unit `direction`, at an angle whose sine exceeds
 * `sine`. */
crm_occluder crm_mesh_vertex_occluder(const crm_mesh *mesh, uint32_t triangle, uint32_t corner, carom_vec3 direction,
                                      float sine);

/* Whether it has an edge that no other triangle shares. */
bool crm_mesh_triangle_has_open_edge(const crm_mesh *mesh, uint32_t triangle);

/* Whether the triangle has a boundary edge or a sharp convex edge, and so may form a seam with another collider. */
bool crm_mesh_triangle_is_exposed(const crm_mesh *mesh, uint32_t triangle);
/* For a new mesh. It spares each step the cache misses of asking the neighbours. */
void crm_mesh_mark_inner_triangles(const crm_mesh *mesh);

#endif
