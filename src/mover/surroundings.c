/* Blows, platforms and moving walls. */
#include "mover/surroundings.h"

#include "mover/queries.h"
#include "mover/slide.h"

static carom_pose pose_of_origin(const crm_move *move, uint32_t row, float lookahead)
{
    const carom_pose centre = crm_predicted_pose(&move->world->bodies, row, lookahead);
    const carom_vec3 arm = quat_rotate(centre.rotation, vec3_scale(move->world->bodies.centre[row], -1));
    return (carom_pose){pos_add(centre.position, arm), centre.rotation};
}

carom_vec3 crm_mover_surface_velocity(const crm_move *move, carom_body_id body, carom_pos point)
{
    const crm_bodies *const bodies = &move->world->bodies;
    const uint32_t row = row_of_body(move, body);
    if (row < bodies->first_moving) return vec3_splat(0);
    const carom_pos centre =
        pos_add(bodies->position[row].at, vec3_scale(bodies->velocity[row].linear, move->query.lookahead));
    return velocity_at(bodies, row, pos_sub(point, centre));
}

static carom_vec3 conveyor_velocity(const crm_move *move)
{
    const carom_mover *const mover = move->mover;
    const crm_material *const material = crm_material_at_index(
        &move->world->colliders, (uint32_t)mover->ground_collider.bits, mover->ground_material_index);
    if (vec3_is_zero(material->surface_velocity)) return vec3_splat(0);
    return horizontal_part(move, quat_rotate(mover->ground_rotation, material->surface_velocity));
}

void crm_mover_record_ground(crm_move *move)
{
    carom_mover *const mover = move->mover;
    const carom_pose pose = pose_of_origin(move, row_of_body(move, mover->ground_body), move->query.lookahead);
    mover->ground_position = pose.position;
    mover->ground_rotation = pose.rotation;
    mover->ground_velocity =
        vec3_add(crm_mover_surface_velocity(move, mover->ground_body, mover->ground_point), conveyor_velocity(move));
}

