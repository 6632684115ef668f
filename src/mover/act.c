/* A mover's body, and its impulses on others. With n the direction of a push, and k the inverse of the other body's
 * effective mass along it, the mover
 *
 *   - shares its momentum, as in an inelastic impact:   impulse = closing speed / (1 / m + k)
 *   - and brings the point up to its stride:            impulse = closing speed / k, within its push force */
#include "mover/act.h"

#include "body/mass.h"
#include "mover/queries.h"
#include "world/bodies/body_state.h"
#include "world/bodies/characters.h"
#include "world/bodies/creation.h"

static uint32_t row_of_contact(const carom_world *world, const crm_mover_contact *contact)
{
    return crm_body_row(&world->bodies, world->colliders.body[contact->collider]);
}

/* From the body's centre of mass. The plan's points are where the step will leave them. */
static carom_vec3 arm_to(const crm_move *move, uint32_t row, carom_pos point)
{
    return pos_sub(point, crm_predicted_pose(&move->world->bodies, row, move->dt).position);
}

static float inverse_mass_at(carom_world *world, uint32_t row, carom_vec3 arm, carom_vec3 direction)
{
    crm_motion response = {0};
    crm_mass_update(&world->bodies, &world->colliders, row);
    crm_note_change(&world->bodies.changes, row);
    world->integrator->apply_impulse(&world->bodies, row, direction, vec3_cross(arm, direction), &response);
    return vec3_dot(vec3_add(response.linear, vec3_cross(response.angular, arm)), direction);
}

static void push(carom_world *world, const crm_move *move, const crm_mover_contact *contact, float force)
{
    crm_bodies *const bodies = &world->bodies;
    const uint32_t row = row_of_contact(world, contact);
    carom_vec3 arm = arm_to(move, row, contact->point), direction = vec3_scale(contact->normal, -1);
    /* A foot pushes level, and at the height of the centre of mass, so that it neither treads on a body nor tips it. */
    if (!vec3_is_zero(contact->stride) && height_of(move, contact->normal) > CRM_MIN_EDGE_NORMAL_HEIGHT) {
        arm = horizontal_part(move, arm);
        direction = unit_or_zero(horizontal_part(move, direction));
    }
    const carom_vec3 surface = velocity_at(bodies, row, arm);
    const float closing = vec3_dot(vec3_sub(contact->flight, surface), direction),
                stride = vec3_dot(contact->stride, direction);
    if (closing + max_float(stride, 0) <= 0) return;
    const float inverse_mass = inverse_mass_at(world, row, arm, direction);
    if (inverse_mass <= 0) return;

    /* What comes at the mover is left to the step, which knows about restitution. */
    const float own_speed = vec3_dot(vec3_sub(contact->flight, move->mover->ground_velocity), direction);
    const float shared = max_float(min_float(closing, own_speed), 0) / (1 / move->gait.def.mass + inverse_mass);
    const float by_legs = max_float(min_float(stride + min_float(closing, 0), stride), 0) / inverse_mass;
    const float impulse = shared + (bodies->flags[row] & CRM_BODY_CHARACTER ? 0 : min_float(by_legs, force * move->dt));
    if (impulse <= 0) return;
    crm_world_apply_impulse(world, row, vec3_scale(direction, impulse), arm);
    carom_vec3 *const knockback = &move->plan->character.knockback;
    if (shared > 0) *knockback = less_shared_with(*knockback, vec3_scale(direction, shared / move->gait.def.mass));
}

static void push_bodies(carom_world *world, const crm_move *move)
{
    const crm_plan *const plan = move->plan;
    uint32_t pushed_count = 0;
    for (uint32_t i = 0; i < plan->contact_count; i++)
        pushed_count += world->colliders.flags[plan->contacts[i].collider] & CRM_COLLIDER_DYNAMIC &&
                        !vec3_is_zero(plan->contacts[i].stride);
    const float force = max_float(move->gait.def.push_force - plan->braking_force, 0) / (float)max_u32(pushed_count, 1);
    for (uint32_t i = 0; i < plan->contact_count; i++)
        if (world->colliders.flags[plan->contacts[i].collider] & CRM_COLLIDER_DYNAMIC)
            push(world, move, &plan->contacts[i], force);
}

/* The whole weight would fling a light body that nothing holds up, so it doubles in each step that the body bears it.
 */
static void apply_weight(carom_world *world, const crm_move *move)
{
    crm_bodies *const bodies = &world->bodies;
    crm_character *const character = &move->plan->character;
    const uint32_t row = row_of_body(move, move->mover->ground_body);
    const float old_load = character->load, old_speed = character->ground_speed;
    character->load = 0;
    if (move->mover->footing != CAROM_STANDING ||
        (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_CHARACTER)) != CRM_BODY_DYNAMIC ||
        vec3_is_zero(move->gait.gravity))
        return;
    crm_mass_update(bodies, &world->colliders, row);
    const carom_vec3 arm = arm_to(move, row, move->mover->ground_point);
    character->ground_speed = height_of(move, velocity_at(bodies, row, arm));
    const bool yields = old_speed - character->ground_speed > vec3_length(move->gait.gravity) * move->dt;
    character->load = min_float(max_float(old_load * (yields ? 0.5f : 2),
                                          CRM_LIGHT_BODY_RATIO * crm_mass_of(bodies, &world->colliders, row).mass),
                                move->gait.def.mass);
    const carom_vec3 weight = vec3_scale(move->gait.gravity, character->load);
    if (!move->plan->is_resting || character->load != old_load) crm_disturb_body(&world->sleep, row);
    if (!crm_counts_as_asleep(&world->sleep, row)) crm_body_add_force(bodies, row, weight, vec3_cross(arm, weight));
}

