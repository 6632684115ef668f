/* Finds what is inside each area, and tells its monitors what has changed.
 *
 * Areas must see static bodies and each other, which Carom's sensors do not. So they are colliders that pair with
 * nothing, and each makes a query before the step. */
#include "server.h"

typedef struct search {
    object *area;
    bool wanted[2]; /* bodies, and areas */
    int32_t shape;
    carom_pose pose;
} search;

static void add_overlap(const search *run, const object *other, uint64_t collider_data)
{
    PUSH(run->area->space->overlaps,
         (overlap){slot_of(run->area->id), slot_of(other->id), run->shape, shape_index_of(collider_data),
                   run->area->rid, other->rid, other->instance, other->area,
                   run->area->area->epochs[other->area != NULL]});
}

static bool is_wanted(void *context, carom_collider_id collider, carom_body_id body)
{
    (void)collider;
    const search *const run = context;
    const object *const other = object_of(run->area->space, body);
    return other->area ? run->wanted[1] && other->is_monitorable : run->wanted[0];
}

/* A mesh or a plane cannot be a probe, so it is collided with each collider in its AABB. */
static bool collide_with(void *context, carom_collider_id collider, carom_body_id body)
{
    const search *const run = context;
    const object *const other = object_of(run->area->space, body);
    uint64_t data;
    if (!is_wanted(context, collider, body) || carom_collider_get_user_data(other->space->world, collider, &data))
        return false;
    const attachment *const a = attachment_of(other, data);
    const carom_pose pose = attachment_pose(a, pose_of(other->transform, NULL));
    carom_manifold manifold;
    if (!carom_collide(CAROM_BACKEND_AUTO, run->area->shapes.items[run->shape]->built, &run->pose, a->built, &pose, 0,
                       &manifold) &&
        manifold.point_count)
        add_overlap(run, other, data);
    return false;
}

static carom_pos within_limits(carom_pos p)
{
    const double most = CAROM_MAX_COORDINATE;
    return (carom_pos){fmin(fmax(p.x, -most), most), fmin(fmax(p.y, -most), most), fmin(fmax(p.z, -most), most)};
}

static void search_area(space *s, object *area)
{
    search run = {area, .wanted = {!gd_is_nil(&area->area->monitors[0]) || area_has_influence(area),
                                   !gd_is_nil(&area->area->monitors[1])}};
    if (!area->id.bits || !area->mask || !(run.wanted[0] || run.wanted[1])) return;
    carom_query_filter filter = carom_query_filter_default();
    filter.mask = area->mask;
    filter.ignore_body = area->id;
    filter.hit_sensors = run.wanted[1];
    filter.context = &run;
    const carom_pose pose = pose_of(area->transform, NULL);
    for (; (size_t)run.shape < area->shapes.count; run.shape++) {
        const attachment *const a = area->shapes.items[run.shape];
        if (a->is_disabled || !a->built) continue;
        run.pose = attachment_pose(a, pose);
        if (is_convex(a->shape)) {
            const carom_probe probe = probe_of(a->built, run.pose);
            filter.accept = is_wanted;
            LIST_HITS(s, carom_world_overlap_shape, &probe, &filter);
            for (const carom_hit *hit = s->hits.items; hit < s->hits.items + s->hits.count; hit++)
                add_overlap(&run, object_of(s, hit->body), hit->collider_data);
        } else {
            carom_pos low, high;
            filter.accept = collide_with;
            if (carom_body_get_bounds(s->world, area->id, &low, &high)) continue;
            LIST_HITS(s, carom_world_overlap_box, within_limits(low), within_limits(high), &filter);
        }
    }
}

static int compare_overlaps(const void *first, const void *second)
{
    const overlap *const a = first, *const b = second;
    if (a->area_slot != b->area_slot) return ORDER(a->area_slot, b->area_slot);
    if (a->other_slot != b->other_slot) return ORDER(a->other_slot, b->other_slot);
    if (a->area_shape != b->area_shape) return ORDER(a->area_shape, b->area_shape);
    if (a->other_shape != b->other_shape) return ORDER(a->other_shape, b->other_shape);
    return a->area != b->area ? ORDER(a->area, b->area) : ORDER(a->other, b->other);
}

void overlaps_find(space *s)
{
    s->overlaps.count = 0;
    for (size_t i = 0; i < s->members[1].count; i++) search_area(s, s->members[1].items[i]);
    SORT(s->overlaps, compare_overlaps);
}

/* The area's node has emptied its own list, so what is inside must enter again. Overlaps that were found before now
 * are neither reported nor left. */
void overlaps_forget(object *area, bool of_areas) { area->area->epochs[of_areas]++; }

static bool is_current(const overlap *at)
{
    const object *const area = rid_get(at->area, AREA);
    return area && area->area->epochs[at->is_area] == at->epoch && !gd_is_nil(&area->area->monitors[at->is_area]);
}

/* Adds the overlaps that are in one sorted list but not in the other. */
static void subtract(const overlap_list *from, const overlap_list *other, overlap_list *difference)
{
    for (size_t i = 0, k = 0; i < from->count; i++) {
        while (k < other->count && compare_overlaps(&other->items[k], &from->items[i]) < 0) k++;
        if (k == other->count || compare_overlaps(&other->items[k], &from->items[i]) ||
            other->items[k].epoch != from->items[i].epoch)
            PUSH(*difference, from->items[i]);
    }
}

void overlaps_report(space *s)
{
    overlap_list changes = {0};
    subtract(&s->reported, &s->overlaps, &changes);
    const size_t exit_count = changes.count;
    subtract(&s->overlaps, &s->reported, &changes);
    if (changes.count) COPY(s->reported, s->overlaps);
    /* Entries come first, so that a body that passes from one of an area's shapes to another never seems to leave. */
    for (size_t n = 0; n < changes.count; n++) {
        const size_t i = (n + exit_count) % changes.count;
        const overlap *const at = &changes.items[i];
        if (!is_current(at)) continue;
        const gd_variant arguments[] = {gd_int(i < exit_count ? AREA_BODY_REMOVED : AREA_BODY_ADDED),
                                        gd_wrap(GD(RID), &at->other), gd_int((int64_t)at->other_instance),
                                        gd_int(at->other_shape), gd_int(at->area_shape)};
        gd_call_back(&((object *)rid_get(at->area, AREA))->area->monitors[at->is_area], arguments, 5);
    }
    free(changes.items);
}
