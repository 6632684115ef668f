/* Filling a bundle of vehicles at the start of a step, and storing its results at the end. */
#include "core/tuning.h"
#include "simd/trigonometry.h"
#include "solver/vehicles/bundle.h"
#include "solver/vehicles/driver.h"

/* Not inlined: this runs once a step, and reads dozens of quads. */
static WIDE_NO_INLINE wide_quad read_quad(const wide_records *records, size_t offset)
{
    return wide_read(*records, offset);
}
static WIDE_NO_INLINE void write_quad(const wide_records *records, size_t offset, const wide_quad *quad)
{
    wide_write(*records, offset, *quad);
}

static void write_floats(const wide_records *records, size_t offset, wide value)
{
    const wide_floats floats = wide_to_array(value);
    WIDE_NO_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        memcpy(records->at[lane] + offset, &floats.of[lane], sizeof(float));
}

#define WHEEL_QUAD(field) read_quad(wheels, offsetof(crm_wheel, field))
#define CONTROL_QUAD(field) read_quad(&controls, offsetof(crm_controls, field))

/* What the wheels of a bundle share. */
typedef struct chassis_lanes {
    wide_axes axes; /* left, up and forward */
    wide_quat rotation;
    wide_vec3 centre; /* of mass, in its own frame */
    wide_inverse_mass inverse_mass;
    wide_quad pedals, rest; /* the controls from `brake` on, and from `balance_torque` on */
    wide_vec3 spin;
    wide_motion seed; /* its free velocity */
} chassis_lanes;

static WIDE_NO_INLINE void read_inverse_mass(const crm_bodies *bodies, const wide_index *rows,
                                             wide_inverse_mass *inverse_mass)
{
    *inverse_mass = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows->of));
}

static WIDE_NO_INLINE void rotate(const wide_quat *rotation, wide_vec3 *v) { *v = wide_rotate(*rotation, *v); }

/* Also finds the rows of all grounds, dynamic or not. */
static void find_grounds(const crm_vehicle_batch *batch, wheel_lanes *wheel, wide_index *rows)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    uint32_t ground_bits = wheel->dynamic_bits = 0;
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint32_t row = rows->of[lane] =
            crm_ground_row(bodies, batch->scene->colliders, &batch->vehicles->wheels.items[wheel->slots.of[lane]]);
        const bool is_dynamic = bodies->flags[row] & CRM_BODY_DYNAMIC;
        wheel->ground_rows.of[lane] = is_dynamic ? row : 0;
        wheel->dynamic_bits |= (uint32_t)is_dynamic << lane;
        ground_bits |= (uint32_t)(row != 0) << lane;
    }
    wheel->has_ground = wide_mask_of_bits(ground_bits);
}

/* Sets the rows' directions, and returns the arm of the contact point. */
static wide_vec3 place_wheel(const chassis_lanes *chassis, const wide_records *wheels, wheel_lanes *wheel)
{
    const wide_quad mount = WHEEL_QUAD(def.position), size = WHEEL_QUAD(def.width), hit = WHEEL_QUAD(normal),
                    steering = WHEEL_QUAD(drive_torque);
    const wide_vec3 up = chassis->axes.y, normal = wide_vec3_select(wheel->has_ground, wide_xyz(hit), up);
    const wide_vec3 axle = wide_sub_scaled(wide_scale(chassis->axes.x, steering.z), chassis->axes.z, steering.w);
    const wide_vec3 ahead = wide_cross(axle, normal),
                    along = wide_scale(ahead, wide_inverse_or_zero(wide_length(ahead)));
    wheel->rows[NORMAL].direction = normal;
    wheel->rows[ALONG].direction = along;
    wheel->rows[ACROSS].direction = wide_cross(normal, along);
    wheel->radius = mount.w;
    wheel->travel = size.z;
    wheel->preload = size.w;
    wheel->cosine = wide_max(wide_dot(normal, up), wide_splat(CRM_MIN_GROUND_COSINE));
    wheel->secant = wide_div(wide_one(), wheel->cosine);
    wheel->first_length = wheel->length = wide_select(wheel->has_ground, hit.w, wheel->travel);

    wide_vec3 arm = wide_vec3_sub(wide_xyz(mount), chassis->centre);
    rotate(&chassis->rotation, &arm);
    return wide_vec3_add(wide_sub_scaled(arm, up, wheel->length), wide_xyz(WHEEL_QUAD(contact)));
}

