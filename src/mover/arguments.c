/* A mover's defaults, and the checks on its definition and state. */
#include "mover/arguments.h"

#include "mover/walk.h"
#include "world/queries/arguments.h"

#include <float.h>

CRM_ASSERT_ENDS_WITH(carom_mover_def, push_force);
CRM_ASSERT_ENDS_WITH(carom_mover, touches);

static const carom_mover_def default_def = {.up = {0, 1, 0},
                                            .max_slope = 0.8f,
                                            .step_height = 0.35f,
                                            .snap_distance = 0.35f,
                                            .gravity_scale = 1,
                                            .mass = 80,
                                            .push_force = 500};

void carom_mover_def_init(carom_mover_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static void set_defaults(carom_mover *mover)
{
    memset(mover, 0, CRM_MOVER_STATE_BYTES);
    mover->turn = mover->ground_rotation = QUAT_IDENTITY;
    mover->ground_triangle = CAROM_NO_TRIANGLE;
    mover->ground_material_index = CAROM_NO_MATERIAL;
}

void carom_mover_init(carom_mover *def, size_t size)
{
    carom_mover own;
    set_defaults(&own);
    crm_def_write(def, size, &own, CRM_MOVER_STATE_BYTES);
}

/* A Taylor series, since the C library's cosine differs in its last bits between systems. */
static void set_slope(crm_gait *gait, double angle)
{
    double cosine = 1;
    for (int n = 16; n > 0; n -= 2) cosine = 1 - cosine * (angle * angle / (n * (n - 1)));
    gait->slope_cosine = min_float((float)cosine, 0.99999f); /* or rounding would make flat ground too steep */
    gait->slope_sine = sqrtf(1 - gait->slope_cosine * gait->slope_cosine);
}

static bool read_direction(crm_call *call, const char *field, carom_vec3 *direction)
{
    if (!crm_check_vec3(call, field, *direction, -FLT_MAX, FLT_MAX)) return false;
    if (vec3_is_zero(*direction)) {
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is zero", field);
        return false;
    }
    const carom_quat unit = quat_normalize((carom_quat){direction->x, direction->y, direction->z, 0});
    *direction = (carom_vec3){unit.x, unit.y, unit.z};
    return true;
}

static bool check_shape(crm_call *call, const carom_shape *shape)
{
    if (!crm_check_pointer(call, "def.shape", shape)) return false;
    if (shape->kind == CRM_CAPSULE || shape->kind == CRM_SPHERE) return true;
    crm_fail(call, CAROM_UNSUPPORTED, "def.shape is neither a capsule nor a sphere");
    return false;
}

bool crm_read_gait(crm_call *call, const carom_world *world, const carom_mover_def *given, crm_gait *gait)
{
    carom_mover_def *const def = &gait->def;
    *def = default_def;
    if (!(CRM_DEF_READ(call, "def", given, def, carom_mover_def) && read_direction(call, "def.up", &def->up) &&
          check_shape(call, def->shape) && crm_open_query(call, world, "def.filter", def->filter, &gait->query) &&
          crm_check_range(call, "def.max_slope", def->max_slope, 0, CAROM_MAX_SLOPE) &&
          crm_check_range(call, "def.step_height", def->step_height, 0, CAROM_MAX_LENGTH) &&
          crm_check_range(call, "def.snap_distance", def->snap_distance, 0, CAROM_MAX_LENGTH) &&
          crm_check_range(call, "def.gravity_scale", def->gravity_scale, -1e6, 1e6) &&
          crm_check_range(call, "def.mass", def->mass, 0, 1e12) &&
          crm_check_range(call, "def.push_force", def->push_force, 0, INFINITY)))
        return false;
    carom_query_filter *const filter = &gait->query.filter;
    if (filter->only_body.bits || filter->only_collider.bits) {
        crm_fail(call, CAROM_UNSUPPORTED, "def.filter has an only_body or an only_collider; use its accept");
        return false;
    }
    filter->skip_inside = filter->hit_sensors = false;
    filter->hit_backs = true;
    /* A capsule is symmetric, so this rotates y to whichever of up and down is nearer. */
    const carom_vec3 axis = vec3_scale(def->up, def->up.y < 0 ? -1 : 1);
    gait->rotation = quat_normalize((carom_quat){axis.z, 0, -axis.x, 1 + axis.y});
    gait->gravity = vec3_scale(world->gravity, def->gravity_scale);
    gait->radius = def->shape->geometry.radius;
    gait->half_height = def->shape->geometry.core.y;
    gait->skin = CRM_MOVER_SKIN * gait->radius;
    set_slope(gait, def->max_slope);
    return true;
}

/* Whether the user has put the mover somewhere else than where its body was sent. */
static bool is_teleported(const crm_move *move, uint32_t row, carom_pos position)
{
    const crm_bodies *const bodies = &move->world->bodies;
    const crm_character *const character = crm_character_of(bodies, row);
    const carom_vec3 to_go = bodies->flags[row] & CRM_BODY_HAS_MOVED
                                 ? vec3_scale(character->velocity, move->dt)
                                 : vec3_sub(character->displacement, bodies->displacement[row].linear);
    return vec3_length(pos_sub(pos_add(bodies->position[row].at, to_go), position)) >
           move->gait.radius + move->gait.half_height;
}

bool crm_mover_body_is_taken(const crm_move *move)
{
    const uint32_t row = row_of_body(move, move->mover->body), both = CRM_BODY_OF_MOVER | CRM_BODY_HAS_MOVED;
    return (move->world->bodies.flags[row] & both) == both && is_teleported(move, row, move->plan->start);
}

static bool has_plane(const carom_world *world, uint32_t row)
{
    uint32_t collider = world->bodies.first_collider[row];
    while (collider && crm_collider_kind(&world->colliders, collider) != CRM_PLANE)
        collider = world->colliders.siblings[collider].next;
    return collider;
}

/* A body that has been destroyed is no error: a step does that to the body of a mover that sat it out. */
static bool read_body(crm_call *call, crm_move *move)
{
    const crm_bodies *const bodies = &move->world->bodies;
    carom_body_id *const id = &move->mover->body;
    uint32_t slot = (uint32_t)id->bits;
    move->own_row = 0;
    move->plan->character = (crm_character){0};
    if (slot && slot < bodies->ids.slots.count && id->bits >> 32 & 1 && id->bits < crm_id_of(&bodies->ids, slot))
        id->bits = 0;
    if (!id->bits) return true;
    if (!crm_ids_find(call, "mover.body", &bodies->ids, id->bits, &slot)) return false;
    const uint32_t row = crm_body_row(bodies, slot);
    if (!(bodies->flags[row] & CRM_BODY_CHARACTER)) {
        if (!(bodies->flags[row] & CRM_BODY_KINEMATIC))
            crm_fail(call, CAROM_INVALID_ARGUMENT, "mover.body is not kinematic");
        else if (has_plane(move->world, row))
            crm_fail(call, CAROM_INVALID_ARGUMENT, "mover.body has a plane");
        return call->status == CAROM_OK;
    }
    if (crm_mover_body_is_taken(move)) id->bits = 0; /* this mover is a copy of its owner */
    const carom_pos lifted = pos_add(move->mover->position, crm_character_of(bodies, row)->lift);
    if (!id->bits || is_teleported(move, row, lifted)) return true;
    move->own_row = row;
    move->mover->position = move->plan->start = lifted;
    move->plan->character = *crm_character_of(bodies, row);
    move->plan->character.lift = vec3_splat(0);
    move->plan->seen_velocity = bodies->velocity[row].linear;
    return true;
}

/* If the ground has been destroyed, the mover becomes airborne. That is not an error. */
static bool read_ground(crm_call *call, crm_move *move)
{
    carom_mover *const mover = move->mover;
    const crm_colliders *const colliders = &move->world->colliders;
    if (mover->footing != CAROM_STANDING || !crm_ids_contain(&move->world->bodies.ids, mover->ground_body.bits) ||
        !crm_ids_contain(&colliders->ids, mover->ground_collider.bits)) {
        crm_mover_land(move, &(crm_descent){.end = mover->position});
        mover->ground_velocity = horizontal_part(move, mover->ground_velocity);
        return true;
    }
    if (!(crm_check_position(call, "mover.ground_point", mover->ground_point) &&
          read_direction(call, "mover.ground_normal", &mover->ground_normal) &&
          crm_check_position(call, "mover.ground_position", mover->ground_position) &&
          crm_check_rotation(call, "mover.ground_rotation", mover->ground_rotation)))
        return false;
    mover->ground_rotation = quat_normalize(mover->ground_rotation);
    /* The definition may have changed, and so may the ground's shape. */
    if (!is_walkable(move, mover->ground_normal)) mover->ground_normal = move->gait.def.up;
    const carom_shape *const shape = colliders->source[(uint32_t)mover->ground_collider.bits].shape;
    if (shape->kind != CRM_TRIANGLE || mover->ground_material_index >= shape->mesh->material_count)
        mover->ground_material_index = CAROM_NO_MATERIAL;
    return true;
}

bool crm_read_mover(crm_call *call, const carom_mover *given, crm_move *move)
{
    crm_plan *const plan = move->plan;
    carom_mover *const mover = move->mover = &plan->mover;
    const float max_speed = CAROM_MAX_SPEED;
    if (!crm_check_def(call, "mover", given, sizeof *given, _Alignof(carom_mover))) return false;
    if (given->size < CRM_MOVER_STATE_BYTES) set_defaults(mover);
    crm_copy_mover_state(mover, given, given->size);
    plan->start = mover->position;
    plan->braking_force = 0;
    plan->is_jostled = move->seeks_ground = move->ploughs = move->jostles = false;
    plan->contact_count = 0;
    return crm_check_position(call, "mover.position", mover->position) &&
           crm_check_vec3(call, "mover.velocity", mover->velocity, -max_speed, max_speed) &&
           crm_check_vec3(call, "mover.ground_velocity", mover->ground_velocity, -max_speed, max_speed) &&
           crm_check_range(call, "mover.footing", (int32_t)mover->footing, CAROM_AIRBORNE, CAROM_SLIDING) &&
           read_body(call, move) && read_ground(call, move);
}
