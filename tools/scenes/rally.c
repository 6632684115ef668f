/* Cars, tanks and motorbikes, each of which circles on its own patch of the hills. */
#include "scenes/parts.h"

enum { MAX_WHEELS = 8 };

typedef struct model {
    const char *name;
    carom_vec3 half_extents;
    float mass;
    carom_vehicle_def def;
    carom_wheel_def wheels[MAX_WHEELS];
    uint32_t wheel_count;
} model;

static model car(void)
{
    model m = {"car", {0.7f, 0.25f, 1.9f}, 1300, carom_vehicle_def_default(), .wheel_count = 4};
    carom_car_wheels(1.6f, 2.6f, -0.15f, m.wheels);
    return m;
}

static model tank(void)
{
    model m = {"tank", {1.1f, 0.35f, 2}, 4000, carom_vehicle_def_default(), .wheel_count = MAX_WHEELS};
    m.def.kind = CAROM_TRACKED_VEHICLE;
    m.def.engine.max_torque = 600;
    m.def.gearbox.clutch_torque = 1200;
    for (uint32_t i = 0; i < m.wheel_count; i++) {
        const uint32_t axle = i / 2;
        m.wheels[i] = carom_wheel_def_default();
        m.wheels[i].position = (carom_vec3){i % 2 ? -1.3f : 1.3f, -0.25f, 1.35f - 0.9f * (float)axle};
        m.wheels[i].width = 0.4f;
        m.wheels[i].drive_share = 1;
    }
    return m;
}

static model motorbike(void)
{
    model m = {"motorbike", {0.15f, 0.25f, 0.55f}, 250, carom_vehicle_def_default(), .wheel_count = 2};
    m.def.kind = CAROM_LEANING_VEHICLE;
    m.def.engine.max_torque = 28;
    m.def.engine.drag_torque = 4;
    m.def.engine.inertia = 0.03f;
    m.def.gearbox.clutch_torque = 56;
    for (uint32_t i = 0; i < m.wheel_count; i++) {
        m.wheels[i] = carom_wheel_def_default();
        m.wheels[i].position = (carom_vec3){0, -0.15f, i ? -0.75f : 0.75f};
        m.wheels[i].width = 0.12f;
        m.wheels[i].across.peak_friction = i ? 2.1f : 1.7f;
        m.wheels[i].across.sliding_friction = i ? 1.9f : 1.5f;
        m.wheels[i].brake_torque = i ? 100 : 300;
    }
    m.wheels[0].steering = m.wheels[1].drive_share = 1;
    return m;
}

enum { FULL_SIDE = 10 };

/* Each driver holds one speed and one turn. */
static void drive(scene *s, float dt)
{
    (void)dt;
    const float cruising_speed = 5; /* m/s */
    carom_vehicle_id vehicles[FULL_SIDE * FULL_SIDE];
    size_t count = 0;
    scene_require(s, carom_world_get_vehicles(s->world, vehicles, sizeof vehicles / sizeof *vehicles, &count));
    for (size_t i = 0; i < count && i < sizeof vehicles / sizeof *vehicles; i++) {
        carom_vehicle_state state;
        if (!scene_require(s, carom_vehicle_get_state(s->world, vehicles[i], &state))) return;
        const float lack = 0.5f * (cruising_speed - state.speed);
        carom_vehicle_input input = carom_vehicle_input_default();
        input.throttle = fminf(fmaxf(lack, 0), 1);
        input.brake = fminf(fmaxf(-lack, 0), 1);
        input.steer = state.wheel_count == 2 ? 0.6f : 0.8f;
        scene_require(s, carom_vehicle_set_input(s->world, vehicles[i], &input));
    }
}

void build_rally(scene *s)
{
    const uint32_t wanted = scene_count(s, FULL_SIDE), side = wanted < FULL_SIDE ? wanted : FULL_SIDE;
    const scene_grid grid = {side, 1, side, 20, 0.8f};
    scene_add_hills(s, 10 * side + 16, 1, 1.2f);
    const model models[] = {car(), tank(), motorbike(), car()};
    for (uint32_t i = 0; i < grid_cell_count(grid) && scene_is_good(s); i++) {
        const model *const m = &models[i % (sizeof models / sizeof *models)];
        carom_collider_def collider = scene_box(s, m->half_extents);
        collider.density = m->mass / (8 * m->half_extents.x * m->half_extents.y * m->half_extents.z);
        carom_vehicle_def def = m->def;
        def.chassis = scene_add(s, m->name, scene_body_def(CAROM_DYNAMIC, grid_cell(grid, i)), collider);
        scene_require(s, carom_vehicle_create(s->world, &def, m->wheels, m->wheel_count, NULL));
    }
    s->script.before_step = drive;
}