static void prepare_rows(const crm_vehicle_batch *batch, chassis_lanes *chassis, const wide_records *wheels,
                         wheel_lanes *wheel)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    const vehicle_bundle *const bundle = batch->bundle;
    wide_index rows;
    find_grounds(batch, wheel, &rows);
    const wide_vec3 arm = place_wheel(chassis, wheels, wheel);
    const wide_mask is_dynamic = wide_mask_of_bits(wheel->dynamic_bits);
    const wide_vec3 offset = wide_centre_offset(bodies, rows, bundle->rows), ground_arm = wide_vec3_add(offset, arm);
    wide_motion ground, seed;
    wide_inverse_mass inverse_mass;
    WIDE_NAME(crm_read_motions)(bodies->velocity, &rows, &ground);
    WIDE_NAME(crm_read_motions)(bodies->free_velocity, &wheel->ground_rows, &seed);
    read_inverse_mass(bodies, &wheel->ground_rows, &inverse_mass);
    wheel->ground_inverse_mass = inverse_mass.linear;
    /* A chassis that turns with its ground must follow the chord of its circle through the step, or it would spiral
     * out. */
    const wide_vec3 shared =
        wide_vec3_select(wide_less(wide_length_squared(ground.angular), wide_length_squared(chassis->spin)),
                         ground.angular, chassis->spin);
    const wide_vec3 carried =
        wide_add_scaled(wide_vec3_keep(wide_not(is_dynamic), wide_motion_at(ground, ground_arm)),
                        wide_cross(shared, wide_cross(shared, offset)), wide_splat(0.5f * batch->step->dt));
    const wide_vec3 belt = wide_vec3_add(carried, wide_xyz(WHEEL_QUAD(surface_velocity)));
    const wide_quad last = WHEEL_QUAD(load);
    const wide forces[] = {last.x, last.y, last.z};
    WIDE_NO_UNROLL
    for (size_t i = 0; i < WHEEL_ROWS; i++) {
        wheel_row *const row = &wheel->rows[i];
        row->moment = wide_cross(arm, row->direction);
        row->turn = wide_symmetric_times(chassis->inverse_mass.angular, row->moment);
        row->ground_moment = wide_vec3_keep(is_dynamic, wide_cross(ground_arm, row->direction));
        row->ground_turn = wide_symmetric_times(inverse_mass.angular, row->ground_moment);
        row->bias = wide_neg(wide_dot(*(i == NORMAL ? &carried : &belt), row->direction));
        const wide_vec3 linear =
            wide_vec3_mul(wide_vec3_add(bundle->inverse_mass, inverse_mass.linear), row->direction);
        row->inverse_mass =
            wide_add(wide_dot(linear, row->direction),
                     wide_add(wide_dot(row->moment, row->turn), wide_dot(row->ground_moment, row->ground_turn)));
        row->impulse = wide_keep(wheel->has_ground, wide_times(forces[i], batch->substep.warm_start_time));
        WIDE_NAME(crm_push_wheel)(bundle, wheel, row, wide_neg(row->impulse), &chassis->seed, &seed);
    }
    WIDE_NAME(crm_write_motions)(bodies->free_velocity, &wheel->ground_rows, wheel->dynamic_bits, &seed);
}

