/* Building a world, changing its bodies, and reading it. */
#include "tour.h"

enum { MAX_ITEMS = 64 };

static carom_collider_def any_collider_def(tour *t, size_t shape)
{
    carom_collider_def collider_def = carom_collider_def_default();
    collider_def.shape = t->shapes[shape];
    collider_def.position = any_vec3(t, -0.1f, 0.1f);
    collider_def.rotation = any_rotation(t);
    collider_def.friction = any_float(t, 0.1f, 0.9f);
    collider_def.restitution = shape == TOUR_SPHERE ? 0.7f : 0;
    collider_def.rolling_resistance = shape == TOUR_CYLINDER ? 0.03f : 0;
    collider_def.flags = CAROM_COLLIDER_CONTACT_EVENTS | CAROM_COLLIDER_IMPACT_EVENTS;
    return collider_def;
}

static void add_ground(tour *t, size_t shape)
{
    carom_body_def def = carom_body_def_default();
    carom_collider_def collider_def = carom_collider_def_default();
    carom_body_id body = {0};
    def.motion = CAROM_STATIC;
    collider_def.shape = t->shapes[shape];
    CALL(t, carom_body_create(t->world, &def, &body));
    CALL(t, carom_collider_create(t->world, body, &collider_def, NULL));
}

void make_pile(tour *t)
{
    const carom_world_def settings = carom_world_def_default();
    CALL(t, carom_world_create(&settings, &t->world));
    add_ground(t, TOUR_HILLS);
    add_ground(t, TOUR_PLANE);
    carom_body_def defs[TOUR_BODIES];
    carom_collider_def collider_defs[TOUR_BODIES];
    for (size_t i = 0; i < TOUR_BODIES; i++) {
        defs[i] = carom_body_def_default();
        defs[i].position = any_position(t);
        defs[i].rotation = any_rotation(t);
        defs[i].linear_velocity = any_vec3(t, -3, 0);
        collider_defs[i] = any_collider_def(t, i % (TOUR_MESH + 1));
    }
    CALL(t, carom_body_create_many(t->world, TOUR_BODIES, defs, NULL, collider_defs, t->bodies, t->colliders));
}

void take_steps(tour *t, int count)
{
    for (int step = 0; step < count; step++) {
        uint64_t hash = 0;
        carom_events events = {0};
        CALL(t, carom_world_step(t->world, 0.016f));
        CALL(t, carom_world_get_hash(t->world, &hash));
        CALL(t, carom_world_get_events(t->world, &events));
        NOTE(t, hash);
        tour_record(t, events.first, events.count * events.stride);
    }
}

static void push(tour *t, carom_body_id body)
{
    const carom_vec3 by = any_vec3(t, -9, 9);
    const carom_pos at = any_position(t);
    CALL(t, carom_body_apply_force(t->world, body, by));
    CALL(t, carom_body_apply_force_at(t->world, body, by, at));
    CALL(t, carom_body_apply_torque(t->world, body, by));
    CALL(t, carom_body_apply_impulse(t->world, body, by));
    CALL(t, carom_body_apply_impulse_at(t->world, body, by, at));
    CALL(t, carom_body_apply_angular_impulse(t->world, body, by));
}

static void change_motion(tour *t, const carom_body_id bodies[6])
{
    const carom_vec3 velocity = any_vec3(t, -2, 2), denormal = {1e-40f, 0, -1e-41f};
    const carom_pos place = any_position(t);
    const carom_quat rotation = any_rotation(t), tiny = {1e-40f, 0, 2e-40f, 1e-41f};
    CALL(t, carom_body_set_pose(t->world, bodies[0], place, tiny));
    CALL(t, carom_body_set_velocity(t->world, bodies[0], velocity, denormal));
    CALL(t, carom_body_set_linear_velocity(t->world, bodies[1], denormal));
    CALL(t, carom_body_set_angular_velocity(t->world, bodies[1], velocity));
    CALL(t, carom_body_set_locks(t->world, bodies[2], CAROM_LOCK_TO_XY_PLANE));
    CALL(t, carom_body_set_gravity_scale(t->world, bodies[2], 0.7f));
    CALL(t, carom_body_set_damping(t->world, bodies[2], 0.3f, 0.9f));
    CALL(t, carom_body_set_motion(t->world, bodies[3], CAROM_KINEMATIC));
    CALL(t, carom_body_move_to(t->world, bodies[3], place, rotation, 0.9f));
    CALL(t, carom_body_set_motion(t->world, bodies[4], CAROM_STATIC));
    CALL(t, carom_body_set_enabled(t->world, bodies[5], false));
    CALL(t, carom_body_set_enabled(t->world, bodies[5], true));
    CALL(t, carom_body_set_sleep_allowed(t->world, bodies[5], false));
    CALL(t, carom_body_wake(t->world, bodies[5]));
    CALL(t, carom_world_set_gravity(t->world, (carom_vec3){0.3f, -9.7f, 1e-40f}));
    CALL(t, carom_world_set_bounce_threshold(t->world, 0.1f));
    CALL(t, carom_world_set_sleep_allowed(t->world, true));
}

