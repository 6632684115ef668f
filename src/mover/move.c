/* A move, stage by stage. Level and upright motion are made apart, so that walking into a steep slope neither climbs it
 * nor holds the mover on it. */
#include "mover/move.h"

enum { MAX_ESCAPES = 12 };

/* A lesser share of the velocity along `up` is the rounding of a level one. */
#define LEAST_JUMP_SINE 1e-4f

static void set_rise(crm_move *move, float speed)
{
    move->mover.velocity = vec3_add(level_part(move, move->mover.velocity), upwards(move, speed));
}

/* Leaves the deepest overlap, again and again. It slides out, so that leaving one thing takes it through no other. */
static void escape(crm_move *move)
{
    carom_mover *const mover = &move->mover;
    carom_hit overlap;
    for (uint32_t round = 0; crm_mover_find_overlap(move, &overlap); round++) {
        if (round == MAX_ESCAPES) {
            if (-overlap.distance > move->skin) mover->flags |= CAROM_MOVER_SQUEEZED;
            return;
        }
        const carom_vec3 way = vec3_scale(overlap.normal, move->skin - (float)overlap.distance);
        mover->position = crm_slide_freely(move, mover->position, way).end;
        /* A lift that catches up with a jump ends it. */
        if (mover->footing != CAROM_STANDING && is_walkable(move, overlap.normal) &&
            height_of(move, mover->velocity) < height_of(move, crm_mover_surface_velocity(move, &overlap)))
            set_rise(move, 0);
    }
}

/* In the air, only the level part of the ground's velocity is kept apart from the mover's own. */
static void take_off(crm_move *move)
{
    carom_mover *const mover = &move->mover;
    mover->velocity = vec3_add(mover->velocity, upwards(move, height_of(move, mover->ground_velocity)));
    mover->ground_velocity = level_part(move, mover->ground_velocity);
    crm_mover_land(move, &(crm_descent){.end = mover->position});
}

static void rise(crm_move *move, float height)
{
    carom_mover *const mover = &move->mover;
    const crm_slide slide = crm_slide_freely(move, mover->position, upwards(move, height));
    const bool is_stopped = height_of(move, crm_slide_clip(&slide, move->def.up)) < 0.5f;
    mover->position = slide.end;
    if (!is_stopped) return;
    for (uint32_t i = 0; i < slide.count; i++)
        crm_mover_note_push(move, &slide.hits[i], vec3_add(mover->velocity, mover->ground_velocity));
    mover->flags |= CAROM_MOVER_HIT_CEILING;
    set_rise(move, min_float(height_of(move, mover->velocity), 0));
}

/* A steep slope takes none of the speed. The share that it lets through is then that of a slide with no friction. */
static void fall(crm_move *move, float drop)
{
    crm_descent landing = crm_slide_down(move, move->mover.position, drop);
    if (landing.footing == CAROM_AIRBORNE) {
        const crm_descent just_below = crm_slide_down(move, landing.end, 2 * move->skin);
        if (just_below.footing == CAROM_STANDING) landing = just_below;
    }
    crm_mover_land(move, &landing);
    if (landing.footing == CAROM_STANDING) set_rise(move, 0);
}

/* `carried` is the velocity with which it has yet to follow the ground. */
static void fly(crm_move *move, carom_vec3 carried)
{
    carom_mover *const mover = &move->mover;
    const carom_vec3 gain = vec3_scale(move->gravity, move->dt);
    const carom_vec3 way = vec3_scale(vec3_add(vec3_add(mover->velocity, carried), vec3_scale(gain, 0.5f)), move->dt);
    const float height = height_of(move, way);
    mover->velocity = vec3_add(mover->velocity, gain);
    mover->footing = CAROM_AIRBORNE;
    if (height > 0) rise(move, height);
    crm_mover_walk(move, level_part(move, way));
    if (height <= 0) fall(move, -height);
}

void crm_mover_move(crm_move *move)
{
    carom_mover *const mover = &move->mover;
    const bool stood = mover->footing == CAROM_STANDING;
    mover->flags = 0;
    mover->turn = QUAT_IDENTITY;

    const carom_vec3 carried = stood ? crm_mover_ride(move) : mover->ground_velocity;
    escape(move);

    if (!stood) {
        fly(move, carried);
    } else if (height_of(move, mover->velocity) > LEAST_JUMP_SINE * vec3_length(mover->velocity)) {
        const carom_vec3 lift = upwards(move, height_of(move, mover->ground_velocity));
        take_off(move);
        fly(move, vec3_sub(carried, lift)); /* riding has already lifted it through this move's time */
    } else {
        set_rise(move, 0);
        crm_mover_walk(move, vec3_scale(vec3_add(mover->velocity, carried), move->dt));
        if (mover->footing != CAROM_STANDING) take_off(move);
    }

    if (mover->footing == CAROM_STANDING) crm_mover_note_ground(move);
}
