/* One Gauss-Seidel iteration over a bundle of vehicles: the engine, clutch and differentials, a rider's balance, and
 * then each wheel's suspension, tyre and brake. docs/vehicles.md gives the model.
 *
 * The bodies' velocities already hold the last substep's impulses, as the warm start (see body/integrator.c). The
 * shafts and the engine get theirs here. */
#include "core/tuning.h"
#include "solver/vehicles/bundle.h"

/* How fast a bump stop may push a wheel out, for each metre of depth. */
#define BUMP_STOP_RECOVERY 5.0f /* 1/s */

WIDE_NO_INLINE void WIDE_NAME(crm_read_motions)(const crm_motion *column, const wide_index *rows, wide_motion *motion)
{
    *motion = wide_read_motion(WIDE_AT(column, rows->of));
}

WIDE_NO_INLINE void WIDE_NAME(crm_write_motions)(crm_motion *column, const wide_index *rows, uint32_t lane_bits,
                                                 const wide_motion *motion)
{
    crm_motion sink;
    if (lane_bits) wide_write_motion(wide_records_only(WIDE_AT(column, rows->of), lane_bits, &sink), *motion);
}

WIDE_NO_INLINE void WIDE_NAME(crm_push_wheel)(const vehicle_bundle *bundle, const wheel_lanes *wheel,
                                              const wheel_row *row, wide impulse, wide_motion *chassis,
                                              wide_motion *ground)
{
    const wide_vec3 push = wide_scale(row->direction, impulse);
    chassis->linear = wide_vec3_add(chassis->linear, wide_vec3_mul(bundle->inverse_mass, push));
    chassis->angular = wide_add_scaled(chassis->angular, row->turn, impulse);
    if (!wheel->dynamic_bits) return;
    ground->linear = wide_vec3_sub(ground->linear, wide_vec3_mul(wheel->ground_inverse_mass, push));
    ground->angular = wide_sub_scaled(ground->angular, row->ground_turn, impulse);
}

/* J times the bodies' velocities or displacements. */
static WIDE_NO_INLINE wide motion_along(const wheel_lanes *wheel, const wheel_row *row, const wide_motion *chassis,
                                        const wide_motion *ground)
{
    const wide own = wide_add(wide_dot(chassis->linear, row->direction), wide_dot(chassis->angular, row->moment));
    if (!wheel->dynamic_bits) return own;
    const wide other =
        wide_add(wide_dot(ground->linear, row->direction), wide_dot(ground->angular, row->ground_moment));
    return wide_sub(own, wide_keep(wide_mask_of_bits(wheel->dynamic_bits), other));
}

WIDE_INLINE wide clamp_to(wide value, wide limit) { return wide_clamp(value, wide_neg(limit), limit); }

static void update_suspensions(const crm_bodies *bodies, vehicle_bundle *bundle, float time)
{
    wide_motion chassis, ground;
    WIDE_NAME(crm_read_motions)(bodies->displacement, &bundle->rows, &chassis);
    for (wheel_lanes *wheel = bundle->wheels; wheel < bundle->wheels + bundle->wheel_count; wheel++) {
        if (wheel->dynamic_bits) WIDE_NAME(crm_read_motions)(bodies->displacement, &wheel->ground_rows, &ground);
        const wheel_row *const row = &wheel->rows[NORMAL];
        const wide rise = wide_add(motion_along(wheel, row, &chassis, &ground), wide_times(row->bias, time));
        wheel->length = wide_add(wheel->first_length, wide_keep(wheel->has_ground, wide_mul(rise, wheel->secant)));
    }
}

static void warm_start_shafts(vehicle_bundle *bundle)
{
    drivetrain *const engine = &bundle->engine;
    engine->speed = wide_add_product(engine->speed, wide_sub(engine->drive, engine->clutch), engine->inverse_inertia);
    wide shared = wide_mul(engine->clutch, engine->ratio);
    for (uint32_t i = 0; i < bundle->shaft_count; i++) shared = wide_sub(shared, bundle->wheels[i].shaft.lock);
    for (uint32_t i = 0; i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        wide impulse = wide_add_product(wide_add(wide_add(it->drive, it->brake), it->lock), shared, it->share);
        it->rolling = wide_zero();
        for (const wheel_lanes *wheel = bundle->wheels + i; wheel < bundle->wheels + bundle->wheel_count;
             wheel += bundle->shaft_count) {
            impulse = wide_sub_product(impulse, wheel->rows[ALONG].impulse, wheel->radius);
            it->rolling = wide_add_product(it->rolling, wide_max(wheel->rows[NORMAL].impulse, bundle->bearing_load),
                                           wheel->rolling_arm);
        }
        it->spin = wide_add_product(it->spin, impulse, it->inverse_inertia);
    }
}

