/* Quickhull, after Barber, Dobkin and Huhdanpaa. Points are rounded to a grid of integers, so every test of a point
 * against a triangle is exact, and no noise can tangle the surface. The point that stands out most is always added
 * next, so stopping at the limit leaves a good hull of that size. */
#include "shape/hull/draft.h"

/* A cloud no thicker than this is flat, since merging would join its two sides. */
#define LEAST_THICKNESS 3.0 /* tolerances */

static crm_draft_triangle triangle_of(const crm_hull_draft *draft, uint8_t a, uint8_t b, uint8_t c)
{
    const int32_t *const p = draft->grid[draft->point_in[a]].at, *const q = draft->grid[draft->point_in[b]].at;
    const int32_t *const r = draft->grid[draft->point_in[c]].at;
    crm_draft_triangle triangle = {.outside = CRM_NO_POINT, .corner = {a, b, c}};
    double squared = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        triangle.normal[i] = (int64_t)(q[j] - p[j]) * (r[k] - p[k]) - (int64_t)(q[k] - p[k]) * (r[j] - p[j]);
        squared += (double)triangle.normal[i] * (double)triangle.normal[i];
    }
    triangle.length = sqrt(squared);
    return triangle;
}

static void link_triangles(crm_hull_draft *draft)
{
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const uint8_t *const corner = draft->triangles[t].corner;
        for (size_t i = 0; i < 3; i++) draft->left_of[corner[i]][corner[(i + 1) % 3]] = (uint8_t)t;
    }
}

/* Gives each listed point to the triangle, from `first_triangle` on, that it is furthest outside. */
static void share_out(crm_hull_draft *draft, uint32_t point, uint32_t first_triangle)
{
    while (point != CRM_NO_POINT) {
        const uint32_t next = draft->grid[point].next;
        crm_draft_triangle *owner = NULL;
        double greatest = 0;
        for (uint32_t t = first_triangle; t < draft->triangle_count; t++) {
            const double height = (double)crm_draft_height(draft, &draft->triangles[t], point);
            if (height <= greatest * draft->triangles[t].length) continue;
            owner = &draft->triangles[t];
            greatest = height / owner->length;
        }
        if (owner) {
            const int64_t height = crm_draft_height(draft, owner, point);
            if (height > owner->height) owner->height = height, owner->furthest = point;
            draft->grid[point].next = owner->outside;
            owner->outside = point;
        }
        point = next;
    }
}

/* Puts in the next slot the point furthest from the point, line or plane that those before it span. */
static double add_furthest(crm_hull_draft *draft, uint32_t first)
{
    const uint8_t slot = (uint8_t)draft->slot_count++;
    const int32_t *const base = draft->grid[slot ? draft->point_in[0] : first].at;
    const crm_draft_triangle plane = slot == 3 ? triangle_of(draft, 0, 1, 2) : (crm_draft_triangle){0};
    double greatest = -1;
    uint32_t furthest = first;
    for (uint32_t point = first; point != CRM_NO_POINT; point = draft->grid[point].next) {
        const int32_t *const at = draft->grid[point].at;
        draft->point_in[slot] = point;
        const double measure = slot == 3 ? fabs((double)crm_draft_height(draft, &plane, point)) / plane.length
                               : slot == 2
                                   ? triangle_of(draft, 0, 1, 2).length
                                   : exact_length((carom_pos){at[0] - base[0], at[1] - base[1], at[2] - base[2]});
        if (measure > greatest) greatest = measure, furthest = point;
    }
    draft->point_in[slot] = furthest;
    return greatest;
}

static bool refuse(crm_call *call, const char *cause)
{
    crm_fail(call, CAROM_INVALID_ARGUMENT, "points are %s, or too nearly so to enclose a volume", cause);
    return false;
}

static bool start_tetrahedron(crm_call *call, crm_hull_draft *draft, uint32_t first)
{
    const double least = LEAST_THICKNESS * draft->tolerance;
    draft->slot_count = 0;
    add_furthest(draft, first);
    const double length = add_furthest(draft, first);
    if (length <= least) return refuse(call, "identical");
    if (add_furthest(draft, first) <= least * length) return refuse(call, "collinear");
    if (add_furthest(draft, first) <= least) return refuse(call, "coplanar");

    const crm_draft_triangle base = triangle_of(draft, 0, 1, 2);
    const uint8_t b = crm_draft_height(draft, &base, draft->point_in[3]) < 0 ? 1 : 2, c = (uint8_t)(3 - b);
    draft->triangles[0] = triangle_of(draft, 0, b, c);
    draft->triangles[1] = triangle_of(draft, b, 0, 3);
    draft->triangles[2] = triangle_of(draft, c, b, 3);
    draft->triangles[3] = triangle_of(draft, 0, c, 3);
    draft->triangle_count = 4;
    link_triangles(draft);
    share_out(draft, first, 0);
    return true;
}

static uint32_t most_prominent_point(const crm_hull_draft *draft)
{
    uint32_t point = CRM_NO_POINT;
    double greatest = draft->tolerance;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const double height = (double)draft->triangles[t].height / draft->triangles[t].length;
        if (height > greatest) greatest = height, point = draft->triangles[t].furthest;
    }
    return point;
}

/* The triangles that see the point give way to a fan from it to their horizon. */
static void add_vertex(crm_hull_draft *draft, uint32_t point)
{
    const uint8_t apex = (uint8_t)draft->slot_count++;
    draft->point_in[apex] = point;
    bool sees[CRM_DRAFT_TRIANGLES] = {false};
    for (uint32_t t = 0; t < draft->triangle_count; t++)
        sees[t] = crm_draft_height(draft, &draft->triangles[t], point) > 0;

    uint8_t horizon[CAROM_MAX_HULL_VERTICES][2];
    uint32_t horizon_count = 0, kept = 0, orphans[CRM_DRAFT_TRIANGLES], orphan_count = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        if (!sees[t]) {
            draft->triangles[kept++] = draft->triangles[t];
            continue;
        }
        orphans[orphan_count++] = draft->triangles[t].outside;
        for (size_t i = 0; i < 3; i++) {
            const uint8_t from = draft->triangles[t].corner[i], to = draft->triangles[t].corner[(i + 1) % 3];
            if (sees[draft->left_of[to][from]]) continue;
            horizon[horizon_count][0] = from;
            horizon[horizon_count++][1] = to;
        }
    }
    for (uint32_t i = 0; i < horizon_count; i++)
        draft->triangles[kept + i] = triangle_of(draft, horizon[i][0], horizon[i][1], apex);
    draft->triangle_count = kept + horizon_count;
    link_triangles(draft);
    for (uint32_t i = 0; i < orphan_count; i++) share_out(draft, orphans[i], kept);
}

bool crm_draft_wrap(crm_call *call, crm_hull_draft *draft, uint32_t first)
{
    if (!start_tetrahedron(call, draft, first)) return false;
    /* A vertex adds at most two triangles. */
    while (draft->triangle_count < CRM_DRAFT_TRIANGLES && draft->slot_count < CRM_DRAFT_SLOTS) {
        const uint32_t point = most_prominent_point(draft);
        if (point == CRM_NO_POINT) break;
        add_vertex(draft, point);
    }
    return true;
}
