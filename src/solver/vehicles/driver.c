#include "solver/vehicles/driver.h"

#include "core/tuning.h"

/* A Pade approximant, which is within 1e-5 of it up to 1.5 rad. libm's differs between systems. */
static float tangent(float x)
{
    const float xx = x * x;
    return x * (10395 - xx * (1260 - 21 * xx)) / (10395 - xx * (4725 - xx * (210 - xx)));
}

static float clamp_to(float value, float limit) { return min_float(max_float(value, -limit), limit); }

static carom_vec3 unit_or_zero(carom_vec3 v)
{
    const float length = vec3_length(v);
    return vec3_scale(v, length > 1e-12f ? 1 / length : 0);
}

static carom_vec3 gravity_of(const crm_bodies *bodies, const crm_step *step, uint32_t row)
{
    return vec3_scale(step->gravity, bodies->gravity_scale[row]);
}

/* The acceleration that a rider steers for at most. A lean balances g tan(lean). To lean further in a skid would push
 * the wheels further out. */
static float most_sideways(const crm_vehicle *vehicle, carom_vec3 gravity)
{
    return fabsf(vehicle->input.steer) * vec3_length(gravity) * tangent(vehicle->def.max_lean);
}

/* Ackermann steering. The turn's centre is level with the fixed wheels, or with the middle if none is fixed. For the
 * curvature k, a wheel that is z ahead of that and x to the left rolls along (1 - k x) forward + k z left. */
static void steer(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_step *step,
                  const crm_vehicle *vehicle)
{
    const carom_vehicle_def *const def = &vehicle->def;
    const carom_vec3 left = vec3_cross(def->up, def->forward);
    carom_vec3 sum = {0}, fixed_sum = {0};
    uint32_t fixed_count = 0;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        sum = vec3_add(sum, wheel->def.position);
        if (wheel->def.steering > 0) continue;
        fixed_sum = vec3_add(fixed_sum, wheel->def.position);
        fixed_count++;
    }
    const float middle = vec3_dot(sum, left) / (float)vehicle->wheel_count;
    const float pivot = vec3_dot(fixed_count ? fixed_sum : sum, def->forward) /
                        (float)(fixed_count ? fixed_count : vehicle->wheel_count);
    float wheelbase = CAROM_MIN_LENGTH;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle)
        if (wheel->def.steering > 0)
            wheelbase = max_float(wheelbase, fabsf(vec3_dot(wheel->def.position, def->forward) - pivot));

    float curvature = tangent(-vehicle->input.steer * def->max_steer_angle) / wheelbase;
    if (def->kind == CAROM_LEANING_VEHICLE) {
        /* A lean sharpens the turn, by 1 / cos(lean). */
        const uint32_t row = crm_chassis_row(bodies, vehicle);
        const carom_vec3 gravity = gravity_of(bodies, step, row);
        const float most = most_sideways(vehicle, gravity);
        const float squared = vehicle->speed * vehicle->speed,
                    sine = vec3_dot(quat_rotate(bodies->rotation[row], left), unit_or_zero(gravity));
        if (fabsf(curvature) * squared > most) curvature = copysignf(most / squared, curvature);
        curvature *= sqrtf(max_float(1 - sine * sine, 0));
    }
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        const float k = curvature * wheel->def.steering;
        const float sine = k * (vec3_dot(wheel->def.position, def->forward) - pivot);
        const float cosine = sine == 0 ? 1 : 1 - k * def->ackermann * (vec3_dot(wheel->def.position, left) - middle);
        const float length = sqrtf(cosine * cosine + sine * sine);
        wheel->steer_cosine = length > 0 ? cosine / length : 1;
        wheel->steer_sine = length > 0 ? sine / length : 0;
    }
}

static float ratio_of(const carom_gearbox_def *box, int32_t gear)
{
    return gear == 0 ? 0 : box->final_drive * (gear < 0 ? -box->reverse_ratio : box->ratios[gear - 1]);
}

/* An automatic that is asked to go against its motion brakes until it has nearly stopped. */
static bool opposes_motion(const crm_vehicle *vehicle)
{
    return !vehicle->def.gearbox.is_manual && vehicle->input.throttle * (float)vehicle->gear < 0 &&
           vehicle->input.throttle * vehicle->speed < -fabsf(vehicle->input.throttle) * CRM_CREEP_SPEED;
}

/* It goes by the speed over the ground, so that wheelspin causes no shift. */
static int32_t automatic_gear(const crm_vehicles *vehicles, const crm_vehicle *vehicle)
{
    const carom_gearbox_def *const box = &vehicle->def.gearbox;
    const float throttle = vehicle->input.throttle;
    if (opposes_motion(vehicle)) return vehicle->gear;
    if (throttle < 0 || (throttle == 0 && vehicle->gear < 0 && vehicle->speed < CRM_CREEP_SPEED)) return -1;
    float shares = 0, spin = 0;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        shares += wheel->def.drive_share;
        spin += wheel->def.drive_share * vehicle->speed / wheel->def.radius;
    }
    const float up = box->shift_up * vehicle->def.engine.max_speed * shares,
                down = box->shift_down * vehicle->def.engine.max_speed * shares;
    int32_t gear = vehicle->gear < 1 ? 1 : vehicle->gear;
    while (gear < (int32_t)box->gear_count && spin * ratio_of(box, gear) > up) gear++;
    /* Only to a gear with room left, or it would shift straight back. */
    while (gear > 1 && spin * ratio_of(box, gear) < down && spin * ratio_of(box, gear - 1) < 0.5f * (up + down)) gear--;
    return gear;
}

