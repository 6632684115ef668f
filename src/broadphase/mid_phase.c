/* Queries a mesh's BVH for the triangles near another collider.
 *
 * For a convex shape, a static or sleeping mesh is queried with the shape's fat AABB, so the pairs last as long as that
 * AABB. An awake mesh is queried in every step, with the shape's OBB swept by that step's relative motion. So is any
 * mesh after an impact, when every triangle that is found must be swept. */
#include "broadphase/mid_phase.h"

#include "core/assert.h"
#include "core/tuning.h"

typedef struct triangle_query {
    const crm_broad_phase *broad;
    const crm_pair_query *query;
    crm_pair_buffer *buffer;
    uint32_t a, b;
} triangle_query;

/* At the start of a step an existing pair is only stamped with the query count, which keeps it from being pruned. */
static void report_pair(const triangle_query *job, uint32_t triangle_a, uint32_t triangle_b)
{
    const crm_pairs *const pairs = &job->broad->pairs;
    const crm_triangle_ids triangles = {triangle_a, triangle_b,
                                        crm_query_count_of(job->broad->colliders, job->a, job->b)};
    const uint32_t pair = crm_pairs_find_triangles(pairs, job->a, job->b, triangles);
    if (pair == CRM_NO_PAIR)
        crm_pair_buffer_push(
            job->buffer, (crm_found_pair){crm_describe_pair(job->broad->colliders, job->a, job->b, triangles), pair});
    else if (job->query->all_pairs)
        crm_pair_buffer_push(
            job->buffer,
            (crm_found_pair){{.a = job->a, .b = job->b, .triangles = triangles, .flags = CRM_PAIR_TRIANGLES}, pair});
    else
        pairs->triangles[pair].query_count = triangles.query_count;
}

static bool visit_both(void *context, uint32_t triangle_a, const uint32_t *triangles_b, uint32_t count)
{
    const triangle_query *const job = context;
    for (uint32_t i = 0; i < count; i++)
        crm_pairs_prefetch(&job->broad->pairs,
                           crm_pair_hash(job->a, job->b, (crm_triangle_ids){.a = triangle_a, .b = triangles_b[i]}));
    for (uint32_t i = 0; i < count; i++) report_pair(job, triangle_a, triangles_b[i]);
    return true;
}

static bool visit_b(void *context, const uint32_t *triangles, uint32_t count)
{
    return visit_both(context, 0, triangles, count);
}

static bool visit_a(void *context, const uint32_t *triangles, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) report_pair(context, triangles[i], 0);
    return true;
}

/* The pose of a collider's shape at the start of the step, and a bound on its motion for the rest of the step. */
typedef struct shape_path {
    carom_pos origin;
    carom_quat rotation;
    carom_vec3 from, to; /* displacements from that pose */
    float arc;           /* how far rotation can move a point of the core */
} shape_path;

static shape_path path_of(const crm_broad_phase *broad, uint32_t collider, const crm_pair_query *query)
{
    const crm_bodies *const bodies = broad->bodies;
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t row = crm_body_row(bodies, colliders->body[collider]);
    shape_path path = {.origin = crm_collider_world_point(bodies, colliders, collider, vec3_splat(0)),
                       .rotation = quat_mul(bodies->rotation[row], colliders->placement[collider].rotation),
                       .to = colliders->motion_bound[collider].next_translation,
                       .arc = colliders->motion_bound[collider].next_arc};
    if (!query->all_pairs || row < bodies->first_moving) return path;

    const float time_left = query->step->dt - query->substep_start;
    const crm_motion velocity = bodies->velocity[row];
    crm_motion displacement = bodies->displacement[row];
    /* The solver may have deferred the body. */
    if (vec3_is_zero(displacement.linear) && vec3_is_zero(displacement.angular))
        displacement = (crm_motion){.linear = vec3_scale(velocity.linear, query->substep_start),
                                    .angular = vec3_scale(velocity.angular, query->substep_start)};
    /* The rotation is that of the last impact. As in aabbs.c, a part is bounded about its own centre if that is better.
     */
    const crm_placement *const shape = &colliders->placement[collider];
    const carom_vec3 turned = vec3_sub(displacement.angular, bodies->checkpoint[row].angle),
                     turn = vec3_add(turned, vec3_scale(velocity.angular, time_left));
    const float angle = max_float(vec3_length(turned), vec3_length(turn)),
                arc = min_float(angle, 2) * shape->max_extent,
                own_arc = angle * (vec3_length(shape->geometry.core) + angle * vec3_length(shape->offset));
    const carom_vec3 arm = own_arc < arc ? quat_rotate(bodies->rotation[row], shape->offset) : vec3_splat(0);
    path.from = vec3_add(displacement.linear, vec3_cross(turned, arm));
    path.to = vec3_add(vec3_add(displacement.linear, vec3_scale(velocity.linear, time_left)), vec3_cross(turn, arm));
    path.arc = min_float(arc, own_arc);
    return path;
}

