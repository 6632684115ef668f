/* Horizontal motion, in strides of up to half a radius. On the ground, the mover snaps down after each stride, and
 * retries a blocked one from a step higher. */
#include "mover/walk.h"

#include "mover/queries.h"

enum { MAX_STRIDES = 32 }; /* per move; beyond that they get longer */

/* At any speed, stepping up moves it at least this fraction of its radius past the edge, so that it can stand there. */
#define MIN_STEP_DEPTH 0.03f
/* Stepping up must get further than sliding did, by this fraction of the stride. */
#define MIN_GAIN 0.01f

/* Ground is smooth if its normal turns by less than this angle in a stride, rad. */
#define MAX_SMOOTH_TURN 0.25f

typedef struct stride {
    crm_slide slide;
    crm_descent landing;
} stride;

void crm_mover_land(crm_move *move, const crm_descent *landing)
{
    carom_mover *const mover = move->mover;
    mover->position = landing->end;
    mover->footing = landing->footing;
    const carom_hit *const ground = landing->footing == CAROM_STANDING ? &landing->ground : &CRM_NO_HIT;
    mover->ground_body = ground->body;
    mover->ground_collider = ground->collider;
    mover->ground_point = ground->point;
    mover->ground_normal = ground->normal;
    mover->ground_triangle = ground->triangle;
    mover->ground_material_index = ground->material_index;
}

/* Twice the drop that closes the skin at the steepest edge that it can stand on. */
static float min_drop(const crm_move *move) { return 2 * move->gait.skin / CRM_MIN_EDGE_NORMAL_HEIGHT; }

/* On an edge its feet hang lower than what it stands on, and step heights are measured from that. */
static float max_step_height(const crm_move *move)
{
    return max_float(height_over_feet(move, move->mover->ground_point), 0) + move->gait.def.step_height +
           move->gait.skin;
}

typedef enum step_result { STEP_TAKEN, STEP_FAILED, STEP_IS_WALL } step_result;

/* Moves up, forwards and down. Replaces `best` if that gets further and ends on ground that can bear the mover. */
static step_result try_step(crm_move *move, carom_vec3 displacement, float rise, stride *best)
{
    const carom_pos from = move->mover->position;
    carom_pos raised = from;
    carom_hit ceiling;
    crm_mover_advance(move, &raised, upwards(move, rise + move->gait.skin), &ceiling);
    stride step = {.slide = crm_slide_horizontally(move, raised, displacement, move->gait.def.up)};
    const float min_gain = MIN_GAIN * vec3_dot(displacement, displacement);
    if (vec3_dot(pos_sub(step.slide.end, best->slide.end), displacement) <= min_gain)
        return step.slide.count &&
                       vec3_dot(step.slide.hits[0].normal, best->slide.hits[0].normal) > CRM_SAME_PLANE_COSINE
                   ? STEP_IS_WALL
                   : STEP_FAILED;

    const float drop = height_of(move, pos_sub(step.slide.end, from)) + min_drop(move);
    step.landing = crm_slide_down(move, step.slide.end, drop);
    const carom_hit *const ground = &step.landing.ground;
    if (step.landing.footing != CAROM_STANDING) return STEP_FAILED;
    /* Sliding back down the step may end a little inside the skin, which is no gain. */
    const float height = height_over_feet(move, ground->point),
                gain = vec3_dot(pos_sub(step.landing.end, best->slide.end), displacement);
    if (height > max_step_height(move) ||
        gain <= min_gain + (height > move->gait.skin ? 0 : move->gait.skin * vec3_length(displacement)))
        return STEP_FAILED;
    *best = step;
    return STEP_TAKEN;
}

static bool step_up(crm_move *move, carom_vec3 displacement, stride *best)
{
    uint32_t characters = 0; /* which are no steps */
    for (uint32_t i = 0; i < best->slide.count; i++)
        characters +=
            (move->world->colliders.flags[(uint32_t)best->slide.hits[i].collider.bits] & CRM_COLLIDER_CHARACTER) != 0;
    if (characters == best->slide.count) return false;
    const carom_vec3 wall = best->slide.normals[0];
    const float shortfall = MIN_STEP_DEPTH * move->gait.radius + vec3_dot(displacement, wall);
    const carom_vec3 further = vec3_sub(displacement, vec3_scale(wall, shortfall));
    const float max_rise = max_step_height(move),
                edge = height_over_feet(move, best->slide.hits[0].point) + move->gait.skin;
    step_result result = try_step(move, displacement, max_rise, best);
    /* The smaller rise fits under a low ceiling that the full one would hit. */
    if (result == STEP_FAILED && edge < max_rise && try_step(move, displacement, edge, best) == STEP_TAKEN) return true;
    if (result == STEP_FAILED && shortfall > 0) result = try_step(move, further, max_rise, best);
    return result == STEP_TAKEN;
}

