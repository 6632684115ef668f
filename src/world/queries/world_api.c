/* The public calls for ray casts, shape casts, distance and overlap queries on a world. */
#include "world/queries/arguments.h"

/* A public call in progress. The standard float mode is in force from open_query until close_query. */
typedef struct query_call {
    crm_call call;
    const carom_world *world;
    crm_float_mode host_mode;
    crm_query query;
    crm_hit_list *hits; /* by the end, its count must be that of the hits found */
} query_call;

static bool open_query(query_call *state, const char *name, const carom_world *world, const carom_query_filter *filter,
                       const char *hits_field, crm_hit_list *hits)
{
    state->call = CRM_WORLD_CALL(world);
    state->call.name = name;
    state->world = world;
    state->host_mode = crm_float_mode_enter();
    state->hits = hits;
    state->query.filter.accept = NULL;
    if (!crm_check_world(&state->call, world)) return false;
    const bool is_valid = crm_open_query(&state->call, world, "filter", filter, &state->query);
    if (state->query.filter.accept) crm_world_begin_reading(world);
    return is_valid && crm_check_hits(&state->call, hits_field, hits);
}

static carom_status close_query(const query_call *state)
{
    if (state->call.status == CAROM_OK) crm_describe_hits(&state->query, state->hits, state->hits->count);
    if (state->query.filter.accept) crm_world_end_reading(state->world);
    crm_float_mode_restore(state->host_mode);
    return state->call.status;
}

static carom_status cast_rays(const char *name, const carom_world *world, const carom_ray *rays, size_t ray_size,
                              const carom_query_filter *filter, crm_hit_mode wanted, crm_hit_list *hits)
{
    query_call state;
    if (open_query(&state, name, world, filter, "hits", hits) &&
        crm_check_rays(&state.call, rays, ray_size, hits->capacity))
        crm_ray_caster_for(world->backend)->cast(&state.query, rays, hits->capacity, wanted, state.hits);
    return close_query(&state);
}

carom_status carom_world_cast_rays_sized(const carom_world *world, const carom_ray *rays, size_t ray_size, size_t count,
                                         const carom_query_filter *filter, carom_ray_hit *hits, size_t hit_size)
{
    return cast_rays("carom_world_cast_rays", world, rays, ray_size, filter, CRM_CLOSEST_HIT,
                     &(crm_hit_list){hits, hit_size, count, count});
}

carom_status carom_world_cast_rays_any_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                             size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                             size_t hit_size)
{
    return cast_rays("carom_world_cast_rays_any", world, rays, ray_size, filter, CRM_ANY_HIT,
                     &(crm_hit_list){hits, hit_size, count, count});
}

carom_status carom_world_cast_rays_all_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                             size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                             size_t hit_size, size_t capacity, size_t *ends)
{
    query_call state;
    crm_hit_list list = {hits, hit_size, capacity, 0};
    if (!(open_query(&state, "carom_world_cast_rays_all", world, filter, "hits", &list) &&
          crm_check_rays(&state.call, rays, ray_size, count) &&
          (count == 0 || crm_check_pointer(&state.call, "ends", ends))))
        return close_query(&state);
    for (size_t i = 0, total = 0; i < count; i++) {
        crm_hit_list own = {NULL, hit_size, 0, 0};
        if (total < capacity) own = (crm_hit_list){crm_hit_at(state.hits, total), hit_size, capacity - total, 0};
        crm_ray_caster_for(world->backend)->cast(&state.query, &rays[i], 1, CRM_ALL_HITS, &own);
        crm_hits_sort(&own);
        total += own.count;
        ends[i] = state.hits->count = total;
    }
    return close_query(&state);
}

static void find_all(query_call *state, const crm_probe *probe, size_t *count)
{
    if (!crm_check_pointer(&state->call, "count", count)) return;
    crm_probe_kernels_for(state->world->backend)->run(&state->query, probe, CRM_ALL_HITS, state->hits);
    crm_hits_sort(state->hits);
    *count = state->hits->count;
}

static carom_status query_closest(const char *name, const carom_world *world, const carom_probe *given,
                                  crm_probe *probe, const carom_query_filter *filter, crm_hit_list *hit)
{
    query_call state;
    if (open_query(&state, name, world, filter, "hit", hit) && crm_read_probe(&state.call, given, probe))
        crm_probe_kernels_for(world->backend)->run(&state.query, probe, CRM_CLOSEST_HIT, state.hits);
    return close_query(&state);
}

static carom_status query_all(const char *name, const carom_world *world, const carom_probe *given, crm_probe *probe,
                              const carom_query_filter *filter, crm_hit_list *hits, size_t *count)
{
    query_call state;
    if (open_query(&state, name, world, filter, "hits", hits) && crm_read_probe(&state.call, given, probe))
        find_all(&state, probe, count);
    return close_query(&state);
}

carom_status carom_world_cast_shape_sized(const carom_world *world, const carom_probe *probe, carom_vec3 translation,
                                          const carom_query_filter *filter, carom_hit *hit, size_t hit_size)
{
    return query_closest("carom_world_cast_shape", world, probe,
                         &(crm_probe){.type = CRM_PROBE_CAST, .translation = translation}, filter,
                         &(crm_hit_list){hit, hit_size, 1, 1});
}

