/* A mover's queries of the world. */
#include "mover/queries.h"

#include "body/mass.h"

enum { MAX_PENETRATIONS = 8 }; /* that can block one cast; six characters fit around a seventh */

static bool is_light(const crm_move *move, uint32_t collider)
{
    const crm_colliders *const colliders = &move->world->colliders;
    if ((colliders->flags[collider] & (CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_CHARACTER)) != CRM_COLLIDER_DYNAMIC)
        return false;
    const crm_bodies *const bodies = &move->world->bodies;
    const uint32_t row = crm_body_row(bodies, colliders->body[collider]);
    return bodies->joint_count[row] == 0 &&
           CRM_LIGHT_BODY_RATIO * crm_mass_of(bodies, colliders, row).mass < move->gait.def.mass;
}

/* A light body must lie flat, be no higher than a step, and not be on its way past. */
bool crm_mover_can_stand_on(const crm_move *move, uint32_t collider)
{
    const crm_colliders *const colliders = &move->world->colliders;
    if (!is_light(move, collider) || colliders->body[collider] == (uint32_t)move->mover->ground_body.bits) return true;
    const crm_bodies *const bodies = &move->world->bodies;
    const uint32_t row = crm_body_row(bodies, colliders->body[collider]);
    const crm_placement *const placement = &colliders->placement[collider];
    const carom_vec3 up =
        quat_rotate(quat_inverse(quat_mul(bodies->rotation[row], placement->rotation)), move->gait.def.up);
    const carom_vec3 core = placement->geometry.core;
    const float half_height = vec3_dot(vec3_abs(up), core), half_length = max_float(core.x, max_float(core.y, core.z));
    const float speed = vec3_length(vec3_sub(bodies->velocity[row].linear, move->mover->ground_velocity));
    const carom_pos centre = pos_add(bodies->position[row].at, quat_rotate(bodies->rotation[row], placement->offset));
    const float top = height_over_feet(move, centre) + half_height;
    return placement->geometry.radius == 0 && 1.5f * half_height < half_length && top < move->gait.def.step_height &&
           speed < CRM_DEBRIS_SPEED * move->gait.radius;
}

/* A character on the mover's head gives way to it, or else it would be a ceiling that pins the mover. */
static bool is_overhead(const crm_move *move, const crm_placement *placement, uint32_t row)
{
    const float centre = height_of(move, pos_sub(move->world->bodies.position[row].at, move->mover->position));
    return centre - (placement->max_extent + placement->geometry.radius) > move->gait.half_height;
}

static bool is_solid(void *context, carom_collider_id id, carom_body_id body)
{
    const crm_move *const move = context;
    const crm_colliders *const colliders = &move->world->colliders;
    const uint32_t collider = (uint32_t)id.bits, flags = colliders->flags[collider];
    if (body.bits == move->mover->body.bits) return false;
    /* A mover that has started afresh may stand in its own old body. */
    if (flags & CRM_COLLIDER_OF_MOVER && !move->own_row &&
        !(move->world->bodies.flags[row_of_body(move, body)] & CRM_BODY_HAS_MOVED))
        return false;
    if (flags & CRM_COLLIDER_DYNAMIC) {
        const crm_placement *const placement = &colliders->placement[collider];
        if (flags & CRM_COLLIDER_CHARACTER && (move->jostles || is_overhead(move, placement, row_of_body(move, body))))
            return false;
        const bool is_grit = 4 * (placement->max_extent + placement->geometry.radius) < move->gait.radius;
        if (is_grit ? is_light(move, collider)
                    : (move->seeks_ground || move->ploughs) && !crm_mover_can_stand_on(move, collider))
            return false;
    }
    const carom_query_filter *const filter = &move->gait.query.filter;
    return !filter->accept || filter->accept(filter->context, id, body);
}

void crm_mover_open_queries(crm_move *move)
{
    move->query = move->gait.query;
    move->query.filter.accept = is_solid;
    move->query.filter.context = move;
    move->query.trees[0] = move->query.trees[1] = NULL;
    move->query.lookahead = move->dt;
}

