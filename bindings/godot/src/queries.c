/* The direct space state's queries. */
#include "server.h"

/* A cast's safe and unsafe fractions are this far on either side of the hit, m. */
static const float CAST_GAP = 5e-4f;
/* Shapes this near count as touching, so that rounding cannot lose the contact that a cast found, m. */
static const float TOUCH_TOLERANCE = 1e-4f;

typedef struct query {
    space *space;
    bool wanted[2]; /* bodies, and areas */
    bool is_picking;
    carom_query_filter filter;
    carom_shape *shape;
    carom_probe probe;
} query;

bool is_solid(const space *s, carom_collider_id collider, carom_body_id body)
{
    const object *const o = object_of(s, body);
    uint64_t data;
    if (!o->has_ray || carom_collider_get_user_data(s->world, collider, &data)) return true;
    const attachment *const a = attachment_of(o, data);
    return a && a->shape->type != SHAPE_SEPARATION_RAY;
}

static bool accepts(void *context, carom_collider_id collider, carom_body_id body)
{
    const query *const q = context;
    const object *const o = object_of(q->space, body);
    return q->wanted[o->area != NULL] && (o->is_pickable || !q->is_picking) && is_solid(q->space, collider, body) &&
           !gd_ask(server.query_excludes, q->space->direct_state, o->rid);
}

static void open_query(query *q, space *s, uint32_t mask, bool wants_bodies, bool wants_areas)
{
    space_commit(s);
    *q = (query){s, {wants_bodies, wants_areas}, .filter = carom_query_filter_default()};
    q->filter.mask = mask;
    q->filter.hit_sensors = wants_areas;
    q->filter.accept = accepts;
    q->filter.context = q;
}

/* If it returns true, the caller releases q->shape. */
static bool open_probe(query *q, shape *s, gd_transform transform)
{
    if (!is_convex(s)) {
        GD_ERROR("Carom's queries take only convex shapes, not a concave shape, a height map or a world boundary.");
        return false;
    }
    carom_vec3 scale;
    const carom_pose pose = pose_of(composed(transform, shape_offset(s)), &scale);
    q->shape = shape_instantiate(s, scale);
    q->probe = probe_of(q->shape, pose);
    return q->shape;
}

/* Godot hits a back face only if both the ray and the shape allow it. Carom hits one if the mesh is two-sided, or if
 * the filter asks. So a collider on which the two disagree gets a cast of its own. */
typedef struct ray_query {
    query base;
    carom_ray ray;
    bool hits_backs;
    carom_hit nearest;
} ray_query;

static void keep_nearest(ray_query *q, const carom_hit *hit)
{
    if (hit->collider.bits && (!q->nearest.collider.bits || hit->distance < q->nearest.distance)) q->nearest = *hit;
}

static bool is_back(const attachment *a, uint32_t triangle, carom_vec3 direction)
{
    const carom_vec3 *const corner = a->shape->faces + 3 * (size_t)triangle;
    const gd_basis basis = product(a->owner->transform.basis, a->transform.basis);
    const carom_vec3 front = cross(times(basis, sub(corner[2], corner[0])), times(basis, sub(corner[1], corner[0])));
    return dot(front, direction) * a->scale.y > 0;
}

static void cast_at(ray_query *q, const attachment *a, carom_collider_id collider)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.only_collider = collider;
    filter.hit_backs = filter.hit_sensors = true;
    filter.skip_inside = q->base.filter.skip_inside;
    const carom_pos from = q->ray.origin;
    const carom_vec3 span = q->ray.translation;
    for (double passed = 0; passed < 1;) {
        const carom_ray rest = {{from.x + span.x * passed, from.y + span.y * passed, from.z + span.z * passed},
                                scaled(span, (float)(1 - passed)),
                                0};
        carom_hit hit;
        if (carom_world_cast_rays(q->base.space->world, &rest, 1, &filter, &hit) || !hit.collider.bits) return;
        hit.distance += passed * length(span);
        if (q->hits_backs || !is_back(a, hit.triangle, span)) {
            keep_nearest(q, &hit);
            return;
        }
        passed = (hit.distance + TOUCH_TOLERANCE) / length(span);
    }
}