/* The engine gives what the throttle asks, unless that would take it below idle or past its max speed. The clutch holds
 * it to the ratio times the shafts' mean spin, which is weighted by their shares: an open differential. It lets go near
 * idle, so the engine never stalls. A shaft's lock then holds it to that mean, and all share the reaction. */
static void solve_drivetrain(vehicle_bundle *bundle)
{
    drivetrain *const engine = &bundle->engine;
    const wide to_idle = wide_add_product(engine->drive, wide_sub(engine->idle_speed, engine->speed), engine->inertia),
               to_max = wide_add_product(engine->drive, wide_sub(engine->max_speed, engine->speed), engine->inertia);
    const wide drive =
        wide_clamp(wide_clamp(engine->throttle, to_idle, to_max), wide_neg(engine->max_drag), engine->max_drive);
    engine->speed = wide_add_product(engine->speed, wide_sub(drive, engine->drive), engine->inverse_inertia);
    engine->drive = drive;

    wide mean = wide_zero();
    for (uint32_t i = 0; i < bundle->shaft_count; i++)
        mean = wide_add_product(mean, bundle->wheels[i].shaft.spin, bundle->wheels[i].shaft.share);
    /* What it carries grows with the speed that it leaves the engine, which is solved for, so it cannot chatter. */
    const wide band = wide_add(wide_times(engine->idle_speed, CRM_CLUTCH_BAND), wide_splat(1e-6f));
    const wide spare = wide_sub(wide_add_product(engine->speed, engine->clutch, engine->inverse_inertia),
                                wide_times(engine->idle_speed, CRM_CLUTCH_BITE));
    const wide engagement = wide_div(spare, wide_add_product(band, engine->max_clutch, engine->inverse_inertia));
    const wide limit = wide_mul(engine->max_clutch, wide_clamp(engagement, wide_zero(), wide_one()));
    const wide slip = wide_sub_product(engine->speed, engine->ratio, mean);
    const wide clutch = clamp_to(wide_add_product(engine->clutch, slip, engine->clutch_inertia), limit);
    engine->speed = wide_sub_product(engine->speed, wide_sub(clutch, engine->clutch), engine->inverse_inertia);
    wide shared = wide_mul(wide_sub(clutch, engine->clutch), engine->ratio); /* not yet in the spins, or in `mean` */
    engine->clutch = clutch;

    const wide torque = wide_abs(wide_mul(clutch, engine->ratio));
    for (uint32_t i = 0; i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        const wide compliance = wide_mul(it->share, it->inverse_inertia);
        const wide lag = wide_add_product(wide_sub(wide_add(mean, it->lock_spin), it->spin), shared,
                                          wide_sub(engine->mean_compliance, compliance));
        const wide lock = clamp_to(wide_add_product(it->lock, lag, it->lock_inertia),
                                   wide_add_product(it->max_lock, wide_mul(it->lock_fraction, it->share), torque));
        const wide change = wide_sub(lock, it->lock);
        it->lock = lock;
        it->spin = wide_add_product(it->spin, change, it->inverse_inertia);
        mean = wide_add_product(mean, change, compliance);
        shared = wide_sub(shared, change);
    }
    for (uint32_t i = 0; i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        it->spin = wide_add_product(it->spin, wide_mul(shared, it->share), it->inverse_inertia);
    }
}

WIDE_INLINE wide compression_of(const wheel_lanes *wheel)
{
    return wide_clamp(wide_sub(wheel->travel, wheel->length), wide_zero(), wheel->travel);
}