/* Clips the velocity by the walls. A body that will be pushed is left out, or a mover could never build up the speed to
 * push it. A push on its own ground would be cancelled at its feet. */
static void clip_velocity(crm_move *move, crm_slide *walls)
{
    carom_mover *const mover = move->mover;
    carom_vec3 *const knockback = &move->plan->character.knockback;
    const carom_vec3 own = horizontal_part(move, mover->velocity),
                     flight = vec3_add(*knockback, mover->ground_velocity);
    const uint32_t count = walls->count;
    walls->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const carom_hit *const hit = &walls->hits[i];
        const bool yields = move->world->colliders.flags[(uint32_t)hit->collider.bits] & CRM_COLLIDER_DYNAMIC &&
                            hit->body.bits != mover->ground_body.bits;
        mover->flags |= CAROM_MOVER_HIT_WALL;
        crm_mover_add_contact(move, hit, yields ? own : vec3_splat(0), yields ? flight : mover->ground_velocity);
        if (!yields) walls->normals[walls->count++] = walls->normals[i];
    }
    if (walls->count == 0) return;
    mover->velocity = vec3_add(crm_slide_clip(walls, own), upwards(move, height_of(move, mover->velocity)));
    *knockback = crm_slide_clip(walls, *knockback);
}

static void stride_on_ground(crm_move *move, carom_vec3 displacement)
{
    carom_mover *const mover = move->mover;
    const carom_vec3 floor = mover->ground_normal;
    stride next = {.slide = crm_slide_horizontally(move, mover->position, displacement, floor)};
    if (step_up(move, displacement, &next)) {
        mover->flags |= CAROM_MOVER_STEPPED_UP;
    } else {
        /* The height just climbed adds to the snap distance, so that it does not fly off a crest. */
        const float climbed = max_float(height_of(move, pos_sub(next.slide.end, mover->position)), 0);
        next.landing = crm_slide_down(move, next.slide.end, move->gait.def.snap_distance + climbed + min_drop(move));
        if (next.landing.footing != CAROM_STANDING) next.landing = (crm_descent){.end = next.slide.end};
    }
    clip_velocity(move, &next.slide);
    crm_mover_land(move, &next.landing);
}

static void stride_in_air(crm_move *move, carom_vec3 displacement)
{
    crm_slide slide = crm_slide_horizontally(move, move->mover->position, displacement, move->gait.def.up);
    move->mover->position = slide.end;
    clip_velocity(move, &slide);
}

void crm_mover_walk(crm_move *move, carom_vec3 displacement)
{
    const uint32_t count = 1 + (uint32_t)min_float(2 * vec3_length(displacement) / move->gait.radius, MAX_STRIDES - 1);
    const carom_vec3 each = vec3_scale(displacement, 1 / (float)count);
    uint32_t taken = 0;
    for (; taken < count && move->mover->footing == CAROM_STANDING; taken++) stride_on_ground(move, each);
    if (taken < count) stride_in_air(move, vec3_scale(each, (float)(count - taken)));
}

/* A capsule of radius r that clears everything by a skin s at both ends of a stride of length d also clears it in
 * between, if d^2 <= 8 r s. So one cast down to the stride's end shows that nothing was in the way. */
static bool stride_in_the_open(crm_move *move, carom_vec3 along_floor)
{
    const carom_mover *const mover = move->mover;
    const float lift = MAX_SMOOTH_TURN * vec3_length(along_floor) + move->gait.skin;
    const carom_pos above = pos_add(mover->position, vec3_add(along_floor, upwards(move, lift)));
    crm_descent landing = {.footing = CAROM_STANDING};
    const carom_hit *const ground = &landing.ground;
    if (!crm_mover_cast_with_skin(move, above, upwards(move, -2 * lift), &landing.ground) || ground->started_inside ||
        !is_walkable(move, ground->normal) ||
        vec3_dot(ground->normal, mover->ground_normal) < 1 - MAX_SMOOTH_TURN * MAX_SMOOTH_TURN / 2 ||
        !crm_mover_can_stand_on(move, (uint32_t)ground->collider.bits))
        return false;
    landing.end = pos_add(above, upwards(move, -(float)ground->distance));
    crm_mover_land(move, &landing);
    return true;
}

bool crm_mover_walk_in_the_open(crm_move *move, carom_vec3 *displacement)
{
    const float longest = sqrtf(8 * move->gait.radius * move->gait.skin);
    for (uint32_t taken = 0; taken < MAX_STRIDES; taken++) {
        const carom_vec3 floor = move->mover->ground_normal;
        const carom_vec3 along_floor =
            vec3_sub(*displacement, upwards(move, vec3_dot(*displacement, floor) / height_of(move, floor)));
        const float length = vec3_length(along_floor), part = length > longest ? longest / length : 1;
        if (!stride_in_the_open(move, vec3_scale(along_floor, part))) return false;
        *displacement = vec3_scale(*displacement, 1 - part);
        if (part == 1) return true;
    }
    return false;
}