static void prepare_spring_and_tyre(const chassis_lanes *chassis, const wide_records *wheels, wheel_lanes *wheel)
{
    const wide_quad spring = WHEEL_QUAD(def.frequency), last = WHEEL_QUAD(spin);
    const wide rate = wide_times(spring.x, 2 * (float)CRM_PI), mass_rate = wide_mul(chassis->rest.z, rate);
    wheel->stiffness = wide_mul(mass_rate, rate);
    wheel->damping = wide_mul(mass_rate, wide_add(spring.y, spring.y));
    wheel->bar_stiffness = wide_mul(wheel->stiffness, spring.z);
    const float stop_rate = 2 * (float)CRM_PI * CRM_BUMP_STOP_FREQUENCY;
    wheel->stop_stiffness = wide_times(chassis->rest.z, stop_rate * stop_rate);
    wheel->rolling_arm = wide_mul(spring.w, wheel->radius);
    const wide ground_friction = WHEEL_QUAD(surface_velocity).w, slips[] = {last.z, last.w};
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 2; i++) {
        const wide_quad curve = read_quad(wheels, offsetof(crm_wheel, def.along) + i * sizeof(carom_slip_curve));
        const wide drop = wide_mul(wide_sub(curve.x, curve.z), ground_friction);
        wheel->curves[i] = (tyre_curve){wide_mul(curve.x, ground_friction), curve.y, drop,
                                        wide_div(drop, wide_sub(curve.w, curve.y)), slips[i]};
    }
}

/* Adds a wheel to its shaft. Until all are added, `inverse_inertia` is the inertia. */
static void add_to_shaft(const chassis_lanes *chassis, const wide_records *wheels, crm_substep substep, bool is_first,
                         shaft *to)
{
    const wide_quad brakes = WHEEL_QUAD(def.brake_torque), own = WHEEL_QUAD(def.limited_slip);
    if (is_first)
        *to = (shaft){.spin = WHEEL_QUAD(spin).x,
                      .brake = wide_times(WHEEL_QUAD(load).w, substep.warm_start_time),
                      .lock_fraction = own.x,
                      .max_lock = wide_times(wide_add(own.y, chassis->pedals.w), substep.h),
                      .lock = wide_times(WHEEL_QUAD(contact).w, substep.warm_start_time)};
    const wide brake =
        wide_add_product(wide_add_product(own.w, brakes.x, chassis->pedals.x), brakes.y, chassis->pedals.y);
    to->inverse_inertia = wide_add(to->inverse_inertia, WHEEL_QUAD(def.width).y);
    to->drive = wide_add(to->drive, wide_times(own.z, substep.h));
    to->max_brake = wide_add(to->max_brake, wide_times(brake, substep.h));
    to->share = wide_add_product(to->share, brakes.w, chassis->rest.y);
}

static void finish_shafts(vehicle_bundle *bundle, wide track_spin, wide_mask is_tracked)
{
    drivetrain *const engine = &bundle->engine;
    engine->mean_compliance = wide_zero();
    for (uint32_t i = 0; i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        it->inverse_inertia = wide_div(wide_one(), it->inverse_inertia);
        it->share = wide_select(is_tracked, wide_splat(0.5f), it->share);
        it->lock_spin = wide_times(track_spin, i ? -1.0f : 1.0f);
        engine->mean_compliance =
            wide_add_product(engine->mean_compliance, wide_square(it->share), it->inverse_inertia);
    }
    for (uint32_t i = 0; i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        const wide own = wide_mul(wide_sub(wide_one(), wide_add(it->share, it->share)), it->inverse_inertia);
        const wide_mask has_rivals =
            wide_and(wide_greater(it->share, wide_zero()), wide_less(it->share, wide_splat(0.999f)));
        it->lock_inertia = wide_keep(has_rivals, wide_inverse_or_zero(wide_add(own, engine->mean_compliance)));
        it->lock = wide_keep(has_rivals, it->lock);
    }
    engine->clutch_inertia = wide_div(
        wide_one(), wide_add_product(engine->inverse_inertia, wide_square(engine->ratio), engine->mean_compliance));
}