/* One implicit step of a force and its damping. The damper blows off. */
WIDE_INLINE wide spring_impulse(const wheel_lanes *wheel, wide force, wide damping, wide free_speed, float h)
{
    const wide scale = wide_times(wheel->secant, h), gain = wide_mul(wide_mul(scale, damping), wheel->secant);
    const wide implicit = wide_div(wide_sub_product(wide_mul(scale, force), gain, free_speed),
                                   wide_add_product(wide_one(), gain, wheel->rows[NORMAL].inverse_mass));
    return wide_min(implicit, wide_mul(scale, wide_add(force, wide_times(damping, CRM_DAMPER_BLOW_OFF))));
}

/* The spring, the bar, the bump stop and the damper, integrated implicitly, and then the rigid rim. With the
 * compression x, the depth d in the bump stop, the normal speed v and the cosine c, the force along the normal is
 *
 *     (k (x + preload) + k_bar (x - x_other) + k_stop d - damping v / c) / c
 *
 * `lookahead` is the time for which the bodies have yet to move. Returns the new impulse. */
static wide solve_suspension(const wheel_lanes *wheel, const wheel_lanes *other, wide speed, float h, float lookahead)
{
    const wheel_row *const row = &wheel->rows[NORMAL];
    const wide x = compression_of(wheel), give = wide_times(wheel->radius, CRM_BUMP_STOP_DEPTH);
    const wide force = wide_add_product(wide_mul(wheel->stiffness, wide_add(x, wheel->preload)), wheel->bar_stiffness,
                                        wide_sub(x, compression_of(other)));
    const wide damping =
        wide_add(wheel->damping, wide_times(wide_add(wheel->stiffness, wheel->bar_stiffness), lookahead));
    const wide free_speed = wide_sub_product(speed, row->impulse, row->inverse_mass);
    const wide mass = wide_div(wide_one(), wide_max(row->inverse_mass, wide_splat(1e-20f)));
    const wide rate = wide_times(wheel->cosine, 1 / h);
    wide spring = spring_impulse(wheel, force, damping, free_speed, h);

    /* A wheel may be in its bump stop without having done work on it, as when it finds a step. So, like a contact, the
     * stop resists, but only eases it out. */
    const wide_mask is_stopped = wide_less(wheel->length, wide_zero());
    if (wide_any(is_stopped)) {
        const wide depth = wide_min(wide_neg(wheel->length), give);
        const wide stiff =
            spring_impulse(wheel, wide_add_product(force, wheel->stop_stiffness, depth),
                           wide_add(damping, wide_times(wheel->stop_stiffness, lookahead)), free_speed, h);
        const wide easing = wide_times(wide_mul(depth, wheel->cosine), BUMP_STOP_RECOVERY);
        const wide stopped = wide_min(stiff, wide_mul(wide_sub(easing, free_speed), mass));
        spring = wide_select(is_stopped, wide_max(spring, stopped), spring);
    }

    /* At full droop the wheel leaves the ground, so the spring pushes no further than that. */
    spring =
        wide_min(spring, wide_mul(wide_sub(wide_mul(wide_sub(wheel->travel, wheel->length), rate), free_speed), mass));

    const wide room = wide_mul(wide_add(wheel->length, give), rate);
    const wide push =
        wide_max(wide_times(room, lookahead > 0 ? CRM_RIM_RECOVERY : 0), wide_splat(-CRM_MAX_DEPENETRATION_SPEED));
    const wide stop =
        wide_mul(wide_neg(wide_add(free_speed, wide_max(room, push))), wide_inverse_or_zero(row->inverse_mass));
    return wide_keep(wheel->has_ground, wide_max(wide_max(spring, stop), wide_zero()));
}

/* Each tyre row has a free slip speed s, which its impulse p changes by K p. Below the peak of its curve, the slip
 * speed that remains is -p compliance, where compliance = rolling speed peak_slip / (friction N), and N is the normal
 * impulse. A standing tyre therefore holds fast. The impulses are confined to the friction ellipse by a Lagrange
 * multiplier t. With z = p / (friction N),
 *
 *     z = -friction s / (friction (friction K N + rolling speed peak_slip) + t),    |z| <= 1
 *
 * 1 / |z| is nearly linear in t, so two steps of Newton's method find it (More and Sorensen, "Computing a Trust Region
 * Step", 1983). Writes the impulses over the free slip speeds. */