static bool accepts_ray(void *context, carom_collider_id collider, carom_body_id body)
{
    ray_query *const q = context;
    uint64_t data;
    if (!accepts(&q->base, collider, body) || carom_collider_get_user_data(q->base.space->world, collider, &data))
        return false;
    const attachment *const a = attachment_of(object_of(q->base.space, body), data);
    if (!a || !a->built || !a->shape->hits_backs || q->hits_backs != (a->shape->type == SHAPE_HEIGHTMAP)) return true;
    cast_at(q, a, collider);
    return false;
}

bool space_intersect_ray(space *s, carom_vec3 from, carom_vec3 to, uint32_t mask, bool wants_bodies, bool wants_areas,
                         bool hits_inside, bool hits_backs, bool is_picking, gd_RayResult *result)
{
    ray_query q = {.ray = {widened(from), sub(to, from), 0}, .hits_backs = hits_backs};
    open_query(&q.base, s, mask, wants_bodies, wants_areas);
    q.base.is_picking = is_picking;
    q.base.filter.skip_inside = !hits_inside;
    q.base.filter.accept = accepts_ray;
    q.base.filter.context = &q;
    carom_hit hit;
    if (carom_world_cast_rays(s->world, &q.ray, 1, &q.base.filter, &hit)) return false;
    keep_nearest(&q, &hit);
    hit = q.nearest;
    if (!hit.collider.bits) return false;
    const object *const o = object_of(s, hit.body);
    *result = (gd_RayResult){narrowed(hit.point),
                             hit.started_inside ? ZERO : hit.normal,
                             o->rid,
                             o->instance,
                             gd.object_get_instance_from_id(o->instance),
                             shape_index_of(hit.collider_data),
                             hit.triangle == CAROM_NO_TRIANGLE ? -1 : (int32_t)hit.triangle};
    return true;
}

static int32_t list_results(const space *s, gd_ShapeResult *results, int32_t most)
{
    int32_t count = 0;
    for (; count < most && (size_t)count < s->hits.count; count++) {
        const carom_hit *const hit = &s->hits.items[count];
        const object *const o = object_of(s, hit->body);
        results[count] = (gd_ShapeResult){o->rid, o->instance, gd.object_get_instance_from_id(o->instance),
                                          shape_index_of(hit->collider_data)};
    }
    return count;
}

int32_t space_intersect_point(space *s, carom_vec3 point, uint32_t mask, bool wants_bodies, bool wants_areas,
                              gd_ShapeResult *results, int32_t most)
{
    query q;
    open_query(&q, s, mask, wants_bodies, wants_areas);
    LIST_HITS(s, carom_world_overlap_point, widened(point), &q.filter);
    return list_results(s, results, most);
}

/* As in Godot's own engines, only cast_motion uses the motion. */
int32_t space_intersect_shape(space *s, shape *probe, gd_transform transform, carom_vec3 motion, float margin,
                              uint32_t mask, bool wants_bodies, bool wants_areas, gd_ShapeResult *results, int32_t most)
{
    (void)motion;
    query q;
    open_query(&q, s, mask, wants_bodies, wants_areas);
    if (!open_probe(&q, probe, transform)) return 0;
    LIST_HITS(s, carom_world_find_within, &q.probe, fmaxf(margin, 0), &q.filter);
    carom_shape_release(q.shape);
    return list_results(s, results, most);
}

static gd_ShapeRestInfo rest_info_of(const space *s, const carom_hit *hit)
{
    object *const o = object_of(s, hit->body);
    const carom_vec3 point = narrowed(hit->point);
    return (gd_ShapeRestInfo){point,
                              hit->normal,
                              o->rid,
                              o->instance,
                              shape_index_of(hit->collider_data),
                              body_velocity_at(o, o->velocity, sub(point, o->transform.origin))};
}