static bool run_probe(const crm_move *move, const crm_query *query, crm_probe probe, carom_hit *hit)
{
    if (!probe.shape) probe.shape = move->gait.def.shape;
    probe.rotation = move->gait.rotation;
    crm_probe_kernels_for(move->world->backend)
        ->run(query, &probe, CRM_CLOSEST_HIT, &(crm_hit_list){hit, sizeof *hit, 1, 0});
    return hit->collider.bits;
}

static void cast_rays(const crm_move *move, const crm_query *query, const carom_ray *rays, size_t count,
                      carom_hit *hits)
{
    crm_ray_caster_for(move->world->backend)
        ->cast(query, rays, count, CRM_CLOSEST_HIT, &(crm_hit_list){hits, sizeof *hits, count, 0});
}

bool crm_mover_cast(const crm_move *move, const crm_query *query, carom_pos from, carom_vec3 displacement,
                    carom_hit *hit)
{
    return run_probe(move, query, (crm_probe){CRM_PROBE_CAST, .position = from, .translation = displacement}, hit);
}

bool crm_mover_cast_with_skin(const crm_move *move, carom_pos from, carom_vec3 displacement, carom_hit *hit)
{
    const carom_shape *const own = move->gait.def.shape;
    const carom_shape grown = {.geometry = {own->geometry.core, move->gait.radius + move->gait.skin},
                               .kind = own->kind};
    return run_probe(move, &move->query, (crm_probe){CRM_PROBE_CAST, &grown, from, .translation = displacement}, hit);
}

/* A shape that the mover already penetrates blocks it only from going deeper. A dynamic one is no ground on that
 * account. */
static bool is_passable(const crm_move *move, const carom_hit *hit, carom_vec3 displacement)
{
    return hit->started_inside &&
           (vec3_dot(hit->normal, displacement) > -1e-3f * vec3_length(displacement) ||
            (move->seeks_ground && move->world->colliders.flags[(uint32_t)hit->collider.bits] & CRM_COLLIDER_DYNAMIC &&
             !is_walkable(move, hit->normal)));
}

/* For a mover that may leave the deepest of its penetrations. In a crowd it has others, which may still block it. */
static bool cast_from_inside(const crm_move *move, carom_pos from, carom_vec3 path, carom_hit *hit)
{
    carom_hit hits[MAX_PENETRATIONS];
    crm_hit_list list = {hits, sizeof *hits, MAX_PENETRATIONS, 0};
    const crm_probe probe = {CRM_PROBE_CAST, move->gait.def.shape, from, move->gait.rotation, .translation = path};
    crm_probe_kernels_for(move->world->backend)->run(&move->query, &probe, CRM_ALL_HITS, &list);
    for (size_t i = 0; i < list.count && i < MAX_PENETRATIONS; i++) {
        *hit = hits[i];
        if (hit->started_inside && !is_passable(move, hit, path)) return true;
    }
    crm_query query = move->query;
    query.filter.skip_inside = true;
    return crm_mover_cast(move, &query, from, path, hit);
}

/* The cast looks a skin further than the mover goes, or short moves would creep through the skin unseen. */
float crm_mover_advance(crm_move *move, carom_pos *at, carom_vec3 displacement, carom_hit *hit)
{
    const float length = vec3_length(displacement), skin = move->gait.skin;
    const carom_vec3 direction = unit_or_zero(displacement), path = vec3_scale(direction, length + skin);
    bool is_hit = !vec3_is_zero(direction) && crm_mover_cast(move, &move->query, *at, path, hit);
    if (is_hit && is_passable(move, hit, path)) is_hit = cast_from_inside(move, *at, path, hit);
    const float closing = is_hit ? -vec3_dot(hit->normal, direction) : 0,
                distance = is_hit ? hit->fraction * (length + skin) : 0;
    const float fraction = distance * closing > skin && closing > 0 ? (distance - skin / closing) / length : 0;
    if (!is_hit || fraction >= 1) {
        hit->collider.bits = 0;
        *at = pos_add(*at, displacement);
        return 0;
    }
    *at = pos_add(*at, vec3_scale(displacement, fraction));
    return 1 - fraction;
}

/* If a triangle crosses the capsule's axis, the shortest way out is sideways, into the next triangle. So a ray down the
 * axis looks for ground, and the mover leaves that upwards. */
