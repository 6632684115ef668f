/* The public calls that query one shape. It stands in stores of one body and one collider, on the stack, so that the
 * world's kernels serve it. */
#include "world/queries/arguments.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define DECLARE_TWO_ROWS(type, name) type name[2];
#define POINT_AT_BODY_CELLS(type, name) .name = body.name,
#define POINT_AT_COLLIDER_CELLS(type, name) .name = collider.name,
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct request {
    const carom_shape *shape;
    const carom_pose *pose;
    const carom_query_filter *filter;
    crm_hit_list hit;
    const carom_ray *ray; /* if NULL, the query is the probe's */
    crm_probe probe;
} request;

static void run(carom_backend backend, request *wanted, const carom_query_filter *filter)
{
    struct {
        CRM_BODY_COLUMNS(DECLARE_TWO_ROWS)
    } body = {.position[1].at = wanted->pose->position, .rotation[1] = quat_normalize(wanted->pose->rotation)};
    struct {
        CRM_COLLIDER_COLUMNS(DECLARE_TWO_ROWS)
    } collider = {.body[1] = 1,
                  .flags[1] = wanted->shape->kind,
                  .material[1].friction = CRM_DEFAULT_FRICTION,
                  .source[1].shape = (carom_shape *)wanted->shape};
    collider.placement[1].rotation = QUAT_IDENTITY;
    crm_place_shape(&collider.placement[1], &collider.source[1], vec3_splat(0));
    crm_slot slots[2] = {[1] = {.generation = 1, .row = 1}};
    const crm_bodies bodies = {CRM_BODY_COLUMNS(POINT_AT_BODY_CELLS).ids.slots = {slots, 2, 2}};
    const crm_colliders colliders = {CRM_COLLIDER_COLUMNS(POINT_AT_COLLIDER_CELLS).ids.slots = {slots, 2, 2}};

    crm_query query = {&bodies, &colliders, .only_collider = 1, .filter = carom_query_filter_default()};
    query.filter.skip_inside = filter->skip_inside;
    query.filter.hit_backs = filter->hit_backs;
    if (wanted->ray)
        crm_ray_caster_for(backend)->cast(&query, wanted->ray, 1, CRM_CLOSEST_HIT, &wanted->hit);
    else
        crm_probe_kernels_for(backend)->run(&query, &wanted->probe, CRM_CLOSEST_HIT, &wanted->hit);
    crm_describe_hits(&query, &wanted->hit, 1);
}

static carom_status check_and_run(crm_call *call, request *wanted)
{
    carom_backend backend;
    carom_query_filter filter;
    if (crm_check_pointer(call, "shape", wanted->shape) && crm_check_pointer(call, "pose", wanted->pose) &&
        crm_check_position(call, "pose.position", wanted->pose->position) &&
        crm_check_rotation(call, "pose.rotation", wanted->pose->rotation) &&
        crm_read_filter(call, "filter", wanted->filter, &filter) && crm_check_hits(call, "hit", &wanted->hit) &&
        crm_choose_backend(call, "backend", CAROM_BACKEND_AUTO, &backend))
        run(backend, wanted, &filter);
    return call->status;
}

carom_status carom_shape_cast_ray_sized(const carom_shape *shape, const carom_pose *pose, const carom_ray *ray,
                                        size_t ray_size, const carom_query_filter *filter, carom_hit *hit,
                                        size_t hit_size)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_cast_ray_sized, shape, pose, ray, ray_size, filter, hit, hit_size);
    crm_call call = {.name = "carom_shape_cast_ray"};
    if (!(crm_check_pointer(&call, "ray", ray) && crm_check_rays(&call, ray, ray_size, 1))) return call.status;
    return check_and_run(&call, &(request){shape, pose, filter, {hit, hit_size, 1, 0}, .ray = ray});
}

carom_status carom_shape_cast_shape_sized(const carom_shape *shape, const carom_pose *pose, const carom_probe *probe,
                                          carom_vec3 translation, const carom_query_filter *filter, carom_hit *hit,
                                          size_t hit_size)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_cast_shape_sized, shape, pose, probe, translation, filter, hit, hit_size);
    crm_call call = {.name = "carom_shape_cast_shape"};
    request wanted = {
        shape, pose, filter, {hit, hit_size, 1, 0}, .probe = {CRM_PROBE_CAST, .translation = translation}};
    return crm_read_probe(&call, probe, &wanted.probe) ? check_and_run(&call, &wanted) : call.status;
}

carom_status carom_shape_find_closest_sized(const carom_shape *shape, const carom_pose *pose, const carom_probe *probe,
                                            float max_distance, carom_hit *hit, size_t hit_size)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_find_closest_sized, shape, pose, probe, max_distance, hit, hit_size);
    crm_call call = {.name = "carom_shape_find_closest"};
    request wanted = {
        shape, pose, NULL, {hit, hit_size, 1, 0}, .probe = {CRM_PROBE_DISTANCE, .max_distance = max_distance}};
    return crm_read_probe(&call, probe, &wanted.probe) ? check_and_run(&call, &wanted) : call.status;
}
