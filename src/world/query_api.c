/* The public queries. */
#include "core/float_mode.h"
#include "core/sized.h"
#include "query/query.h"
#include "world/world.h"

#include <stdio.h>

CRM_ASSERT_ENDS_WITH(carom_query_filter, reserved);
CRM_ASSERT_ENDS_WITH(carom_ray, reserved);
CRM_ASSERT_ENDS_WITH(carom_ray_hit, reserved);
CRM_ASSERT_ENDS_WITH(carom_probe, rotation);

static const carom_query_filter default_filter = {.motions = CAROM_QUERY_ANY_MOTION, .mask = UINT64_MAX};
static const carom_probe default_probe = {.rotation.w = 1};
static const carom_shape point_shape = {.kind = CRM_SPHERE};

void carom_query_filter_init(carom_query_filter *def, size_t size)
{
    crm_def_write(def, size, &default_filter, sizeof default_filter);
}

void carom_probe_init(carom_probe *def, size_t size) { crm_def_write(def, size, &default_probe, sizeof default_probe); }

/* A public call under way. The host's float mode is set aside from open_query until close_query. */
typedef struct asking {
    crm_call call;
    const carom_world *world;
    crm_float_mode host_mode;
    crm_query query;
    crm_hit_list hits;
} asking;

static bool read_filter(crm_call *call, const carom_world *world, const carom_query_filter *theirs,
                        carom_query_filter *filter)
{
    *filter = default_filter;
    if (!theirs) return true;
    if (!CRM_DEF_READ(call, "filter", theirs, filter, carom_query_filter)) return false;
    for (size_t i = 0; i < sizeof filter->reserved; i++)
        if (filter->reserved[i]) return crm_check_range(call, "filter.reserved", filter->reserved[i], 0, 0);
    uint32_t slot;
    return crm_check_range(call, "filter.motions", filter->motions, 0, CAROM_QUERY_ANY_MOTION) &&
           (!filter->ignore_body.bits ||
            crm_ids_find(call, "filter.ignore_body", &world->bodies.ids, filter->ignore_body.bits, &slot));
}

static bool check_size(crm_call *call, const char *field, size_t size, size_t ours, bool is_good)
{
    if (!is_good) crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is %zu, and this library's is %zu", field, size, ours);
    return is_good;
}

static bool open_query(asking *a, const char *name, const carom_world *world, const carom_query_filter *filter,
                       const char *hits_field, crm_hit_list hits)
{
    a->call = CRM_WORLD_CALL(world);
    a->call.name = name;
    a->world = world;
    a->host_mode = crm_float_mode_enter();
    a->hits = hits;
    a->query.filter.accept = NULL;
    if (!crm_check_world(&a->call, world)) return false;
    a->query.bodies = &world->bodies;
    a->query.colliders = &world->colliders;
    a->query.trees[0] = &world->broad.moving_tree;
    a->query.trees[1] = &world->broad.sleeping_tree;
    a->query.trees[2] = &world->broad.static_tree;
    const bool is_good = read_filter(&a->call, world, filter, &a->query.filter);
    if (a->query.filter.accept) crm_world_begin_reading(world);
    return is_good && (hits.capacity == 0 || crm_check_pointer(&a->call, hits_field, hits.items)) &&
           check_size(&a->call, "hit_size", hits.hit_size, sizeof(carom_hit),
                      hits.hit_size >= sizeof(carom_hit) && hits.hit_size % _Alignof(carom_hit) == 0);
}

static carom_status close_query(const asking *a)
{
    if (a->query.filter.accept) crm_world_end_reading(a->world);
    crm_float_mode_restore(a->host_mode);
    return a->call.status;
}

static bool check_translation(crm_call *call, const char *field, carom_vec3 translation)
{
    return crm_check_vec3(call, field, translation, -CAROM_MAX_TRANSLATION, CAROM_MAX_TRANSLATION);
}

/* A quick test that passes nearly every good ray, and no bad one. */
static bool is_plainly_good(const carom_ray *ray)
{
    const carom_vec3 reach = vec3_abs(ray->translation);
    return fabs(ray->origin.x) + fabs(ray->origin.y) + fabs(ray->origin.z) <= CAROM_MAX_COORDINATE &&
           reach.x + reach.y + reach.z <= CAROM_MAX_TRANSLATION && ray->reserved == 0;
}

