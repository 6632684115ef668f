/* body_test_motion, on which move_and_collide and move_and_slide are built. It pushes the body out of what it overlaps,
 * sweeps it along the motion, and lists what it touches where it stops. */
#include "server.h"

enum { RECOVERY_ROUNDS = 4, RECOVERY_ITERATIONS = 16 };

/* A body is pushed out to this part of the margin. So it clears seams, and still touches its floor. */
static const float SKIN = 0.75f;
static const float MIN_MARGIN = 1e-4f, MAX_STOP_GAP = 7.5e-4f; /* m */
static const float TOLERANCE = 1e-5f;                          /* m, or a cosine */

typedef struct test {
    object *body;
    carom_query_filter filter;
    carom_pose pose;
    float margin;
    touch_list *touches;
} test;

static bool body_collides_with(void *context, carom_collider_id collider, carom_body_id body)
{
    const object *const own = context;
    return is_solid(own->space, collider, body) && !bodies_ignore_each_other(own, object_of(own->space, body));
}

carom_query_filter filter_for_body(object *o)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.mask = o->mask;
    filter.ignore_body = o->id;
    filter.skip_inside = true;
    filter.accept = body_collides_with;
    filter.context = o;
    return filter;
}

static bool blocks_test(void *context, carom_collider_id collider, carom_body_id body)
{
    const object *const other = object_of(((object *)context)->space, body);
    return body_collides_with(context, collider, body) && !gd_ask(server.excludes_body, server.instance, other->rid) &&
           !gd_ask(server.excludes_object, server.instance, other->instance);
}

static carom_pose moved(carom_pose pose, carom_vec3 by)
{
    return (carom_pose){{pose.position.x + by.x, pose.position.y + by.y, pose.position.z + by.z}, pose.rotation};
}

/* From the base of a separation ray to its tip. Its capsule lies along y. */
static carom_ray ray_of(const attachment *a, carom_pose body)
{
    const carom_pose pose = attachment_pose(a, body);
    const float extent = a->shape->ray_length * a->scale.y;
    return (carom_ray){carom_pose_to_world(pose, (carom_vec3){0, -extent / 2, 0}),
                       carom_quat_rotate(pose.rotation, (carom_vec3){0, extent, 0}), 0};
}

static void touch_with_ray(const test *run, size_t index, carom_pose pose)
{
    const attachment *const a = run->body->shapes.items[index];
    carom_ray ray = ray_of(a, pose);
    const float extent = length(ray.translation);
    const carom_vec3 direction = unit(ray.translation);
    ray.translation = scaled(direction, extent + run->margin);
    carom_hit hit;
    if (carom_world_cast_rays(run->body->space->world, &ray, 1, &run->filter, &hit) || !hit.collider.bits) return;
    if (!a->shape->slides_on_slope) hit.normal = scaled(direction, -1);
    hit.distance = (extent - hit.distance) * dot(hit.normal, direction);
    touches_add(run->touches, run->body->space, (int32_t)index, &hit);
}

static void find_touches(const test *run, carom_pose pose)
{
    run->touches->count = 0;
    touches_collide(run->touches, run->body, pose, run->margin, &run->filter);
    for (size_t i = 0; i < run->body->shapes.count; i++) {
        const attachment *const a = run->body->shapes.items[i];
        if (a->built && !a->is_disabled && a->shape->type == SHAPE_SEPARATION_RAY) touch_with_ray(run, i, pose);
    }
    touches_sort(run->touches);
}

/* Each iteration moves by the mean of the pushes that the faces still ask for, weighted by their bodies' priority. In a
 * squeeze that settles between them. */
static carom_vec3 way_out(const test *run)
{
    carom_vec3 shift = ZERO;
    for (int iteration = 0; iteration < RECOVERY_ITERATIONS; iteration++) {
        carom_vec3 sum = ZERO;
        float weight = 0;
        for (const touch *at = run->touches->items; at < run->touches->items + run->touches->count; at++) {
            const float lack = SKIN * run->margin - at->distance - dot(shift, at->normal);
            if (lack < TOLERANCE) continue;
            const float priority = ((const object *)rid_get(at->other, BODY))->priority;
            sum = add(sum, scaled(at->normal, lack * priority));
            weight += priority;
        }
        if (!(weight > 0)) break;
        shift = add(shift, scaled(sum, 1 / weight));
    }
    return shift;
}

/* Returns whether anything was within the margin. */
static bool recover(test *run, carom_vec3 *recovery)
{
    for (int round = 0; round < RECOVERY_ROUNDS; round++) {
        find_touches(run, run->pose);
        if (!run->touches->count) return round > 0;
        const carom_vec3 shift = way_out(run);
        *recovery = add(*recovery, shift);
        run->pose = moved(run->pose, shift);
        if (length(shift) < SKIN * run->margin) break; /* too short to reach anything that was not found */
    }
    return true;
}

