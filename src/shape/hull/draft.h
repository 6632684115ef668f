/* A hull while it is being built: first triangles, then faces that are sets of them. */
#ifndef CAROM_SHAPE_HULL_DRAFT_H
#define CAROM_SHAPE_HULL_DRAFT_H

#include "shape/exact.h"
#include "shape/hull/hull.h"

enum {
    /* A vertex that a later one buries keeps its slot, so there are more slots than vertices. */
    CRM_DRAFT_SLOTS = 255,
    CRM_DRAFT_TRIANGLES = 2 * CAROM_MAX_HULL_VERTICES - 4,
};

/* A point on the grid on which every test is exact. */
typedef struct crm_grid_point {
    int32_t at[3];
    uint32_t next; /* outside the same triangle */
} crm_grid_point;

typedef struct crm_draft_triangle {
    int64_t normal[3]; /* on the grid, and as long as twice the area */
    double length;     /* of that */
    int64_t height;    /* of the furthest point, times the length; 0 if none is outside */
    uint32_t outside, furthest;
    uint8_t corner[3]; /* slots, counter-clockwise from outside */
    uint8_t face;
} crm_draft_triangle;

typedef struct crm_hull_draft {
    const carom_vec3 *points;
    crm_grid_point *grid; /* one for each of them */
    double tolerance;     /* detail finer than this is noise; in the grid's steps */

    uint32_t slot_count, triangle_count, face_count;
    uint32_t point_in[CRM_DRAFT_SLOTS];
    crm_draft_triangle triangles[CRM_DRAFT_TRIANGLES];
    uint8_t left_of[CRM_DRAFT_SLOTS][CRM_DRAFT_SLOTS]; /* the triangle on the left of the edge between two slots */
} crm_hull_draft;

/* How far the point is above the triangle, times the triangle's `length`. */
static inline int64_t crm_draft_height(const crm_hull_draft *draft, const crm_draft_triangle *triangle, uint32_t point)
{
    const int32_t *const at = draft->grid[point].at, *const base = draft->grid[draft->point_in[triangle->corner[0]]].at;
    return triangle->normal[0] * (at[0] - base[0]) + triangle->normal[1] * (at[1] - base[1]) +
           triangle->normal[2] * (at[2] - base[2]);
}

/* The triangle across the side that starts at that corner. */
static inline const crm_draft_triangle *crm_draft_neighbour(const crm_hull_draft *draft,
                                                            const crm_draft_triangle *triangle, size_t side)
{
    return &draft->triangles[draft->left_of[triangle->corner[(side + 1) % 3]][triangle->corner[side]]];
}

#define CRM_NO_POINT UINT32_MAX

/* Wraps in triangles the points that `next` leads through from `first`. Fails the call if they have no volume. */
bool crm_draft_wrap(crm_call *call, crm_hull_draft *draft, uint32_t first);

/* Gives every triangle its face. */
void crm_draft_merge(crm_hull_draft *draft);

/* Lists the vertices at which at least three faces meet. Returns the first, or CRM_NO_POINT if that is all of them. */
uint32_t crm_draft_list_corners(crm_hull_draft *draft);

#endif