static void prepare_chassis(const crm_vehicle_batch *batch, const wide_records *vehicles, chassis_lanes *chassis)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    vehicle_bundle *const bundle = batch->bundle;
    crm_controls each[WIDE_LANES];
    struct {
        carom_vec3 centre;
        float zero;
    } centres[WIDE_LANES];
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_vehicle *const vehicle = (const crm_vehicle *)vehicles->at[lane];
        bundle->rows.of[lane] = crm_chassis_row(bodies, vehicle);
        centres[lane].centre = bodies->centre[bundle->rows.of[lane]];
        centres[lane].zero = 0;
        if (lane < batch->count) crm_read_controls(batch->vehicles, bodies, batch->step, vehicle, &each[lane]);
    }
    wide_records controls;
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        controls.at[lane] = (char *)&each[min_u32(lane, batch->count - 1)];
    const wide_records rotations = WIDE_AT(bodies->rotation, bundle->rows.of), centre_records = WIDE_FROM(centres, 0);
    chassis->rotation = read_quad(&rotations, 0);
    chassis->centre = wide_xyz(read_quad(&centre_records, 0));
    chassis->axes.y = wide_xyz(read_quad(vehicles, offsetof(crm_vehicle, def.up)));
    chassis->axes.z = wide_xyz(read_quad(vehicles, offsetof(crm_vehicle, def.forward)));
    rotate(&chassis->rotation, &chassis->axes.y);
    rotate(&chassis->rotation, &chassis->axes.z);
    chassis->axes.x = wide_cross(chassis->axes.y, chassis->axes.z);
    chassis->pedals = CONTROL_QUAD(brake);
    chassis->rest = CONTROL_QUAD(balance_torque);
    read_inverse_mass(bodies, &bundle->rows, &chassis->inverse_mass);
    wide_motion velocity;
    WIDE_NAME(crm_read_motions)(bodies->velocity, &bundle->rows, &velocity);
    chassis->spin = velocity.angular;
    WIDE_NAME(crm_read_motions)(bodies->free_velocity, &bundle->rows, &chassis->seed);

    const wide h = wide_splat(batch->substep.h), warm = wide_splat(batch->substep.warm_start_time);
    const wide_quad drive = CONTROL_QUAD(ratio), engine = CONTROL_QUAD(drag_torque), lean = CONTROL_QUAD(lean_axis);
    const wide_quad last = read_quad(vehicles, offsetof(crm_vehicle, engine_speed));
    bundle->engine = (drivetrain){.ratio = drive.x,
                                  .max_clutch = wide_mul(drive.y, h),
                                  .throttle = wide_mul(drive.z, h),
                                  .max_drive = wide_mul(drive.w, h),
                                  .max_drag = wide_mul(engine.x, h),
                                  .idle_speed = engine.y,
                                  .max_speed = engine.z,
                                  .inertia = engine.w,
                                  .inverse_inertia = wide_div(wide_one(), engine.w),
                                  .speed = last.x,
                                  .drive = wide_mul(last.y, warm),
                                  .clutch = wide_mul(last.z, warm)};
    bundle->inverse_mass = chassis->inverse_mass.linear;
    bundle->lean_axis = wide_xyz(lean);
    bundle->lean_turn = wide_symmetric_times(chassis->inverse_mass.angular, bundle->lean_axis);
    bundle->lean_rate = lean.w;
    bundle->lean_inertia = wide_inverse_or_zero(wide_dot(bundle->lean_axis, bundle->lean_turn));
    bundle->max_balance = wide_mul(chassis->rest.x, h);
    bundle->bearing_load = wide_mul(chassis->rest.w, h);
    bundle->balance = wide_mul(last.w, warm);
    chassis->seed.angular = wide_sub_scaled(chassis->seed.angular, bundle->lean_turn, bundle->balance);
}

static wide_records vehicles_of(const crm_vehicle_batch *batch)
{
    return WIDE_AT(batch->vehicles->all.items, wide_index_from(batch->slots, 0, batch->count).of);
}