static void solve_ellipse(const wheel_lanes *wheel, const wide friction[2], const wide inverse_mass[2],
                          wide rolling_speed, wide slips[2])
{
    const wide load = wheel->rows[NORMAL].impulse;
    wide top[2], bottom[2], z[2], t = wide_zero(), length = wide_zero();
    for (size_t i = 0; i < 2; i++) {
        const wide yield = wide_add_product(wide_mul(wide_mul(friction[i], inverse_mass[i]), load), rolling_speed,
                                            wheel->curves[i].peak_slip);
        top[i] = wide_neg(wide_mul(friction[i], slips[i]));
        bottom[i] = wide_add_product(wide_splat(1e-12f), friction[i], yield);
        t = wide_max(t, wide_sub(wide_abs(top[i]), bottom[i]));
    }
    WIDE_NO_UNROLL
    for (size_t iteration = 0; iteration < 3; iteration++) {
        const wide inverse[] = {wide_div(wide_one(), wide_add(bottom[0], t)),
                                wide_div(wide_one(), wide_add(bottom[1], t))};
        for (size_t i = 0; i < 2; i++) z[i] = wide_mul(top[i], inverse[i]);
        const wide squared = wide_add(wide_square(z[0]), wide_square(z[1]));
        length = wide_max(wide_sqrt(squared), wide_one());
        if (!wide_any(wide_greater(length, wide_one()))) break;
        const wide slope = wide_add(wide_mul(wide_square(z[0]), inverse[0]), wide_mul(wide_square(z[1]), inverse[1]));
        t = wide_add_product(t, wide_mul(wide_sub(length, wide_one()), squared), wide_inverse_or_zero(slope));
    }
    for (size_t i = 0; i < 2; i++) slips[i] = wide_mul(wide_mul(z[i], friction[i]), wide_div(load, length));
}

/* The tyre and the brake are solved together, since a light wheel between them would take many iterations. The brake
 * either holds the wheel, or slips at its limit. Writes the impulses over the hub's speeds. */
static void solve_tyre(wheel_lanes *wheel, shaft *its, wide speeds[2])
{
    const wheel_row *const rows = &wheel->rows[ALONG];
    const wide rolling_speed = wide_abs(speeds[0]), radius = wheel->radius;
    const wide slip = wide_sqrt(wide_add(wide_square(wheel->curves[0].slip), wide_square(wheel->curves[1].slip)));
    wide friction[2], free_speeds[2];
    for (size_t i = 0; i < 2; i++) {
        const tyre_curve *const curve = &wheel->curves[i];
        friction[i] = wide_sub(curve->peak, wide_clamp(wide_mul(wide_sub(slip, curve->peak_slip), curve->drop_rate),
                                                       wide_zero(), curve->drop));
        free_speeds[i] = wide_sub_product(speeds[i], rows[i].impulse, rows[i].inverse_mass);
    }
    const wide inertia = wide_div(wide_one(), its->inverse_inertia), max_brake = wide_add(its->max_brake, its->rolling);
    const wide momentum = wide_add_product(wide_sub(wide_mul(its->spin, inertia), its->brake), rows[0].impulse, radius);
    const wide grip = wide_mul(friction[0], wheel->rows[NORMAL].impulse);
    const wide yield =
        wide_add_product(wide_mul(grip, rows[0].inverse_mass), rolling_speed, wheel->curves[0].peak_slip);
    const wide if_held =
        clamp_to(wide_mul(wide_mul(wide_neg(free_speeds[0]), grip), wide_inverse_or_zero(yield)), grip);
    const wide to_hold = wide_sub(wide_mul(if_held, radius), momentum);
    const wide lever = wide_keep(wide_greater(wide_abs(to_hold), max_brake), wide_mul(radius, its->inverse_inertia));

    speeds[0] = wide_sub_product(free_speeds[0], lever, wide_add(momentum, clamp_to(to_hold, max_brake)));
    speeds[1] = free_speeds[1];
    solve_ellipse(wheel, friction,
                  (const wide[]){wide_add_product(rows[0].inverse_mass, lever, radius), rows[1].inverse_mass},
                  rolling_speed, speeds);
    const wide unbraked = wide_sub_product(momentum, speeds[0], radius);
    its->brake = clamp_to(wide_neg(unbraked), max_brake);
    its->spin = clamp_to(wide_mul(wide_add(unbraked, its->brake), its->inverse_inertia), wide_splat(CAROM_MAX_SPEED));

    free_speeds[0] = wide_sub_product(free_speeds[0], its->spin, radius);
    const wide per_speed = wide_keep(wide_greater(wheel->rows[NORMAL].impulse, wide_zero()),
                                     wide_div(wide_one(), wide_max(rolling_speed, wide_splat(CRM_CREEP_SPEED))));
    for (size_t i = 0; i < 2; i++)
        wheel->curves[i].slip = wide_mul(wide_add_product(free_speeds[i], speeds[i], rows[i].inverse_mass), per_speed);
}

