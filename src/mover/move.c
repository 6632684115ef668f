/* The stages of a move: ride the ground, be swept along, then walk or fly. Horizontal and vertical motion are separate
 * slides, so that walking into a steep slope neither climbs it nor holds the mover on it. */
#include "mover/move.h"

#include "mover/queries.h"
#include "mover/surroundings.h"
#include "mover/walk.h"

enum { MAX_DEPENETRATION_ITERATIONS = 12 };

/* A smaller vertical fraction of the velocity is rounding error, not a jump. */
#define MIN_JUMP_SINE 1e-4f
/* Its multiples spread evenly round a circle. */
#define GOLDEN_ANGLE 2.39996f

static void set_vertical_speed(crm_move *move, float speed)
{
    move->mover->velocity = vec3_add(horizontal_part(move, move->mover->velocity), upwards(move, speed));
}

/* Repeatedly resolves the deepest penetration. It slides out, so that leaving one shape cannot tunnel through another.
 */
static void depenetrate(crm_move *move)
{
    carom_mover *const mover = move->mover;
    carom_hit penetration;
    for (uint32_t iteration = 0; crm_mover_find_penetration(move, &penetration); iteration++) {
        if (iteration == MAX_DEPENETRATION_ITERATIONS) {
            if (-penetration.distance > move->gait.skin) mover->flags |= CAROM_MOVER_SQUEEZED;
            return;
        }
        /* Another character that has yet to move leaves by the other half. */
        const uint32_t flags = move->world->bodies.flags[row_of_body(move, penetration.body)];
        const bool is_shared = (flags & (CRM_BODY_CHARACTER | CRM_BODY_HAS_MOVED)) == CRM_BODY_CHARACTER;
        const float depth = (move->gait.skin - (float)penetration.distance) * (is_shared ? 0.5f : 1);
        /* Characters on one axis get the same arbitrary normal, and would queue up behind the first to leave. */
        if (flags & CRM_BODY_CHARACTER && -penetration.distance > 2 * move->gait.radius - move->gait.skin)
            penetration.normal =
                quat_rotate(carom_quat_about(move->gait.def.up, GOLDEN_ANGLE * (float)(uint8_t)mover->body.bits),
                            penetration.normal);
        /* It may leave one character into another, which then leaves in turn. Otherwise a tight crowd would jam. */
        move->jostles = is_shared;
        mover->position = crm_slide_freely(move, mover->position, vec3_scale(penetration.normal, depth)).end;
        move->jostles = false;
        if (is_shared) return;
        /* A rising platform that catches up with a jump ends it. */
        if (mover->footing != CAROM_STANDING && is_walkable(move, penetration.normal) &&
            height_of(move, mover->velocity) <
                height_of(move, crm_mover_surface_velocity(move, penetration.body, penetration.point)))
            set_vertical_speed(move, 0);
    }
}

static void add_ground_contact(const crm_move *move, carom_vec3 flight)
{
    const carom_mover *const mover = move->mover;
    const carom_hit ground = {.collider = mover->ground_collider,
                              .point = mover->ground_point,
                              .normal = mover->ground_normal,
                              .triangle = mover->ground_triangle,
                              .material_index = mover->ground_material_index};
    crm_mover_add_contact(move, &ground, vec3_splat(0), flight);
}

/* The ground's vertical velocity becomes the mover's own. The horizontal part stays in ground_velocity. */
static void take_off(crm_move *move)
{
    carom_mover *const mover = move->mover;
    mover->velocity = vec3_add(mover->velocity, upwards(move, height_of(move, mover->ground_velocity)));
    mover->ground_velocity = horizontal_part(move, mover->ground_velocity);
    crm_mover_land(move, &(crm_descent){.end = mover->position});
}

/* Its whole velocity, except for the horizontal part that the user sets. */
static carom_vec3 flight_of(const crm_move *move)
{
    return vec3_add(vec3_add(move->mover->ground_velocity, move->plan->character.knockback),
                    upwards(move, height_of(move, move->mover->velocity)));
}

static void rise(crm_move *move, float height)
{
    carom_mover *const mover = move->mover;
    const crm_slide slide = crm_slide_freely(move, mover->position, upwards(move, height));
    const bool is_stopped = height_of(move, crm_slide_clip(&slide, move->gait.def.up)) < 0.5f;
    mover->position = slide.end;
    for (uint32_t i = 0; i < slide.count; i++)
        crm_mover_add_contact(move, &slide.hits[i], vec3_splat(0), flight_of(move));
    if (!is_stopped) return;
    mover->flags |= CAROM_MOVER_HIT_CEILING;
    set_vertical_speed(move, min_float(height_of(move, mover->velocity), 0));
}