void WIDE_NAME(crm_prepare_vehicles)(const crm_vehicle_batch *batch)
{
    vehicle_bundle *const bundle = batch->bundle;
    const wide_records vehicles = vehicles_of(batch);
    const crm_vehicle *const first = (const crm_vehicle *)vehicles.at[0];
    const bool is_tracked = first->def.kind == CAROM_TRACKED_VEHICLE;
    bundle->wheel_count = first->wheel_count;
    bundle->shaft_count = is_tracked ? 2 : first->wheel_count;
    chassis_lanes chassis;
    prepare_chassis(batch, &vehicles, &chassis);
    for (uint32_t i = 0; i < bundle->wheel_count; i++) {
        wheel_lanes *const wheel = &bundle->wheels[i];
        WIDE_NO_UNROLL
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            wheel->slots.of[lane] = i ? batch->vehicles->wheels.items[wheel[-1].slots.of[lane]].next
                                      : ((const crm_vehicle *)vehicles.at[lane])->first_wheel;
        const wide_records wheels = WIDE_AT(batch->vehicles->wheels.items, wheel->slots.of);
        prepare_rows(batch, &chassis, &wheels, wheel);
        prepare_spring_and_tyre(&chassis, &wheels, wheel);
        add_to_shaft(&chassis, &wheels, batch->substep, i < bundle->shaft_count,
                     &bundle->wheels[i % bundle->shaft_count].shaft);
        if (i % 2)
            wheel->bar_stiffness = wheel[-1].bar_stiffness =
                wide_times(wide_add(wheel->bar_stiffness, wheel[-1].bar_stiffness), 0.5f);
        else if (i + 1 == bundle->wheel_count)
            wheel->bar_stiffness = wide_zero();
    }
    finish_shafts(bundle, chassis.pedals.z, is_tracked ? wide_true() : wide_false());
    WIDE_NAME(crm_write_motions)(batch->scene->bodies->free_velocity, &bundle->rows, WIDE_ALL_BITS, &chassis.seed);
}

void WIDE_NAME(crm_store_vehicles)(const crm_vehicle_batch *batch)
{
    vehicle_bundle *const bundle = batch->bundle;
    const wide rate = wide_splat(1 / batch->substep.h), turn = wide_splat(2 * (float)CRM_PI);
    for (uint32_t i = 0; i < bundle->wheel_count; i++) {
        const wheel_lanes *const wheel = &bundle->wheels[i];
        const shaft *const its = &bundle->wheels[i % bundle->shaft_count].shaft;
        const wide_records records = WIDE_AT(batch->vehicles->wheels.items, wheel->slots.of), *const wheels = &records;
        write_floats(wheels, offsetof(crm_wheel, length), wheel->length);
        write_floats(wheels, offsetof(crm_wheel, locking), wide_mul(its->lock, rate));
        write_quad(wheels, offsetof(crm_wheel, load),
                   &(wide_quad){wide_mul(wheel->rows[NORMAL].impulse, rate), wide_mul(wheel->rows[ALONG].impulse, rate),
                                wide_mul(wheel->rows[ACROSS].impulse, rate), wide_mul(its->brake, rate)});
        const wide angle = wide_add(WHEEL_QUAD(spin).y, its->angle);
        const wide_quad spin = {its->spin, wide_sub_product(angle, wide_round(wide_div(angle, turn)), turn),
                                wheel->curves[0].slip, wheel->curves[1].slip};
        write_quad(wheels, offsetof(crm_wheel, spin), &spin);
    }
    const wide_records vehicles = vehicles_of(batch);
    write_quad(&vehicles, offsetof(crm_vehicle, engine_speed),
               &(wide_quad){bundle->engine.speed, wide_mul(bundle->engine.drive, rate),
                            wide_mul(bundle->engine.clutch, rate), wide_mul(bundle->balance, rate)});
}
