/* An explosion. Each collider in range gets the impulse per area, times its silhouette as seen from the centre, times
 * the share of six points within it that nothing shelters. It acts at the mean of those points.
 *
 * Of a collider that is larger than the range, only the part around its nearest point counts. So a blast under one end
 * of a plank lifts that end. */
#include "body/mass.h"
#include "query/frame.h"
#include "shape/silhouette.h"
#include "world/bodies/body_state.h"
#include "world/queries/arguments.h"

#include <carom/explosion.h>

CRM_ASSERT_ENDS_WITH(carom_explosion, reserved);

static const carom_explosion default_explosion = {
    .shields = CAROM_QUERY_STATIC | CAROM_QUERY_KINEMATIC, .radius = 1, .falloff = 1, .impulse_per_area = 100};

void carom_explosion_init(carom_explosion *def, size_t size)
{
    crm_def_write(def, size, &default_explosion, sizeof default_explosion);
}

typedef struct blast {
    carom_world *world;
    carom_explosion def;
    float range;
    crm_query query; /* of the whole world, with the user's filter */
    uint32_t target;
} blast;

/* A box in a shape's axes. */
typedef struct region {
    carom_vec3 middle, half;
} region;

static bool user_accepts(const blast *run, carom_collider_id collider, carom_body_id body)
{
    return !run->query.filter.accept || run->query.filter.accept(run->query.filter.context, collider, body);
}

/* The target's own body always does, so that where its colliders overlap, just the outermost is exposed. */
static bool stops_rays(void *context, carom_collider_id id, carom_body_id body)
{
    const blast *const run = context;
    const crm_colliders *const colliders = &run->world->colliders;
    const uint32_t collider = (uint32_t)id.bits;
    return (colliders->body[collider] == colliders->body[run->target] ||
            run->def.shields & crm_query_flag_of(colliders->flags[collider])) &&
           user_accepts(run, id, body);
}

/* Returns the share that is exposed, and sets its middle, from the explosion's centre. */
static float find_exposure(blast *run, region part, frame pose, carom_vec3 *middle)
{
    enum { POINTS = 6 };
    const carom_vec3 offsets[POINTS / 2] = {{part.half.x, 0, 0}, {0, part.half.y, 0}, {0, 0, part.half.z}};
    carom_ray rays[POINTS];
    carom_hit hits[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        const carom_vec3 point = vec3_add(part.middle, vec3_scale(offsets[i / 2], i % 2 ? 0.5f : -0.5f));
        rays[i] = (carom_ray){run->def.centre, pos_sub(point_to_world(pose, point), run->def.centre), 0};
    }
    crm_query query = run->query;
    query.filter.accept = stops_rays;
    query.filter.context = run;
    crm_ray_caster_for(run->world->backend)
        ->cast(&query, rays, POINTS, CRM_CLOSEST_HIT, &(crm_hit_list){hits, sizeof *hits, POINTS, 0});
    float count = 0;
    carom_vec3 sum = vec3_splat(0);
    for (size_t i = 0; i < POINTS; i++) {
        if (hits[i].collider.bits && (uint32_t)hits[i].collider.bits != run->target) continue;
        sum = vec3_add(sum, rays[i].translation);
        count++;
    }
    *middle = vec3_scale(sum, 1 / max_float(count, 1));
    return count / POINTS;
}

/* From 1 down to 0. Also finds the target's nearest point. */
static float find_strength(const blast *run, carom_pos *nearest)
{
    const crm_probe probe = {CRM_PROBE_DISTANCE, &crm_point_shape, run->def.centre, QUAT_IDENTITY,
                             .max_distance = run->range};
    const crm_query query = {run->query.bodies, run->query.colliders, .only_collider = run->target,
                             .filter = carom_query_filter_default()};
    carom_hit hit;
    crm_probe_kernels_for(run->world->backend)
        ->run(&query, &probe, CRM_CLOSEST_HIT, &(crm_hit_list){&hit, sizeof hit, 1, 0});
    *nearest = hit.point;
    if (!hit.collider.bits || hit.distance >= run->range) return 0;
    return hit.distance <= run->def.radius ? 1 : (run->range - (float)hit.distance) / run->def.falloff;
}