static void change_mass_and_collider(tour *t, size_t first)
{
    const carom_collider_def collider_def = any_collider_def(t, TOUR_HULL);
    carom_mass_def mass = carom_mass_def_default();
    mass.given = CAROM_GIVEN_ALL;
    mass.mass = 70.1f;
    mass.centre = any_vec3(t, -0.1f, 0.1f);
    mass.moments = any_vec3(t, 3, 4);
    mass.axes = any_rotation(t);
    CALL(t, carom_body_set_mass(t->world, t->bodies[first], &mass));
    CALL(t, carom_collider_create(t->world, t->bodies[first + 1], &collider_def, NULL));
    CALL(t, carom_collider_set_def(t->world, t->colliders[first + 2], &collider_def));
    CALL(t, carom_collider_create(t->world, t->bodies[first + 3], &collider_def, NULL));
    CALL(t, carom_collider_destroy(t->world, t->colliders[first + 3]));
}

static void note_body(tour *t, carom_body_id body)
{
    struct {
        carom_body_def def;
        carom_body_state state;
        carom_pos low, high;
        carom_joint_frame frame;
        carom_body_contact contacts[MAX_ITEMS];
        carom_mass_def mass;
        carom_vec3 velocity;
    } read = {0};
    const carom_pos place = any_position(t);
    const carom_quat rotation = any_rotation(t);
    size_t count = 0;
    CALL(t, carom_body_get_def(t->world, body, &read.def));
    CALL(t, carom_body_get_state(t->world, body, &read.state));
    CALL(t, carom_body_get_mass(t->world, body, &read.mass));
    CALL(t, carom_body_get_bounds(t->world, body, &read.low, &read.high));
    CALL(t, carom_body_get_velocity_at(t->world, body, place, &read.velocity));
    CALL(t, carom_body_get_frame_at(t->world, body, place, rotation, &read.frame));
    CALL(t, carom_body_get_contacts(t->world, body, read.contacts, MAX_ITEMS, &count));
    NOTE(t, read);
}

static void note_shape(void *t, const carom_draw_shape *shape)
{
    NOTE(t, shape->position);
    NOTE(t, shape->rotation);
}
static void note_bounds(void *t, const carom_draw_bounds *bounds) { NOTE(t, *bounds); }
static void note_contact(void *t, const carom_draw_contact *contact) { NOTE(t, *contact); }

static void note_world(tour *t)
{
    carom_vec3 offsets[MAX_ITEMS] = {0};
    carom_pose_columns columns = carom_pose_columns_default();
    columns.capacity = MAX_ITEMS;
    columns.offsets.first = offsets;
    columns.origin = any_position(t);
    carom_drawer drawer = carom_drawer_default();
    drawer.context = t;
    drawer.shape = note_shape;
    drawer.bounds = note_bounds;
    drawer.contact = note_contact;
    carom_energy energy = {0};
    size_t count = 0;
    CALL(t, carom_world_get_moved(t->world, &columns, &count));
    CALL(t, carom_world_get_energy(t->world, &energy));
    CALL(t, carom_world_draw(t->world, &drawer));
    NOTE(t, offsets);
    NOTE(t, energy);
    for (size_t i = 0; i < TOUR_BODIES; i++) note_body(t, t->bodies[i]);
}

static bool note_pair(void *t, const carom_party *a, const carom_party *b)
{
    NOTE(t, *a);
    NOTE(t, *b);
    return (a->collider.bits + b->collider.bits) % 7;
}

static void note_edit(void *t, carom_contact_edit *contact) { NOTE(t, *contact); }

static void disturb(tour *t, size_t first)
{
    carom_explosion explosion = carom_explosion_default();
    explosion.centre = any_position(t);
    explosion.impulse_per_area = any_float(t, 100, 900);
    carom_collider_def def = any_collider_def(t, first / 10);
    def.flags |= CAROM_COLLIDER_EDITS_CONTACTS;
    CALL(t, carom_collider_set_def(t->world, t->colliders[first + 1], &def));
    CALL(t, carom_collider_refilter(t->world, t->colliders[first + 2]));
    CALL(t, carom_world_explode(t->world, &explosion, NULL));
    CALL(t, carom_body_sleep(t->world, t->bodies[first + 6]));
    CALL(t, carom_world_set_thread_count(t->world, first % 20 ? 1 : 2));
}

void visit_bodies(tour *t)
{
    CALL(t, carom_world_set_pair_filter(t->world, note_pair, t));
    CALL(t, carom_world_set_contact_editor(t->world, note_edit, t));
    for (size_t first = 0; first + 10 <= TOUR_BODIES; first += 10) {
        take_steps(t, 6);
        change_motion(t, &t->bodies[first]);
        change_mass_and_collider(t, first + 6);
        push(t, t->bodies[first + 7]);
        note_world(t);
        disturb(t, first);
    }
    CALL(t, carom_body_destroy(t->world, t->bodies[0]));
    take_steps(t, 2);
}