static void solve_wheel(const crm_vehicle_batch *batch, uint32_t index, float lookahead, wide_motion *chassis)
{
    vehicle_bundle *const bundle = batch->bundle;
    wheel_lanes *const wheel = &bundle->wheels[index];
    wheel_row *const rows = wheel->rows;
    crm_motion *const velocities = batch->scene->bodies->velocity;
    wide_motion ground;
    if (wheel->dynamic_bits) WIDE_NAME(crm_read_motions)(velocities, &wheel->ground_rows, &ground);
    const wide load = solve_suspension(
        wheel, &bundle->wheels[min_u32(index ^ 1, bundle->wheel_count - 1)],
        wide_add(motion_along(wheel, &rows[NORMAL], chassis, &ground), rows[NORMAL].bias), batch->substep.h, lookahead);
    WIDE_NAME(crm_push_wheel)(bundle, wheel, &rows[NORMAL], wide_sub(load, rows[NORMAL].impulse), chassis, &ground);
    rows[NORMAL].impulse = load;

    wide tyre[2];
    for (size_t i = 0; i < 2; i++)
        tyre[i] = wide_add(motion_along(wheel, &rows[ALONG + i], chassis, &ground), rows[ALONG + i].bias);
    solve_tyre(wheel, &bundle->wheels[index % bundle->shaft_count].shaft, tyre);
    for (size_t i = 0; i < 2; i++) {
        WIDE_NAME(crm_push_wheel)
        (bundle, wheel, &rows[ALONG + i], wide_sub(tyre[i], rows[ALONG + i].impulse), chassis, &ground);
        rows[ALONG + i].impulse = tyre[i];
    }
    if (wheel->dynamic_bits)
        WIDE_NAME(crm_write_motions)(velocities, &wheel->ground_rows, wheel->dynamic_bits, &ground);
}

static void solve(const crm_vehicle_batch *batch, bool is_biased)
{
    vehicle_bundle *const bundle = batch->bundle;
    const crm_bodies *const bodies = batch->scene->bodies;
    update_suspensions(bodies, bundle, batch->substep.time);
    if (is_biased) warm_start_shafts(bundle);
    solve_drivetrain(bundle);

    wide_motion chassis;
    WIDE_NAME(crm_read_motions)(bodies->velocity, &bundle->rows, &chassis);
    const wide lag = wide_sub(bundle->lean_rate, wide_dot(chassis.angular, bundle->lean_axis));
    const wide balance = clamp_to(wide_add_product(bundle->balance, lag, bundle->lean_inertia), bundle->max_balance);
    chassis.angular = wide_add_scaled(chassis.angular, bundle->lean_turn, wide_sub(balance, bundle->balance));
    bundle->balance = balance;
    for (uint32_t i = 0; i < bundle->wheel_count; i++)
        solve_wheel(batch, i, is_biased ? batch->substep.h : 0, &chassis);
    WIDE_NAME(crm_write_motions)(bodies->velocity, &bundle->rows, WIDE_ALL_BITS, &chassis);

    for (uint32_t i = 0; is_biased && i < bundle->shaft_count; i++) {
        shaft *const it = &bundle->wheels[i].shaft;
        it->angle = wide_add(it->angle, wide_times(it->spin, batch->substep.h));
    }
}

const crm_vehicle_kernels WIDE_NAME(crm_vehicle_kernels) = {
    sizeof(vehicle_bundle), sizeof(wheel_lanes), WIDE_NAME(crm_prepare_vehicles), solve, WIDE_NAME(crm_store_vehicles)};
