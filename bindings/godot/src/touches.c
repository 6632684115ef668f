/* Lists the points where a body's shapes touch others, for contact reports and for tests of motion. */
#include "server.h"

/* A point must stand this far out of a nearer one's plane to be exposed, m. */
static const float SEAM_TOLERANCE = 1e-4f;
static const float SAME_NORMAL_COSINE = 0.99999f;

void touches_add(touch_list *list, const space *s, int32_t own_shape, const carom_hit *hit)
{
    const object *const other = object_of(s, hit->body);
    PUSH(*list, (touch){other->rid, other->instance, own_shape, shape_index_of(hit->collider_data),
                        narrowed(hit->point), hit->normal, (float)hit->distance, .order = (uint32_t)list->count});
}

void touches_collide(touch_list *list, object *o, carom_pose pose, float margin, const carom_query_filter *filter)
{
    space *const s = o->space;
    for (size_t i = 0; i < o->shapes.count; i++) {
        const attachment *const a = o->shapes.items[i];
        if (a->is_disabled || !a->built || !is_convex(a->shape) || a->shape->type == SHAPE_SEPARATION_RAY) continue;
        const carom_probe probe = probe_of(a->built, attachment_pose(a, pose));
        LIST_HITS(s, carom_world_collide_shape, &probe, margin, filter);
        for (size_t k = 0; k < s->hits.count; k++) touches_add(list, s, (int32_t)i, &s->hits.items[k]);
    }
}

static int compare_depths(const void *first, const void *second)
{
    const touch *const a = first, *const b = second;
    return a->distance != b->distance ? ORDER(a->distance, b->distance) : ORDER(a->order, b->order);
}

/* Whether a point lies in the surface that a nearer one is on, with another normal: it is a seam between two tiles or
 * triangles, which would trip the body. */
static bool is_hidden_by(const touch *at, const touch *nearer)
{
    return at->own_shape == nearer->own_shape && dot(at->normal, nearer->normal) < SAME_NORMAL_COSINE &&
           dot(sub(at->point, nearer->point), nearer->normal) < SEAM_TOLERANCE;
}

bool touches_share_face(const touch *a, const touch *b)
{
    return a->other == b->other && a->own_shape == b->own_shape && a->other_shape == b->other_shape &&
           dot(a->normal, b->normal) > 0.99f;
}

/* Callers keep only the first few, so the deepest point of each face comes before any other. */
void touches_sort(touch_list *list)
{
    SORT(*list, compare_depths);
    size_t face_count = 0, kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const touch at = list->items[i];
        bool is_hidden = false, is_first = true;
        for (size_t k = 0; k < face_count; k++) {
            is_hidden |= is_hidden_by(&at, &list->items[k]);
            is_first &= !touches_share_face(&at, &list->items[k]);
        }
        if (is_hidden) continue;
        list->items[kept++] = is_first ? list->items[face_count] : at;
        if (is_first) list->items[face_count++] = at;
    }
    list->count = kept;
}