static crm_mesh_sweep sweep_in_mesh_frame(const triangle_query *job, uint32_t collider, uint32_t mesh)
{
    const shape_path own = path_of(job->broad, collider, job->query), mesh_path = path_of(job->broad, mesh, job->query);
    const carom_quat to_mesh = quat_inverse(mesh_path.rotation);
    const carom_vec3 from = vec3_sub(own.from, mesh_path.from), to = vec3_sub(own.to, mesh_path.to);
    const carom_vec3 middle = vec3_add(pos_sub(own.origin, mesh_path.origin), vec3_scale(vec3_add(from, to), 0.5f));
    const float size = crm_pair_size(job->broad->colliders, job->a, job->b);
    return (crm_mesh_sweep){quat_mul(to_mesh, own.rotation), quat_rotate(to_mesh, middle),
                            quat_rotate(to_mesh, vec3_scale(vec3_sub(to, from), 0.5f)),
                            own.arc + mesh_path.arc + size * CRM_SPECULATIVE_MARGIN + job->query->step->fall_distance};
}

static crm_obb fat_aabb_in_mesh_frame(const triangle_query *job, uint32_t collider, uint32_t mesh)
{
    const shape_path mesh_path = path_of(job->broad, mesh, job->query);
    const float *const low = job->broad->colliders->aabb[collider].low, *const high =
                                                                            job->broad->colliders->aabb[collider].high;
    const carom_pos centre = {((double)low[0] + high[0]) / 2, ((double)low[1] + high[1]) / 2,
                              ((double)low[2] + high[2]) / 2};
    const carom_quat to_mesh = quat_inverse(mesh_path.rotation);
    return (crm_obb){quat_rotate(to_mesh, pos_sub(centre, mesh_path.origin)),
                     {(high[0] - low[0]) / 2, (high[1] - low[1]) / 2, (high[2] - low[2]) / 2},
                     to_mesh};
}

void crm_find_triangle_pairs(const crm_broad_phase *broad, uint32_t first, uint32_t second, const crm_pair_query *query,
                             crm_pair_buffer *buffer)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t a = crm_comes_first(colliders, first, second) ? first : second, b = first ^ second ^ a;
    const carom_shape *const shape_a = colliders->source[a].shape, *const shape_b = colliders->source[b].shape;
    CRM_ASSERT(shape_a->kind == CRM_TRIANGLE || shape_b->kind == CRM_TRIANGLE);
    triangle_query job = {broad, query, buffer, a, b};
    if (shape_b->kind == CRM_PLANE) {
        const crm_mesh_sweep plane = sweep_in_mesh_frame(&job, b, a);
        const crm_obb below = crm_obb_below_plane(shape_a->mesh, &plane);
        broad->mesh_kernels->search(shape_a->mesh, &below, NULL, visit_a, &job);
    } else if (shape_a->kind == CRM_TRIANGLE) {
        const crm_mesh_sweep sweep = sweep_in_mesh_frame(&job, a, b);
        crm_mesh_query_pairs(broad->mesh_kernels, shape_a->mesh, shape_b->mesh, &sweep, visit_both, &job);
    } else if (crm_collider_is_awake(colliders->flags[b]) ||
               (query->all_pairs && !((colliders->flags[a] | colliders->flags[b]) & CRM_COLLIDER_SENSOR))) {
        const crm_mesh_sweep sweep = sweep_in_mesh_frame(&job, a, b);
        const crm_obb obb = crm_obb_of_shape(shape_a);
        crm_obb region = crm_obb_swept(&obb, &sweep);
        /* A sleeping chassis's AABB covers its wheels, and only a pair can wake it. */
        if (!query->all_pairs && colliders->flags[a] & CRM_COLLIDER_ASLEEP &&
            broad->bodies->vehicle[crm_body_row(broad->bodies, colliders->body[a])]) {
            region = fat_aabb_in_mesh_frame(&job, a, b);
            region.half = vec3_add(region.half, vec3_splat(2 * vec3_length(sweep.half_displacement) + sweep.margin));
        }
        broad->mesh_kernels->search(shape_b->mesh, &region, NULL, visit_b, &job);
    } else {
        const crm_obb region = fat_aabb_in_mesh_frame(&job, a, b);
        broad->mesh_kernels->search(shape_b->mesh, &region, NULL, visit_b, &job);
    }
}
