/* A convex hull, laid out for the narrow phase. Positions are relative to the shape's centre. */
#ifndef CAROM_SHAPE_HULL_HULL_H
#define CAROM_SHAPE_HULL_HULL_H

#include "core/memory.h"
#include "shape/shape.h"

/* A vertex, an edge and a plane are each one quad. */

typedef struct crm_hull_vertex {
    carom_vec3 at;
    uint16_t first_edge, edge_count; /* its outgoing half-edges */
} crm_hull_vertex;

typedef struct crm_hull_edge {
    carom_vec3 direction; /* unit */
    uint8_t end;          /* the index of the vertex that it leads to */
    uint8_t face[2];      /* on its left and on its right */
    uint8_t unused;
} crm_hull_edge;

typedef struct crm_hull_plane {
    carom_vec3 normal; /* unit, outwards */
    float offset;      /* normal . x, for x on the face */
} crm_hull_plane;

/* The vertices again, as columns, for the support function. The last block is padded with the hull's first vertex. */
enum { CRM_HULL_BLOCK = 16 };
typedef struct crm_hull_block {
    float x[CRM_HULL_BLOCK], y[CRM_HULL_BLOCK], z[CRM_HULL_BLOCK];
} crm_hull_block;

/* This many quads can be read from any of `edges` or `face_points` on. They hold floats, even past the array's end. */
enum { CRM_HULL_READ_AHEAD = 8 };

/* One allocation holds this struct, its blocks and all of its arrays. */
typedef struct crm_hull {
    uint16_t vertex_count, face_count;
    uint32_t bytes;
    crm_hull_vertex *vertices;
    crm_hull_edge *edges;    /* half-edges, grouped by the vertex that they start from */
    carom_vec3 *face_points; /* the position of each of face_corners */
    crm_hull_plane *planes;
    carom_vec3 *points;                   /* the vertices as given, relative to the shape's origin */
    uint32_t *face_starts, *face_corners; /* as in carom_shape_info */
} crm_hull;

static inline crm_hull_block *crm_hull_blocks(const crm_hull *hull)
{
    return (crm_hull_block *)((char *)hull + CRM_ALIGNMENT);
}

static inline uint32_t crm_hull_block_count(uint32_t vertices)
{
    return (vertices + CRM_HULL_BLOCK - 1) / CRM_HULL_BLOCK;
}

/* The arrays are left unset. `edges` counts half-edges. NULL if memory runs out. */
crm_hull *crm_hull_allocate(const carom_allocator *allocator, uint32_t vertices, uint32_t edges, uint32_t faces);
/* From the hull's points, derives its vertices' positions and the prototype's centre and bounds. */
void crm_hull_place_vertices(carom_shape *prototype);
/* Derives the blocks and face points, and gives the prototype's hull to a new shape. Frees it on failure. */
carom_status crm_hull_finish(crm_call *call, const carom_allocator *allocator, carom_shape *prototype,
                             carom_shape **shape);

carom_status crm_hull_create(crm_call *call, const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                             carom_shape **shape);

#endif