void crm_drive_vehicle(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_step *step,
                       crm_vehicle *vehicle)
{
    steer(vehicles, bodies, step, vehicle);
    vehicle->shift_timer = max_float(vehicle->shift_timer - step->dt, 0);
    const bool is_manual = vehicle->def.gearbox.is_manual;
    if (!is_manual && vehicle->shift_timer > 0) return;
    const int32_t gear = is_manual ? vehicle->input.gear : automatic_gear(vehicles, vehicle);
    if (gear == vehicle->gear) return;
    if (!is_manual && gear > 0 && vehicle->gear > 0) vehicle->shift_timer = vehicle->def.gearbox.shift_time;
    vehicle->gear = gear;
    vehicle->clutch_torque = 0;
}

static float full_torque(const carom_engine_def *engine, float fraction_of_max_speed)
{
    const float at = fraction_of_max_speed * (CAROM_TORQUE_POINTS - 1);
    const uint32_t point = min_u32((uint32_t)at, CAROM_TORQUE_POINTS - 2);
    const float *const curve = engine->torque_curve + point;
    return engine->max_torque * (curve[0] + (curve[1] - curve[0]) * (at - (float)point));
}

/* The rider rolls the vehicle towards the lean at which gravity and the turn balance: tan(lean) = speed yaw_rate / g.
 */
static void balance(const crm_bodies *bodies, const crm_step *step, const crm_vehicle *vehicle, crm_controls *controls)
{
    const uint32_t row = crm_chassis_row(bodies, vehicle);
    const carom_vec3 gravity = gravity_of(bodies, step, row), vertical = unit_or_zero(vec3_scale(gravity, -1));
    const carom_vec3 left =
        unit_or_zero(vec3_cross(vertical, quat_rotate(bodies->rotation[row], vehicle->def.forward)));
    const float sideways =
        clamp_to(vehicle->speed * vec3_dot(bodies->velocity[row].angular, vertical), most_sideways(vehicle, gravity));
    const carom_vec3 target = unit_or_zero(vec3_sub(vec3_scale(left, sideways), gravity));
    const carom_vec3 own_left = quat_rotate(bodies->rotation[row], vec3_cross(vehicle->def.up, vehicle->def.forward));
    controls->lean_axis = vec3_cross(left, vertical);
    controls->lean_rate = -vec3_dot(own_left, target) * min_float(CRM_LEAN_RATE, 0.5f / step->dt);
    controls->balance_torque = vehicle->def.balance_torque;
}

void crm_read_controls(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_step *step,
                       const crm_vehicle *vehicle, crm_controls *controls)
{
    const carom_vehicle_def *const def = &vehicle->def;
    const carom_vehicle_input *const input = &vehicle->input;
    float shares = 0;
    bool is_grounded = false;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        shares += wheel->def.drive_share;
        is_grounded |= wheel->ground != 0;
    }
    const bool is_opposed = opposes_motion(vehicle), is_shifting = vehicle->shift_timer > 0,
               is_driven = shares > 1e-12f;
    const float throttle = is_opposed || is_shifting ? 0 : fabsf(input->throttle);
    const float speed = min_float(max_float(vehicle->engine_speed / def->engine.max_speed, 0), 1);
    const float full = full_torque(&def->engine, speed), drag = def->engine.drag_torque * speed;
    const float mass = crm_sprung_mass(bodies, vehicle);
    *controls = (crm_controls){
        .ratio = ratio_of(&def->gearbox, vehicle->gear),
        .clutch_torque =
            is_driven && vehicle->gear && !is_shifting ? def->gearbox.clutch_torque * (1 - input->clutch) : 0,
        .throttle_torque = throttle * full - (1 - throttle) * drag,
        .full_torque = full,
        .drag_torque = drag,
        .idle_speed = def->engine.idle_speed,
        .max_speed = def->engine.max_speed,
        .engine_inertia = def->engine.inertia,
        .brake = max_float(input->brake, is_opposed ? fabsf(input->throttle) : 0),
        .handbrake = input->handbrake,
        .inverse_share_sum = is_driven ? 1 / shares : 0,
        .sprung_mass = mass,
        .bearing_load = CRM_BEARING_LOAD * mass * vec3_length(step->gravity),
    };
    if (def->kind == CAROM_TRACKED_VEHICLE) {
        controls->track_spin =
            input->steer * def->track_steer_speed / vehicles->wheels.items[vehicle->first_wheel].def.radius;
        controls->track_torque = def->track_steer_torque;
    }
    if (def->kind == CAROM_LEANING_VEHICLE && is_grounded) balance(bodies, step, vehicle, controls);
}