/* The first hit of any of the body's shapes. Its fraction is 1 if there is none. */
static carom_hit sweep(const test *run, carom_vec3 motion, bool sweeps_rays, int32_t *own_shape)
{
    const carom_world *const world = run->body->space->world;
    carom_hit first = {.fraction = 1};
    for (size_t i = 0; i < run->body->shapes.count; i++) {
        const attachment *const a = run->body->shapes.items[i];
        if (a->is_disabled || !a->built || !is_convex(a->shape)) continue;
        carom_probe probe = probe_of(a->built, attachment_pose(a, run->pose));
        if (a->shape->type == SHAPE_SEPARATION_RAY) {
            if (!sweeps_rays && !a->shape->slides_on_slope) continue;
            const carom_ray ray = ray_of(a, run->pose);
            probe = probe_of(NULL, moved((carom_pose){ray.origin, probe.rotation}, ray.translation));
        }
        carom_hit hit;
        if (carom_world_cast_shape(world, &probe, motion, &run->filter, &hit) || !hit.collider.bits) continue;
        if (hit.fraction >= first.fraction) continue;
        first = hit;
        *own_shape = (int32_t)i;
    }
    return first;
}

static bool opposes(const touch *at, carom_vec3 motion)
{
    return is_zero(motion) || dot(at->normal, unit(motion)) < -TOLERANCE;
}

/* The sweep passes through what the body is still inside, but the body may go no deeper. */
static bool is_stuck(const test *run, carom_vec3 motion)
{
    find_touches(run, run->pose);
    for (const touch *at = run->touches->items; at < run->touches->items + run->touches->count; at++)
        if (at->distance < 0 && opposes(at, motion)) return true;
    return false;
}

static int32_t report(const test *run, carom_vec3 motion, int32_t most, gd_MotionCollision *collisions)
{
    int32_t count = 0;
    for (const touch *at = run->touches->items; at < run->touches->items + run->touches->count && count < most; at++) {
        if (!opposes(at, motion)) continue;
        object *const other = rid_get(at->other, BODY);
        collisions[count++] = (gd_MotionCollision){
            .position = at->point,
            .normal = at->normal,
            .collider_velocity = body_velocity_at(other, other->velocity, sub(at->point, other->transform.origin)),
            .collider_angular_velocity = other->velocity.angular,
            .depth = run->margin - at->distance,
            .local_shape = at->own_shape,
            .collider_id = at->other_instance,
            .collider = at->other,
            .collider_shape = at->other_shape};
    }
    return count;
}

bool body_test_motion(object *o, gd_transform from, carom_vec3 motion, float margin, int32_t max_collisions,
                      bool collide_separation_ray, bool recovery_as_collision, gd_MotionResult *result)
{
    if (!o->space || !isfinite(length(motion))) {
        GD_ERROR(o->space ? "The motion is not finite." : "A body cannot be moved until it is in a space.");
        return false;
    }
    space_commit(o->space);
    test run = {o, filter_for_body(o), pose_of(from, NULL), fmaxf(margin, MIN_MARGIN), &o->space->touches};
    run.filter.accept = blocks_test;
    gd_MotionResult unwanted;
    if (!result) result = &unwanted;
    const int32_t room = (int32_t)(sizeof result->collisions / sizeof *result->collisions);
    const int32_t most = max_collisions < 1 ? 1 : max_collisions > room ? room : max_collisions;

    carom_vec3 recovery = ZERO;
    const bool was_touching = recover(&run, &recovery);
    int32_t own_shape = 0;
    carom_hit hit = {.fraction = 1};
    if (length(recovery) > run.margin && !is_zero(motion) && is_stuck(&run, motion))
        hit.fraction = 0;
    else if (!is_zero(motion))
        hit = sweep(&run, motion, collide_separation_ray, &own_shape);

    result->collision_count = 0;
    if (hit.fraction < 1 || (was_touching && recovery_as_collision)) {
        find_touches(&run, moved(run.pose, scaled(motion, hit.fraction)));
        result->collision_count = report(&run, motion, most, result->collisions);
    }
    if (!result->collision_count && hit.collider.bits) {
        hit.distance = 0;
        run.touches->count = 0;
        touches_add(run.touches, o->space, own_shape, &hit);
        result->collision_count = report(&run, motion, most, result->collisions);
    }

    const bool is_stopped = result->collision_count && hit.fraction < 1;
    const float gap = fminf(SKIN * run.margin, MAX_STOP_GAP);
    result->collision_unsafe_fraction = is_stopped ? hit.fraction : 1;
    result->collision_safe_fraction = is_stopped ? fmaxf(hit.fraction - gap / length(motion), 0) : 1;
    result->collision_depth = result->collision_count ? result->collisions[0].depth : 0;
    result->travel = add(recovery, scaled(motion, result->collision_safe_fraction));
    result->remainder = sub(motion, scaled(motion, result->collision_safe_fraction));
    return result->collision_count > 0;
}