static bool check_ray(crm_call *call, const carom_ray *ray, size_t index)
{
    char origin[48], translation[48], reserved[48];
    (void)snprintf(origin, sizeof origin, "rays[%zu].origin", index);
    (void)snprintf(translation, sizeof translation, "rays[%zu].translation", index);
    (void)snprintf(reserved, sizeof reserved, "rays[%zu].reserved", index);
    return crm_check_position(call, origin, ray->origin) && check_translation(call, translation, ray->translation) &&
           crm_check_range(call, reserved, ray->reserved, 0, 0);
}

static bool check_rays(crm_call *call, const carom_ray *rays, size_t ray_size, size_t count)
{
    if (!((count == 0 || crm_check_pointer(call, "rays", rays)) &&
          check_size(call, "ray_size", ray_size, sizeof *rays, ray_size == sizeof *rays)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!is_plainly_good(&rays[i]) && !check_ray(call, &rays[i], i)) return false;
    return true;
}

static carom_status cast_rays(const char *name, const carom_world *world, const carom_ray *rays, size_t ray_size,
                              const carom_query_filter *filter, crm_wanted wanted, crm_hit_list hits)
{
    asking a;
    if (open_query(&a, name, world, filter, "hits", hits) && check_rays(&a.call, rays, ray_size, hits.capacity))
        crm_ray_caster_for(world->backend)->cast(&a.query, rays, hits.capacity, wanted, &a.hits);
    return close_query(&a);
}

carom_status carom_world_cast_rays_sized(const carom_world *world, const carom_ray *rays, size_t ray_size, size_t count,
                                         const carom_query_filter *filter, carom_ray_hit *hits, size_t hit_size)
{
    return cast_rays("carom_world_cast_rays", world, rays, ray_size, filter, CRM_WANT_CLOSEST,
                     (crm_hit_list){hits, hit_size, count, 0});
}

carom_status carom_world_cast_rays_any_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                             size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                             size_t hit_size)
{
    return cast_rays("carom_world_cast_rays_any", world, rays, ray_size, filter, CRM_WANT_ANY,
                     (crm_hit_list){hits, hit_size, count, 0});
}

carom_status carom_world_cast_rays_all_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                             size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                             size_t hit_size, size_t capacity, size_t *ends)
{
    asking a;
    if (!(open_query(&a, "carom_world_cast_rays_all", world, filter, "hits",
                     (crm_hit_list){hits, hit_size, capacity, 0}) &&
          check_rays(&a.call, rays, ray_size, count) && (count == 0 || crm_check_pointer(&a.call, "ends", ends))))
        return close_query(&a);
    for (size_t i = 0, total = 0; i < count; i++) {
        crm_hit_list own = {NULL, hit_size, 0, 0};
        if (total < capacity) own = (crm_hit_list){crm_hit_at(&a.hits, total), hit_size, capacity - total, 0};
        crm_ray_caster_for(world->backend)->cast(&a.query, &rays[i], 1, CRM_WANT_ALL, &own);
        crm_hits_sort(&own);
        total += own.count;
        ends[i] = total;
    }
    return close_query(&a);
}

/* Fills in the shape and the pose, and checks the rest. */
static bool read_probe(crm_call *call, const carom_probe *theirs, crm_probe *probe)
{
    carom_probe own = default_probe;
    if (!(CRM_DEF_READ(call, "probe", theirs, &own, carom_probe) &&
          crm_check_range(call, "probe.reserved", own.reserved, 0, 0) &&
          crm_check_position(call, "probe.position", own.position) &&
          crm_check_rotation(call, "probe.rotation", own.rotation) &&
          check_translation(call, "translation", probe->translation) &&
          crm_check_range(call, "max_distance", probe->max_distance, 0, CAROM_MAX_TRANSLATION)))
        return false;
    probe->shape = own.shape ? own.shape : &point_shape;
    probe->position = own.position;
    probe->rotation = quat_normalize(own.rotation);
    if (probe->shape->kind != CRM_TRIANGLE && probe->shape->kind != CRM_PLANE) return true;
    crm_fail(call, CAROM_UNSUPPORTED, "probe.shape is a mesh or a plane; use a hull or another convex shape");
    return false;
}

static void find_all(asking *a, const crm_probe *probe, size_t *count)
{
    if (!crm_check_pointer(&a->call, "count", count)) return;
    crm_prober_for(a->world->backend)->ask(&a->query, probe, CRM_WANT_ALL, &a->hits);
    crm_hits_sort(&a->hits);
    *count = a->hits.count;
}