/* The capsule stops nothing by friction, as its plan does not. */
static carom_collider_def collider_def_of(const crm_gait *gait)
{
    carom_collider_def def = carom_collider_def_default();
    def.shape = (carom_shape *)gait->def.shape;
    def.friction = 0;
    def.friction_mix = CAROM_MIX_MINIMUM;
    if (gait->query.filter.category) def.category = gait->query.filter.category;
    def.mask = gait->query.filter.mask;
    return def;
}

static uint32_t create_body(carom_world *world, const crm_move *move)
{
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_KINEMATIC;
    def.position = move->plan->start;
    def.rotation = move->gait.rotation;
    const uint32_t slot = crm_world_add_body(world, &def), row = crm_body_row(&world->bodies, slot);
    const carom_collider_def collider = collider_def_of(&move->gait);
    crm_world_add_collider(world, row, &collider);
    crm_adopt_character(world, row, CRM_BODY_OF_MOVER);
    move->mover->body.bits = crm_id_of(&world->bodies.ids, slot);
    return row;
}

/* The user may have changed its first collider otherwise, or added others. */
static void update_capsule(carom_world *world, const crm_move *move, uint32_t row)
{
    const crm_colliders *const colliders = &world->colliders;
    uint32_t collider = world->bodies.first_collider[row];
    while (colliders->siblings[collider].next) collider = colliders->siblings[collider].next;
    const carom_query_filter *const filter = &move->gait.query.filter;
    const uint64_t category = filter->category ? filter->category : colliders->filter[collider].category;
    if (!collider ||
        (colliders->source[collider].shape->hash == move->gait.def.shape->hash &&
         colliders->filter[collider].mask == filter->mask && colliders->filter[collider].category == category))
        return;
    carom_collider_def def = crm_def_of_collider(colliders, collider);
    def.shape = (carom_shape *)move->gait.def.shape;
    def.category = category;
    def.mask = filter->mask;
    crm_world_redefine_collider(world, collider, &def);
}

/* A mover of no mass is one that nothing moves. */
static void update_mass(carom_world *world, const crm_move *move, uint32_t row)
{
    crm_bodies *const bodies = &world->bodies;
    const float mass = move->gait.def.mass > 0 ? max_float(move->gait.def.mass, CRM_MIN_MASS) : INFINITY;
    bodies->gravity_scale[row] = bodies->linear_damping[row] = 0;
    if (bodies->mass[row].given != CAROM_GIVEN_ALL || bodies->mass[row].mass != mass) {
        bodies->mass[row] = (carom_mass_def){
            .given = CAROM_GIVEN_ALL, .mass = mass, .moments = vec3_splat(INFINITY), .axes = QUAT_IDENTITY};
        crm_mark_mass_stale(world, row);
    }
    crm_mass_update(bodies, &world->colliders, row);
}

/* The body repeats the move during the step, and so meets other bodies at the mover's speed. One that is jostled may
 * stay off centre: if it is narrower than the mover, that is how it reaches the wall or floor that it is pressed to. */
static void drive_body(carom_world *world, const crm_move *move, uint32_t row)
{
    crm_bodies *const bodies = &world->bodies;
    const crm_plan *const plan = move->plan;
    const carom_body_state now = crm_body_state(bodies, row);
    const bool is_own = bodies->flags[row] & CRM_BODY_OF_MOVER;
    const carom_vec3 axis = quat_rotate(now.rotation, (carom_vec3){0, 1, 0}),
                     displacement = pos_sub(move->mover->position, plan->start);
    const bool is_tilted = is_own && vec3_length(vec3_cross(axis, move->gait.def.up)) > CRM_MOVER_SKIN;
    const float slack = plan->is_jostled && move->own_row && !is_own ? move->gait.radius / 2 : 2 * move->gait.skin;
    if (is_tilted || vec3_length(pos_sub(now.position, plan->start)) > slack)
        crm_world_set_pose(world, row, plan->start, is_tilted ? move->gait.rotation : now.rotation);
    crm_body_set_velocity(bodies, row, crm_within_max_speed(vec3_scale(displacement, 1 / move->dt)),
                          now.angular_velocity);
    crm_note_change(&bodies->changes, row);
}

void crm_mover_act(carom_world *world, const crm_move *move)
{
    crm_bodies *const bodies = &world->bodies;
    crm_plan *const plan = move->plan;
    const uint32_t row = move->mover->body.bits ? row_of_body(move, move->mover->body) : create_body(world, move);
    push_bodies(world, move);
    apply_weight(world, move);
    if (bodies->flags[row] & CRM_BODY_DISABLED) {
        drive_body(world, move, row);
        return;
    }
    if (!(bodies->flags[row] & CRM_BODY_CHARACTER)) crm_adopt_character(world, row, 0);
    if (bodies->flags[row] & CRM_BODY_OF_MOVER) update_capsule(world, move, row);
    update_mass(world, move, row);
    /* Another mover of the batch may have pushed it since it planned. */
    const carom_vec3 late_blow =
        move->own_row ? vec3_sub(bodies->velocity[row].linear, plan->seen_velocity) : vec3_splat(0);
    drive_body(world, move, row);
    if (!plan->is_resting) crm_wake_ground_of_character(world, row);
    crm_filter_character(world, row, &plan->character.filter, plan->is_jostled);
    plan->character.body = bodies->slot[row];
    plan->character.velocity = bodies->velocity[row].linear;
    plan->character.knockback = vec3_add(plan->character.knockback, horizontal_part(move, late_blow));
    *crm_character_of(bodies, row) = plan->character;
    bodies->flags[row] |= CRM_BODY_HAS_MOVED;
    move->mover->knockback = plan->character.knockback;
}