static bool is_same_rotation(carom_quat a, carom_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static carom_quat rotation_between(carom_quat from, carom_quat to)
{
    return is_same_rotation(from, to) ? QUAT_IDENTITY : quat_normalize(quat_mul(to, quat_inverse(from)));
}

/* How far a point moves with a body that goes from one pose to another. */
static carom_vec3 displacement_with(carom_pose from, carom_pose to, carom_pos point)
{
    const carom_vec3 arm = pos_sub(point, from.position);
    return vec3_add(pos_sub(to.position, from.position),
                    vec3_sub(quat_rotate(rotation_between(from.rotation, to.rotation), arm), arm));
}

/* The twist of a swing-twist decomposition. */
static carom_quat twist_about(carom_quat rotation, carom_vec3 axis)
{
    const carom_vec3 part = vec3_scale(axis, vec3_dot((carom_vec3){rotation.x, rotation.y, rotation.z}, axis));
    if (vec3_is_zero(part)) return QUAT_IDENTITY;
    return quat_normalize((carom_quat){part.x, part.y, part.z, rotation.w});
}

/* In the air, a blow first stops what the mover took off with, since landing ends that in any case. On the ground, one
 * that would not lift it by a quarter of its radius leaves it standing. */
static void add_velocity(crm_move *move, carom_vec3 change)
{
    carom_mover *const mover = move->mover;
    if (move->gait.def.mass == 0) return;
    carom_vec3 horizontal = horizontal_part(move, change);
    const float vertical = height_of(move, change);
    const bool is_standing = mover->footing == CAROM_STANDING;
    if (!is_standing) {
        const carom_vec3 left = less_shared_with(horizontal, vec3_scale(mover->ground_velocity, -1));
        mover->ground_velocity = vec3_add(mover->ground_velocity, vec3_sub(horizontal, left));
        horizontal = left;
    }
    move->plan->character.knockback = vec3_add(move->plan->character.knockback, horizontal);
    if (!is_standing || (vertical > 0 && vertical * vertical > vec3_length(move->gait.gravity) * move->gait.radius / 2))
        mover->velocity = vec3_add(mover->velocity, upwards(move, vertical));
}

/* The mover's legs stop its knockback with their push force, or else friction does. Where knockback only stands for a
 * stride that something has hindered, it ends with that stride. */
static void brake(crm_move *move)
{
    crm_character *const character = &move->plan->character;
    const carom_mover_def *const def = &move->gait.def;
    const carom_vec3 stride = horizontal_part(move, move->mover->velocity),
                     given_up = vec3_sub(stride, character->stride);
    const carom_vec3 hindered =
        vec3_sub(character->knockback, less_shared_with(character->knockback, vec3_scale(character->stride, -1)));
    character->knockback = vec3_add(vec3_sub(character->knockback, hindered), less_shared_with(hindered, given_up));
    character->stride = stride;
    const float speed = vec3_length(character->knockback);
    if (speed == 0 || move->mover->footing != CAROM_STANDING) return;
    const float deceleration = max_float(def->push_force / def->mass, 0.5f * vec3_length(move->gait.gravity));
    const float lost = min_float(deceleration * move->dt, speed);
    character->knockback = vec3_scale(character->knockback, 1 - lost / speed);
    move->plan->braking_force = lost * def->mass / move->dt;
}

/* Its body's round base wedges on grit that feet would tread on. That resists its own walking, and is no blow. The push
 * is a velocity times `time`. */
static carom_vec3 less_treading(const crm_move *move, carom_vec3 push, float time)
{
    if (move->mover->footing != CAROM_STANDING || !is_walkable(move, unit_or_zero(push))) return push;
    const carom_vec3 back = vec3_scale(vec3_sub(move->mover->ground_velocity, move->plan->character.velocity), time);
    return vec3_add(less_shared_with(horizontal_part(move, push), back),
                    upwards(move, height_of(move, less_shared_with(push, back))));
}

/* Where the last step took the mover's body off its plan. Part of that may be the ground's doing, which riding covers.
 * Returns the displacement. */
static carom_vec3 take_blows(crm_move *move, carom_vec3 ground_shift, carom_vec3 ground_dv)
{
    const crm_bodies *const bodies = &move->world->bodies;
    const uint32_t row = move->own_row;
    const crm_character *const planned = &move->plan->character;
    if (!row) return vec3_splat(0);
    const carom_vec3 blow = vec3_sub(bodies->velocity[row].linear, planned->velocity);
    if (!vec3_is_zero(blow)) add_velocity(move, less_treading(move, less_shared_with(blow, ground_dv), 1));
    if (bodies->flags[row] & CRM_BODY_HAS_MOVED) return vec3_splat(0);
    carom_vec3 shove = vec3_sub(bodies->displacement[row].linear, planned->displacement);
    const float rounding = 1e-5f * (move->gait.radius + vec3_length(planned->displacement));
    if (vec3_length(shove) < rounding) return vec3_splat(0);
    shove = less_treading(move, shove, move->dt);
    return less_shared_with(move->mover->footing == CAROM_STANDING ? horizontal_part(move, shove) : shove,
                            ground_shift);
}

static void slide_by(crm_move *move, carom_vec3 displacement)
{
    if (!vec3_is_zero(displacement))
        move->mover->position = crm_slide_freely(move, move->mover->position, displacement).end;
}

static void drift(crm_move *move)
{
    carom_mover *const mover = move->mover;
    if (vec3_is_zero(mover->ground_velocity)) return;
    const crm_slide slide =
        crm_slide_horizontally(move, mover->position, vec3_scale(mover->ground_velocity, move->dt), move->gait.def.up);
    mover->position = slide.end;
    mover->ground_velocity = crm_slide_clip(&slide, mover->ground_velocity);
    for (uint32_t i = 0; i < slide.count; i++) {
        mover->flags |= CAROM_MOVER_HIT_WALL;
        crm_mover_add_contact(move, &slide.hits[i], vec3_splat(0), vec3_splat(0));
    }
}

/* The ground carries the centre of the lower cap, since that point keeps its distance from ground that tilts. It does
 * so in two parts: from where the last move expected it to where it is, and then through the coming step. */
carom_vec3 crm_mover_ride(crm_move *move)
{
    carom_mover *const mover = move->mover;
    if (mover->footing != CAROM_STANDING) {
        slide_by(move, take_blows(move, vec3_splat(0), vec3_splat(0)));
        brake(move);
        move->plan->start = mover->position;
        drift(move);
        return vec3_splat(0);
    }
    const uint32_t row = row_of_body(move, mover->ground_body);
    const carom_pose expected = {mover->ground_position, mover->ground_rotation};
    const carom_pose now = pose_of_origin(move, row, 0);
    const carom_vec3 old_velocity = mover->ground_velocity, conveyor = conveyor_velocity(move);
    carom_vec3 late = vec3_splat(0), whole = late;
    mover->ground_velocity = conveyor;
    if (row >= move->world->bodies.first_moving || !vec3_is_zero(pos_sub(now.position, expected.position)) ||
        !is_same_rotation(now.rotation, expected.rotation)) {
        const carom_pose next = pose_of_origin(move, row, move->dt);
        const carom_pos cap = pos_add(mover->position, upwards(move, -move->gait.half_height));
        late = displacement_with(expected, now, cap);
        whole = displacement_with(expected, next, cap);
        mover->ground_point = pos_add(mover->ground_point, displacement_with(expected, next, mover->ground_point));
        mover->turn = twist_about(rotation_between(expected.rotation, next.rotation), move->gait.def.up);
        crm_mover_record_ground(move);
    }

    const carom_vec3 shove = take_blows(move, late, vec3_sub(mover->ground_velocity, old_velocity));
    brake(move);
    slide_by(move, late);
    if (!vec3_is_zero(shove))
        mover->position = crm_slide_horizontally(move, mover->position, shove, mover->ground_normal).end;
    move->plan->start = mover->position;
    slide_by(move, vec3_sub(whole, late));
    return vec3_is_zero(conveyor) ? conveyor : conveyor_velocity(move); /* as the ground has now turned */
}

/* Casts the mover's path so far in the collider's own frame, so that no wall is too thin or too fast for it. */
static void sweep(crm_move *move, uint32_t collider, uint32_t row)
{
    carom_mover *const mover = move->mover;
    const carom_pose now = pose_of_origin(move, row, 0), next = pose_of_origin(move, row, move->dt);
    const carom_pos from = pos_add(move->plan->start, displacement_with(now, next, move->plan->start));
    const carom_vec3 path = pos_sub(mover->position, from);
    crm_query query = move->query;
    query.trees[CRM_QUERY_TREES - 1] = NULL;
    query.only_collider = collider;
    carom_hit hit;
    if (vec3_is_zero(path) || !crm_mover_cast(move, &query, from, path, &hit)) return;
    const float depth = -(1 - hit.fraction) * vec3_dot(path, hit.normal);
    if (depth <= 0) return;
    slide_by(move, vec3_scale(hit.normal, depth + move->gait.skin));
    crm_mover_add_contact(move, &hit, vec3_splat(0), vec3_splat(0));

    /* It takes on the surface's speed, unless it outruns that, or meets it with its feet. */
    const carom_vec3 own = vec3_add(vec3_add(mover->velocity, mover->ground_velocity), move->plan->character.knockback);
    const float closing = vec3_dot(vec3_sub(crm_mover_surface_velocity(move, hit.body, hit.point), own), hit.normal);
    if (closing <= 0 || depth < vec3_dot(vec3_sub(own, mover->ground_velocity), hit.normal) * move->dt) return;
    if (is_walkable(move, hit.normal))
        mover->velocity = horizontal_part(move, mover->velocity);
    else if (mover->footing != CAROM_STANDING || height_of(move, hit.normal) < CRM_MIN_EDGE_NORMAL_HEIGHT)
        add_velocity(move, vec3_scale(hit.normal, closing));
}

/* With too many to list, its body collides with nothing in this step. */
static void ignore(crm_character_filter *filter, uint32_t body)
{
    size_t i = 0;
    while (i < CRM_MAX_IGNORED_BODIES && filter->ignored[i] && filter->ignored[i] != body) i++;
    if (i < CRM_MAX_IGNORED_BODIES)
        filter->ignored[i] = body;
    else
        filter->motions = 0;
}

/* Slower than a skin in the time that it takes to fall asleep. */
static bool is_still(const crm_move *move, carom_vec3 velocity)
{
    return vec3_length(velocity) * CRM_TIME_TO_SLEEP < move->gait.skin;
}

/* Its body never sleeps, and would keep awake the ground that it touches. So at rest it ignores its ground. Any change
 * of what it collides with wakes its neighbours, so their falling asleep must not cause one. */
static void let_neighbours_sleep(crm_move *move, bool has_sleeping)
{
    crm_plan *const plan = move->plan;
    const uint32_t *const flags = move->world->bodies.flags;
    if (!plan->is_resting) return;
    plan->is_jostled = has_sleeping && flags[move->own_row] & CRM_BODY_IS_JOSTLED;
    if (flags[row_of_body(move, move->mover->ground_body)] & CRM_BODY_DYNAMIC)
        ignore(&plan->character.filter, (uint32_t)move->mover->ground_body.bits);
}

typedef struct survey {
    crm_move *move;
    bool has_moving, has_sleeping;
    float margin;
} survey;

/* It is the filter of an overlap query, and accepts nothing. */
static bool visit(void *context, carom_collider_id id, carom_body_id body)
{
    survey *const found = context;
    crm_move *const move = found->move;
    const crm_bodies *const bodies = &move->world->bodies;
    const carom_query_filter *const filter = &move->gait.query.filter;
    const uint32_t collider = (uint32_t)id.bits, row = row_of_body(move, body), flags = bodies->flags[row];
    if (body.bits == move->mover->body.bits) return false;
    if (filter->accept && !filter->accept(filter->context, id, body)) {
        if (!(flags & CRM_BODY_CHARACTER)) ignore(&move->plan->character.filter, (uint32_t)body.bits);
        return false;
    }
    found->has_sleeping |= (flags & CRM_BODY_ASLEEP) != 0;
    if (row < bodies->first_moving) return false;
    const float arc =
        vec3_length(bodies->velocity[row].angular) * move->world->colliders.placement[collider].max_extent;
    const bool is_ground = body.bits == move->mover->ground_body.bits;
    found->has_moving = true;
    found->margin = max_float(found->margin, (vec3_length(bodies->velocity[row].linear) + arc) * move->dt);
    if ((flags & (CRM_BODY_DYNAMIC | CRM_BODY_CHARACTER)) == CRM_BODY_DYNAMIC) {
        move->plan->is_jostled = true;
        move->plan->is_resting &= is_still(move, bodies->velocity[row].linear) &&
                                  (is_ground || height_over_feet(move, bodies->position[row].at) < 0);
    }
    if (flags & CRM_BODY_KINEMATIC && !is_ground) sweep(move, collider, row);
    return false;
}

carom_vec3 crm_mover_survey(crm_move *move, float reach)
{
    const crm_gait *const gait = &move->gait;
    const carom_pos before = move->mover->position;
    const carom_vec3 carried = vec3_abs(pos_sub(before, move->plan->start));
    const carom_vec3 half =
        vec3_add(vec3_add(vec3_abs(upwards(move, gait->half_height)), carried), vec3_splat(gait->radius + reach));
    const carom_shape region = {.geometry = {half, 0}, .kind = CRM_BOX};
    const crm_probe probe = {
        .type = CRM_PROBE_OVERLAP, .shape = &region, .position = before, .rotation = QUAT_IDENTITY};
    survey found = {.move = move};
    crm_query query = gait->query;
    query.filter.accept = visit;
    query.filter.context = &found;
    query.trees[2] = NULL;
    move->plan->character.filter =
        (crm_character_filter){query.filter.motions, {(uint32_t)query.filter.ignore_body.bits}};
    move->plan->is_resting = move->own_row && move->mover->footing == CAROM_STANDING &&
                             vec3_is_zero(move->mover->velocity) &&
                             is_still(move, vec3_add(move->mover->ground_velocity, move->plan->character.knockback));
    crm_probe_kernels_for(move->world->backend)->run(&query, &probe, CRM_ALL_HITS, &(crm_hit_list){0});
    let_neighbours_sleep(move, found.has_sleeping);
    move->plan->is_jostled |= move->own_row && move->world->bodies.joint_count[move->own_row] > 0;
    if (move->plan->is_jostled && gait->query.filter.accept) {
        query.trees[0] = query.trees[1] = NULL;
        query.trees[2] = gait->query.trees[2];
        crm_probe_kernels_for(move->world->backend)->run(&query, &probe, CRM_ALL_HITS, &(crm_hit_list){0});
    }
    move->query.trees[0] = found.has_moving ? gait->query.trees[0] : NULL;
    move->query.trees[1] = found.has_sleeping ? gait->query.trees[1] : NULL;
    move->query.margin = found.margin;
    return pos_sub(move->mover->position, before);
}