static carom_status ask_closest(const char *name, const carom_world *world, const carom_probe *theirs, crm_probe probe,
                                const carom_query_filter *filter, crm_hit_list hit)
{
    asking a;
    if (open_query(&a, name, world, filter, "hit", hit) && read_probe(&a.call, theirs, &probe))
        crm_prober_for(world->backend)->ask(&a.query, &probe, CRM_WANT_CLOSEST, &a.hits);
    return close_query(&a);
}

static carom_status ask_all(const char *name, const carom_world *world, const carom_probe *theirs, crm_probe probe,
                            const carom_query_filter *filter, crm_hit_list hits, size_t *count)
{
    asking a;
    if (open_query(&a, name, world, filter, "hits", hits) && read_probe(&a.call, theirs, &probe))
        find_all(&a, &probe, count);
    return close_query(&a);
}

carom_status carom_world_cast_shape_sized(const carom_world *world, const carom_probe *probe, carom_vec3 translation,
                                          const carom_query_filter *filter, carom_hit *hit, size_t hit_size)
{
    return ask_closest("carom_world_cast_shape", world, probe,
                       (crm_probe){.question = CRM_ASK_CAST, .translation = translation}, filter,
                       (crm_hit_list){hit, hit_size, 1, 0});
}

carom_status carom_world_cast_shape_all_sized(const carom_world *world, const carom_probe *probe,
                                              carom_vec3 translation, const carom_query_filter *filter, carom_hit *hits,
                                              size_t hit_size, size_t capacity, size_t *count)
{
    return ask_all("carom_world_cast_shape_all", world, probe,
                   (crm_probe){.question = CRM_ASK_CAST, .translation = translation}, filter,
                   (crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_find_closest_sized(const carom_world *world, const carom_probe *probe, float max_distance,
                                            const carom_query_filter *filter, carom_hit *hit, size_t hit_size)
{
    return ask_closest("carom_world_find_closest", world, probe,
                       (crm_probe){.question = CRM_ASK_DISTANCE, .max_distance = max_distance}, filter,
                       (crm_hit_list){hit, hit_size, 1, 0});
}

carom_status carom_world_find_within_sized(const carom_world *world, const carom_probe *probe, float max_distance,
                                           const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                           size_t capacity, size_t *count)
{
    return ask_all("carom_world_find_within", world, probe,
                   (crm_probe){.question = CRM_ASK_DISTANCE, .max_distance = max_distance}, filter,
                   (crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_overlap_shape_sized(const carom_world *world, const carom_probe *probe,
                                             const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                             size_t capacity, size_t *count)
{
    return ask_all("carom_world_overlap_shape", world, probe, (crm_probe){.question = CRM_ASK_OVERLAP}, filter,
                   (crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_overlap_box_sized(const carom_world *world, carom_pos low, carom_pos high,
                                           const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                           size_t capacity, size_t *count)
{
    asking a;
    if (!(open_query(&a, "carom_world_overlap_box", world, filter, "hits",
                     (crm_hit_list){hits, hit_size, capacity, 0}) &&
          crm_check_position(&a.call, "low", low) &&
          crm_check_range(&a.call, "high.x", high.x, low.x, CAROM_MAX_COORDINATE) &&
          crm_check_range(&a.call, "high.y", high.y, low.y, CAROM_MAX_COORDINATE) &&
          crm_check_range(&a.call, "high.z", high.z, low.z, CAROM_MAX_COORDINATE)))
        return close_query(&a);
    const carom_shape box = {.geometry = {vec3_scale(pos_sub(high, low), 0.5f), 0}, .kind = CRM_BOX};
    const carom_pos centre = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    find_all(&a, &(crm_probe){.question = CRM_ASK_OVERLAP, .shape = &box, .position = centre, .rotation.w = 1}, count);
    return close_query(&a);
}

carom_status carom_world_overlap_point_sized(const carom_world *world, carom_pos point,
                                             const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                             size_t capacity, size_t *count)
{
    asking a;
    if (open_query(&a, "carom_world_overlap_point", world, filter, "hits",
                   (crm_hit_list){hits, hit_size, capacity, 0}) &&
        crm_check_position(&a.call, "point", point))
        find_all(&a,
                 &(crm_probe){.question = CRM_ASK_OVERLAP, .shape = &point_shape, .position = point, .rotation.w = 1},
                 count);
    return close_query(&a);
}
