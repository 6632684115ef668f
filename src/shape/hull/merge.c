/* Triangles into faces. The largest triangle that has no face starts one, which spreads to the neighbours that lie in
 * that triangle's plane. Measuring from one plane keeps a gentle curve from merging step by step. */
#include "shape/hull/draft.h"

enum { NO_FACE = 255 };

/* A face must stay a disc, so that its border is one loop: a triangle joins along two sides, or along one with a corner
 * that is new to the face. */
static bool may_join(const crm_hull_draft *draft, const crm_draft_triangle *seed, const bool *on_face,
                     const crm_draft_triangle *triangle)
{
    uint32_t shared_sides = 0, shared_corners = 0;
    for (size_t i = 0; i < 3; i++) {
        shared_sides += crm_draft_neighbour(draft, triangle, i)->face == seed->face;
        shared_corners += on_face[triangle->corner[i]];
    }
    if (shared_sides == 0 || shared_corners != shared_sides + 1) return false;
    for (size_t i = 0; i < 3; i++) {
        const double depth = -(double)crm_draft_height(draft, seed, draft->point_in[triangle->corner[i]]);
        if (depth > draft->tolerance * seed->length) return false;
    }
    /* At a knife's edge the far side is as near, but faces the other way. A sliver's normal says nothing. */
    double agreement = 0;
    for (size_t i = 0; i < 3; i++) agreement += (double)seed->normal[i] * (double)triangle->normal[i];
    return agreement > -0.01 * seed->length * seed->length;
}

static void grow_face(crm_hull_draft *draft, crm_draft_triangle *seed)
{
    bool on_face[CRM_DRAFT_SLOTS] = {false};
    seed->face = (uint8_t)draft->face_count++;
    for (size_t i = 0; i < 3; i++) on_face[seed->corner[i]] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t t = 0; t < draft->triangle_count; t++) {
            crm_draft_triangle *const triangle = &draft->triangles[t];
            if (triangle->face != NO_FACE || !may_join(draft, seed, on_face, triangle)) continue;
            triangle->face = seed->face;
            for (size_t i = 0; i < 3; i++) on_face[triangle->corner[i]] = true;
            grew = true;
        }
    }
}

void crm_draft_merge(crm_hull_draft *draft)
{
    draft->face_count = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) draft->triangles[t].face = NO_FACE;
    for (;;) {
        crm_draft_triangle *largest = NULL;
        for (uint32_t t = 0; t < draft->triangle_count; t++) {
            crm_draft_triangle *const triangle = &draft->triangles[t];
            if (triangle->face == NO_FACE && (!largest || triangle->length > largest->length)) largest = triangle;
        }
        if (!largest) return;
        grow_face(draft, largest);
    }
}

uint32_t crm_draft_list_corners(crm_hull_draft *draft)
{
    uint32_t edges_at[CRM_DRAFT_SLOTS] = {0}, first = CRM_NO_POINT, count = 0;
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const crm_draft_triangle *const triangle = &draft->triangles[t];
        for (size_t i = 0; i < 3; i++)
            edges_at[triangle->corner[i]] += crm_draft_neighbour(draft, triangle, i)->face != triangle->face;
    }
    for (uint32_t slot = draft->slot_count; slot-- > 0;) {
        if (edges_at[slot] < 3) continue;
        draft->grid[draft->point_in[slot]].next = first;
        first = draft->point_in[slot];
        count++;
    }
    return count == draft->triangle_count / 2 + 2 ? CRM_NO_POINT : first;
}