/* A steep slope does not reduce the vertical velocity. Clipping the drop by it then gives a frictionless slide. */
static void fall(crm_move *move, float drop)
{
    crm_descent landing = crm_slide_down(move, move->mover->position, drop);
    if (landing.footing == CAROM_AIRBORNE) {
        const crm_descent just_below = crm_slide_down(move, landing.end, 2 * move->gait.skin);
        if (just_below.footing == CAROM_STANDING) landing = just_below;
    }
    if (landing.footing != CAROM_AIRBORNE) crm_mover_add_contact(move, &landing.ground, vec3_splat(0), flight_of(move));
    crm_mover_land(move, &landing);
    if (landing.footing == CAROM_STANDING) set_vertical_speed(move, 0);
}

/* `carried` is a velocity to add to its own. It has been swept along already, which counts towards its displacement. */
static void fly(crm_move *move, carom_vec3 carried, carom_vec3 swept)
{
    carom_mover *const mover = move->mover;
    const carom_vec3 gravity_dv = vec3_scale(move->gait.gravity, move->dt);
    const carom_vec3 whole =
        vec3_scale(vec3_add(vec3_add(mover->velocity, carried), vec3_scale(gravity_dv, 0.5f)), move->dt);
    const carom_vec3 displacement = vec3_sub(whole, vec3_sub(swept, less_shared_with(swept, whole)));
    const float height = height_of(move, displacement);
    mover->velocity = vec3_add(mover->velocity, gravity_dv);
    mover->footing = CAROM_AIRBORNE;
    if (height > 0) rise(move, height);
    crm_mover_walk(move, horizontal_part(move, displacement));
    if (height <= 0) fall(move, -height);
}

static void walk(crm_move *move, carom_vec3 carried, carom_vec3 swept)
{
    set_vertical_speed(move, 0);
    const carom_vec3 whole = vec3_scale(vec3_add(move->mover->velocity, carried), move->dt),
                     level = horizontal_part(move, swept);
    carom_vec3 displacement = vec3_sub(whole, vec3_sub(level, less_shared_with(level, whole)));
    if (crm_mover_walk_in_the_open(move, &displacement)) return;
    depenetrate(move);
    crm_mover_walk(move, displacement);
    if (move->mover->footing != CAROM_STANDING) take_off(move);
}

/* A mover that is put on a moving platform has no velocity of its own yet, so it would be left behind. */
static void board_platform(crm_move *move)
{
    crm_query *const query = &move->query;
    query->trees[0] = move->gait.query.trees[0];
    query->lookahead = 0;
    const carom_pos above = pos_add(move->mover->position, upwards(move, move->gait.skin));
    const crm_descent landing = crm_slide_down(move, above, 3 * move->gait.skin);
    if (landing.footing == CAROM_STANDING &&
        row_of_body(move, landing.ground.body) >= move->world->bodies.first_moving) {
        crm_mover_land(move, &landing);
        crm_mover_record_ground(move);
    }
    crm_mover_open_queries(move);
}

/* How far a move may take it, with a radius to spare for what comes towards it. */
static float reach_of(const crm_move *move, carom_vec3 carried)
{
    const carom_mover_def *const def = &move->gait.def;
    const float speed =
        vec3_length(move->mover->velocity) + vec3_length(vec3_add(carried, move->plan->character.knockback));
    return (speed + vec3_length(move->gait.gravity) * move->dt) * move->dt +
           max_float(move->gait.radius, max_float(def->step_height, def->snap_distance));
}

void crm_mover_plan(crm_move *move)
{
    carom_mover *const mover = move->mover;
    mover->flags = 0;
    mover->turn = QUAT_IDENTITY;
    crm_mover_open_queries(move);
    if (!move->own_row && mover->footing != CAROM_STANDING && move->gait.query.trees[0]) board_platform(move);

    const carom_vec3 conveyor = crm_mover_ride(move);
    const carom_vec3 swept = crm_mover_survey(move, reach_of(move, conveyor));
    const carom_vec3 carried = vec3_add(conveyor, move->plan->character.knockback);

    const float jump = height_of(move, mover->velocity);
    if (mover->footing != CAROM_STANDING) {
        depenetrate(move);
        fly(move, carried, swept);
    } else if (jump > MIN_JUMP_SINE * vec3_length(mover->velocity)) {
        const carom_vec3 lift = upwards(move, height_of(move, mover->ground_velocity));
        depenetrate(move);
        add_ground_contact(move, vec3_sub(mover->ground_velocity, upwards(move, jump)));
        take_off(move);
        fly(move, vec3_sub(carried, lift), swept); /* riding has already applied the lift */
    } else {
        walk(move, carried, swept);
    }
    if (mover->footing != CAROM_STANDING) return;
    crm_mover_record_ground(move);
    add_ground_contact(move, mover->ground_velocity);
}