static carom_vec3 least_of(carom_vec3 a, carom_vec3 b)
{
    return (carom_vec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

/* The shape's bounding box, cut off at `range` from a point. If nothing is cut, its middle is the centre of mass. */
static region part_around(const carom_shape *shape, carom_vec3 point, float range)
{
    const carom_vec3 half = vec3_add(shape->geometry.core, vec3_splat(shape->geometry.radius));
    const carom_vec3 at = vec3_sub(point, shape->centre), reach = vec3_splat(range);
    const carom_vec3 above = least_of(half, vec3_add(reach, at)), below = least_of(half, vec3_sub(reach, at));
    const carom_vec3 middle = vec3_add(shape->centre_of_mass, vec3_scale(vec3_sub(above, below), 0.5f));
    return (region){middle, vec3_abs(vec3_scale(vec3_add(above, below), 0.5f))};
}

/* It is the filter of an overlap query, and accepts nothing. What it changes, no query reads. */
static bool push(void *context, carom_collider_id id, carom_body_id body)
{
    blast *const run = context;
    carom_world *const world = run->world;
    const uint32_t collider = run->target = (uint32_t)id.bits, row = crm_body_row(&world->bodies, (uint32_t)body.bits);
    if (!(world->colliders.flags[collider] & CRM_COLLIDER_DYNAMIC && user_accepts(run, id, body))) return false;
    carom_pos nearest;
    const float strength = find_strength(run, &nearest);
    if (strength == 0) return false;

    const carom_shape *const shape = world->colliders.source[collider].shape;
    const frame pose = crm_frame_of(&run->query, collider);
    const carom_quat inverse = quat_inverse(pose.rotation);
    const region part = part_around(shape, quat_rotate(inverse, pos_sub(nearest, pose.origin)), run->range);
    const carom_vec3 offset = pos_sub(point_to_world(pose, part.middle), run->def.centre);
    const float distance = vec3_length(offset);
    carom_vec3 middle;
    const float exposure = distance > CAROM_MIN_LENGTH ? find_exposure(run, part, pose, &middle) : 0;
    if (exposure == 0) return false;

    const carom_vec3 direction = vec3_scale(offset, 1 / distance), along = quat_rotate(inverse, direction);
    const float area = min_float(crm_silhouette_area(shape, along), crm_box_silhouette_area(part.half, along));
    crm_mass_update(&world->bodies, &world->colliders, row);
    crm_world_apply_impulse(world, row, vec3_scale(direction, run->def.impulse_per_area * area * exposure * strength),
                            vec3_add(pos_sub(run->def.centre, world->bodies.position[row].at), middle));
    return false;
}

carom_status carom_world_explode(carom_world *world, const carom_explosion *explosion, const carom_query_filter *filter)
{
    CRM_USE_STANDARD_FLOATS(carom_world_explode, world, explosion, filter);
    crm_call call = CRM_WORLD_CALL(world);
    blast run = {.world = world, .def = default_explosion};
    const carom_explosion *const def = &run.def;
    crm_query targets;
    if (!(crm_check_world(&call, world) && CRM_DEF_READ(&call, "explosion", explosion, &run.def, carom_explosion) &&
          crm_check_range(&call, "explosion.shields", def->shields, 0, CAROM_QUERY_ANY_MOTION) &&
          crm_check_position(&call, "explosion.centre", def->centre) &&
          crm_check_range(&call, "explosion.radius", def->radius, 0, CAROM_MAX_LENGTH) &&
          crm_check_range(&call, "explosion.falloff", def->falloff, 0, CAROM_MAX_LENGTH) &&
          crm_check_range(&call, "explosion.impulse_per_area", def->impulse_per_area, -1e12, 1e12) &&
          crm_check_range(&call, "explosion.reserved", def->reserved, 0, 0) &&
          crm_open_query(&call, world, "filter", filter, &targets) &&
          crm_open_query(&call, world, "filter", NULL, &run.query)))
        return call.status;
    run.range = def->radius + def->falloff;
    targets.filter.hit_sensors = false;
    run.query.filter = targets.filter;
    run.query.filter.motions = CAROM_QUERY_ANY_MOTION;
    run.query.filter.only_body.bits = 0;
    run.query.filter.skip_inside = true;
    targets.filter.accept = push;
    targets.filter.context = &run;
    targets.trees[2] = NULL; /* the static one */
    const crm_probe probe = {CRM_PROBE_OVERLAP, &crm_point_shape, def->centre, QUAT_IDENTITY,
                             .max_distance = run.range};
    crm_world_begin_reading(world);
    crm_probe_kernels_for(world->backend)->run(&targets, &probe, CRM_ALL_HITS, &(crm_hit_list){0});
    crm_world_end_reading(world);
    return CAROM_OK;
}