static void find_ground_on_axis(crm_move *move, carom_hit *hit)
{
    crm_query query = move->query;
    query.filter.skip_inside = true;
    query.filter.hit_backs = false;
    const float length = 2 * move->gait.half_height + move->gait.radius;
    const carom_ray axis = {pos_add(move->mover->position, upwards(move, move->gait.half_height)),
                            upwards(move, -length), 0};
    carom_hit ground;
    cast_rays(move, &query, &axis, 1, &ground);
    if (!ground.collider.bits) return;
    *hit = ground;
    hit->normal = move->gait.def.up;
    hit->distance = ground.distance - length;
}

/* The step parts the mover's body from dynamic ones, by their masses. Only its ground is the mover's own concern. */
static bool must_leave(void *context, carom_collider_id collider, carom_body_id body)
{
    const crm_move *const move = context;
    const uint32_t flags = move->world->colliders.flags[(uint32_t)collider.bits];
    return ((flags & (CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_CHARACTER)) != CRM_COLLIDER_DYNAMIC ||
            body.bits == move->mover->ground_body.bits) &&
           is_solid(context, collider, body);
}

bool crm_mover_find_penetration(crm_move *move, carom_hit *hit)
{
    crm_query query = move->query;
    query.filter.accept = must_leave;
    if (!run_probe(move, &query, (crm_probe){CRM_PROBE_DISTANCE, .position = move->mover->position}, hit)) return false;
    if (hit->triangle != CAROM_NO_TRIANGLE && -hit->distance > move->gait.radius - move->gait.skin)
        find_ground_on_axis(move, hit);
    return hit->distance < -move->gait.skin / 8; /* a cast may end a rounding error inside */
}

/* Casts one ray over the edge, as high as walkable ground could rise, and a second from there down to the ledge. A
 * steep slope blocks the first. */
static bool find_ledge(crm_move *move, float inset, carom_hit *edge)
{
    const carom_vec3 outwards = unit_or_zero(horizontal_part(move, edge->normal));
    const float rise = inset * move->gait.slope_sine / move->gait.slope_cosine + move->gait.skin;
    const carom_pos above = pos_add(edge->point, upwards(move, rise));
    const carom_ray rays[2] = {
        {pos_add(above, vec3_scale(outwards, move->gait.skin)), vec3_scale(outwards, -inset - move->gait.skin), 0},
        {pos_add(above, vec3_scale(outwards, -inset)), upwards(move, -2 * rise), 0},
    };
    carom_hit hits[2];
    cast_rays(move, &move->query, rays, 2, hits);
    if (hits[0].collider.bits || !hits[1].collider.bits || !is_walkable(move, hits[1].normal)) return false;
    const float climb = height_of(move, pos_sub(hits[1].point, edge->point));
    hits[1].point = pos_add(edge->point, upwards(move, max_float(climb, 0)));
    *edge = hits[1];
    return true;
}

/* The second, larger inset finds the top of a step whose nose is rounded. */
bool crm_mover_find_footing(crm_move *move, carom_hit *hit)
{
    if (is_walkable(move, hit->normal)) return true;
    return height_of(move, hit->normal) >= CRM_MIN_EDGE_NORMAL_HEIGHT &&
           (find_ledge(move, 0.1f * move->gait.radius, hit) || find_ledge(move, 0.5f * move->gait.radius, hit));
}

void crm_mover_add_contact(const crm_move *move, const carom_hit *hit, carom_vec3 stride, carom_vec3 flight)
{
    crm_plan *const plan = move->plan;
    const uint32_t collider = (uint32_t)hit->collider.bits;
    for (uint32_t i = 0; i < plan->contact_count; i++)
        if (plan->contacts[i].collider == collider && vec3_dot(plan->contacts[i].normal, hit->normal) > 0.9f) return;
    /* The ground comes last, and always has a place. */
    plan->contact_count = min_u32(plan->contact_count + 1, CAROM_MAX_MOVER_TOUCHES);
    plan->contacts[plan->contact_count - 1] =
        (crm_mover_contact){hit->point, hit->normal, stride, flight, collider, hit->triangle, hit->material_index};
}