/* The first probe's size is the array's stride. */
static bool read_cast(crm_call *call, const carom_probe *probes, const carom_vec3 *translations, size_t index,
                      crm_probe *probe)
{
    crm_call quiet = {.name = ""};
    *probe = (crm_probe){.type = CRM_PROBE_CAST, .translation = translations[index]};
    const carom_probe *const given = (const void *)((const char *)probes + index * probes->size);
    return (crm_read_probe(&quiet, given, probe) &&
            crm_check_range(&quiet, "probe.size", given->size, probes->size, probes->size)) ||
           crm_fail_at_index(call, &quiet, "probes", index);
}

carom_status carom_world_cast_shapes_sized(const carom_world *world, const carom_probe *probes,
                                           const carom_vec3 *translations, size_t count,
                                           const carom_query_filter *filter, carom_hit *hits, size_t hit_size)
{
    query_call state;
    crm_hit_list list = {hits, hit_size, count, count};
    crm_probe probe;
    bool is_valid = open_query(&state, "carom_world_cast_shapes", world, filter, "hits", &list) &&
                    (count == 0 || (crm_check_pointer(&state.call, "probes", probes) &&
                                    crm_check_pointer(&state.call, "translations", translations)));
    for (size_t i = 0; is_valid && i < count; i++) is_valid = read_cast(&state.call, probes, translations, i, &probe);
    for (size_t i = 0; is_valid && i < count; i++) {
        read_cast(&state.call, probes, translations, i, &probe);
        crm_probe_kernels_for(world->backend)
            ->run(&state.query, &probe, CRM_CLOSEST_HIT, &(crm_hit_list){crm_hit_at(state.hits, i), hit_size, 1, 0});
    }
    return close_query(&state);
}

carom_status carom_world_cast_shape_all_sized(const carom_world *world, const carom_probe *probe,
                                              carom_vec3 translation, const carom_query_filter *filter, carom_hit *hits,
                                              size_t hit_size, size_t capacity, size_t *count)
{
    return query_all("carom_world_cast_shape_all", world, probe,
                     &(crm_probe){.type = CRM_PROBE_CAST, .translation = translation}, filter,
                     &(crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_find_closest_sized(const carom_world *world, const carom_probe *probe, float max_distance,
                                            const carom_query_filter *filter, carom_hit *hit, size_t hit_size)
{
    return query_closest("carom_world_find_closest", world, probe,
                         &(crm_probe){.type = CRM_PROBE_DISTANCE, .max_distance = max_distance}, filter,
                         &(crm_hit_list){hit, hit_size, 1, 1});
}

carom_status carom_world_find_within_sized(const carom_world *world, const carom_probe *probe, float max_distance,
                                           const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                           size_t capacity, size_t *count)
{
    return query_all("carom_world_find_within", world, probe,
                     &(crm_probe){.type = CRM_PROBE_DISTANCE, .max_distance = max_distance}, filter,
                     &(crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_overlap_shape_sized(const carom_world *world, const carom_probe *probe,
                                             const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                             size_t capacity, size_t *count)
{
    return query_all("carom_world_overlap_shape", world, probe, &(crm_probe){.type = CRM_PROBE_OVERLAP}, filter,
                     &(crm_hit_list){hits, hit_size, capacity, 0}, count);
}

carom_status carom_world_overlap_box_sized(const carom_world *world, carom_pos low, carom_pos high,
                                           const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                           size_t capacity, size_t *count)
{
    query_call state;
    crm_hit_list list = {hits, hit_size, capacity, 0};
    if (!(open_query(&state, "carom_world_overlap_box", world, filter, "hits", &list) &&
          crm_check_position(&state.call, "low", low) &&
          crm_check_range(&state.call, "high.x", high.x, low.x, CAROM_MAX_COORDINATE) &&
          crm_check_range(&state.call, "high.y", high.y, low.y, CAROM_MAX_COORDINATE) &&
          crm_check_range(&state.call, "high.z", high.z, low.z, CAROM_MAX_COORDINATE)))
        return close_query(&state);
    const carom_shape box = {.geometry = {vec3_scale(pos_sub(high, low), 0.5f), 0}, .kind = CRM_BOX};
    const carom_pos centre = {(low.x + high.x) / 2, (low.y + high.y) / 2, (low.z + high.z) / 2};
    find_all(&state, &(crm_probe){.type = CRM_PROBE_OVERLAP, .shape = &box, .position = centre, .rotation.w = 1},
             count);
    return close_query(&state);
}

carom_status carom_world_overlap_point_sized(const carom_world *world, carom_pos point,
                                             const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                             size_t capacity, size_t *count)
{
    query_call state;
    crm_hit_list list = {hits, hit_size, capacity, 0};
    if (open_query(&state, "carom_world_overlap_point", world, filter, "hits", &list) &&
        crm_check_position(&state.call, "point", point))
        find_all(&state,
                 &(crm_probe){.type = CRM_PROBE_OVERLAP, .shape = &crm_point_shape, .position = point, .rotation.w = 1},
                 count);
    return close_query(&state);
}
