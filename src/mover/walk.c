/* Level motion, in strides of half a radius. On the ground, each is followed by a drop back to it, and one that meets a
 * wall is tried again from a step higher. */
#include "mover/move.h"

enum { MAX_STRIDES = 32 }; /* in a move; beyond that they grow longer */

/* However slowly it walks, a step takes it this share of its radius over the edge, so that it can stand there. */
#define LEAST_STEP_DEPTH 0.03f
/* A step must get further than sliding did by this share of the stride. */
#define LEAST_GAIN 0.01f

typedef struct stride {
    crm_slide slide;
    crm_descent landing;
} stride;

void crm_mover_land(crm_move *move, const crm_descent *landing)
{
    carom_mover *const mover = &move->mover;
    mover->position = landing->end;
    mover->footing = landing->footing;
    mover->ground_body = landing->ground.body;
    mover->ground_collider = landing->ground.collider;
    mover->ground_point = landing->ground.point;
    mover->ground_normal = landing->ground.normal;
}

static float height_over_feet(const crm_move *move, carom_pos point)
{
    return height_of(move, pos_sub(point, move->mover.position)) + move->half_height + move->radius;
}

/* The steepest edge that it stands on is a skin away, and so this far below. */
static float least_drop(const crm_move *move) { return 2 * move->skin / CRM_LEAST_PERCH; }

/* On an edge its feet hang lower than what it stands on, and steps are counted from that. */
static float highest_step(const crm_move *move)
{
    return max_float(height_over_feet(move, move->mover.ground_point), 0) + move->def.step_height + move->skin;
}

/* Up, along and down. */
static bool try_step(crm_move *move, carom_vec3 way, float rise, stride *best)
{
    const carom_pos from = move->mover.position;
    carom_pos raised = from;
    carom_hit ceiling;
    crm_mover_advance(move, &raised, upwards(move, rise + move->skin), &ceiling);
    stride step = {.slide = crm_slide_level(move, raised, way, move->def.up)};
    const float least_gain = LEAST_GAIN * vec3_dot(way, way);
    if (vec3_dot(pos_sub(step.slide.end, best->slide.end), way) <= least_gain) return false;

    const float drop = height_of(move, pos_sub(step.slide.end, from)) + least_drop(move);
    step.landing = crm_slide_down(move, step.slide.end, drop);
    const carom_hit *const ground = &step.landing.ground;
    if (step.landing.footing != CAROM_STANDING || height_over_feet(move, ground->point) > highest_step(move) ||
        vec3_dot(pos_sub(step.landing.end, best->slide.end), way) <= least_gain ||
        !(ground->body.bits == move->mover.ground_body.bits || crm_mover_is_borne_by(move, ground->body)))
        return false;
    *best = step;
    return true;
}

static bool step_up(crm_move *move, carom_vec3 way, stride *best)
{
    const carom_vec3 wall = best->slide.normals[0];
    const float lacking = LEAST_STEP_DEPTH * move->radius + vec3_dot(way, wall);
    const carom_vec3 further = vec3_sub(way, vec3_scale(wall, lacking));
    const float highest = highest_step(move), edge = height_over_feet(move, best->slide.hits[0].point) + move->skin;
    /* The lesser rise passes under a lintel that the greater would hit. */
    return try_step(move, way, highest, best) || (edge < highest && try_step(move, way, edge, best)) ||
           (lacking > 0 && try_step(move, further, highest, best));
}

/* A body that is being pushed takes none of the mover's speed, or a mover that gathers speed could never push. */
static void meet_walls(crm_move *move, crm_slide walls)
{
    carom_mover *const mover = &move->mover;
    const carom_vec3 level = level_part(move, mover->velocity);
    const uint32_t count = walls.count;
    walls.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mover->flags |= CAROM_MOVER_HIT_WALL;
        if (!crm_mover_note_push(move, &walls.hits[i], vec3_add(level, mover->ground_velocity)))
            walls.normals[walls.count++] = walls.normals[i];
    }
    if (walls.count == 0) return;
    mover->velocity = vec3_add(crm_slide_clip(&walls, level), upwards(move, height_of(move, mover->velocity)));
    if (mover->footing != CAROM_STANDING) mover->ground_velocity = crm_slide_clip(&walls, mover->ground_velocity);
}

static void stride_on_ground(crm_move *move, carom_vec3 way)
{
    carom_mover *const mover = &move->mover;
    const carom_vec3 floor = mover->ground_normal;
    stride next = {.slide = crm_slide_level(move, mover->position, way, floor)};
    if (next.slide.count && step_up(move, way, &next)) {
        mover->flags |= CAROM_MOVER_STEPPED_UP;
    } else {
        /* What the slope lifted it by is given back, which keeps it from leaping off a crest. */
        const float climbed = max_float(height_of(move, pos_sub(next.slide.end, mover->position)), 0);
        next.landing = crm_slide_down(move, next.slide.end, move->def.snap_distance + climbed + least_drop(move));
        if (next.landing.footing != CAROM_STANDING) next.landing = (crm_descent){.end = next.slide.end};
    }
    meet_walls(move, next.slide);
    crm_mover_land(move, &next.landing);
}

static void stride_in_air(crm_move *move, carom_vec3 way)
{
    const crm_slide slide = crm_slide_level(move, move->mover.position, way, move->def.up);
    move->mover.position = slide.end;
    meet_walls(move, slide);
}

void crm_mover_walk(crm_move *move, carom_vec3 way)
{
    const uint32_t count = 1 + (uint32_t)min_float(2 * vec3_length(way) / move->radius, MAX_STRIDES - 1);
    const carom_vec3 each = vec3_scale(way, 1 / (float)count);
    uint32_t taken = 0;
    for (; taken < count && move->mover.footing == CAROM_STANDING; taken++) stride_on_ground(move, each);
    if (taken < count) stride_in_air(move, vec3_scale(each, (float)(count - taken)));
}