/* With a margin, the probe stops that far from the plane of the first surface that it would hit. */
bool space_cast_motion(space *s, shape *probe, gd_transform transform, carom_vec3 motion, float margin, uint32_t mask,
                       bool wants_bodies, bool wants_areas, float *safe, float *unsafe, gd_ShapeRestInfo *info)
{
    query q;
    open_query(&q, s, mask, wants_bodies, wants_areas);
    *safe = *unsafe = 1;
    if (!open_probe(&q, probe, transform)) return false;
    q.filter.skip_inside = true;
    const float span = length(motion);
    const carom_vec3 direction = unit(motion);
    carom_hit hit;
    if (span > 0 &&
        !carom_world_cast_shape(s->world, &q.probe, scaled(direction, span + fmaxf(margin, 0)), &q.filter, &hit) &&
        hit.collider.bits) {
        const float distance = (float)hit.distance - fmaxf(margin, 0) / fmaxf(-dot(hit.normal, direction), 1e-6f);
        if (distance < span) {
            *safe = fmaxf(distance - CAST_GAP, 0) / span;
            *unsafe = fminf(fmaxf(distance + CAST_GAP, 0) / span, 1);
            if (info) *info = rest_info_of(s, &hit);
        }
    }
    carom_shape_release(q.shape);
    return true;
}

/* Leaves the contact points in the space's hits, deepest first, and returns whether there are any. */
static bool collide(query *q, shape *probe, gd_transform transform, float margin)
{
    if (!open_probe(q, probe, transform)) return false;
    LIST_HITS(q->space, carom_world_collide_shape, &q->probe, fmaxf(margin, 0) + TOUCH_TOLERANCE, &q->filter);
    carom_shape_release(q->shape);
    return q->space->hits.count > 0;
}

bool space_collide_shape(space *s, shape *probe, gd_transform transform, carom_vec3 motion, float margin, uint32_t mask,
                         bool wants_bodies, bool wants_areas, void *results, int32_t most, int32_t *count)
{
    (void)motion;
    query q;
    open_query(&q, s, mask, wants_bodies, wants_areas);
    *count = 0;
    if (!collide(&q, probe, transform, margin)) return false;
    for (carom_vec3 *pair = results; *count < most && (size_t)*count < s->hits.count; pair += 2, ++*count) {
        const carom_hit *const hit = &s->hits.items[*count];
        pair[1] = narrowed(hit->point);
        pair[0] = add(pair[1], scaled(hit->normal, (float)hit->distance - margin));
    }
    return *count > 0;
}

bool space_rest_info(space *s, shape *probe, gd_transform transform, carom_vec3 motion, float margin, uint32_t mask,
                     bool wants_bodies, bool wants_areas, gd_ShapeRestInfo *info)
{
    (void)motion;
    query q;
    open_query(&q, s, mask, wants_bodies, wants_areas);
    if (!collide(&q, probe, transform, margin)) return false;
    *info = rest_info_of(s, s->hits.items);
    return true;
}

carom_vec3 space_get_closest_point_to_object_volume(space *s, gd_rid rid, carom_vec3 point)
{
    space_commit(s);
    const object *const o = rid_get_object(rid);
    if (!o || o->space != s || !o->id.bits) {
        GD_ERROR("The object is not in this space.");
        return ZERO;
    }
    carom_query_filter filter = carom_query_filter_default();
    filter.only_body = o->id;
    filter.hit_sensors = true;
    const carom_probe probe = probe_of(NULL, (carom_pose){widened(point), {0, 0, 0, 1}});
    carom_hit hit;
    if (carom_world_find_closest(s->world, &probe, CAROM_MAX_TRANSLATION, &filter, &hit) || !hit.collider.bits)
        return o->transform.origin;
    return hit.distance > 0 ? narrowed(hit.point) : point;
}
