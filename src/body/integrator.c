/* The integrator: semi-implicit Euler with substeps, as in Catto, "Solver2D" (2024). Each substep of length h does, for
 * the linear and angular parts alike:
 *
 *     dv_c   = v - v_free                the constraints' net effect in the previous substep
 *     v_free = v + h a                   a = g + M^-1 f, or I^-1 torque; constant through the step
 *     v      = v_free + dv_c             the warm start; the biased solve then corrects v
 *     x     += h v - h^2 a / 2           in each component where v = v_free, and otherwise h v
 *
 * Carom adds two things to that method: the warm start per body instead of per constraint, and the h^2 term, which
 * makes free flight an exact parabola. x is the displacement, which `finish` applies to the pose. Gyroscopic effects
 * are in free_rotation.c. Damping multiplies v by exp(-damping dt / 2) before the step and again after it. */
#include "body/integrator.h"

#include "body/free_rotation.h"
#include "core/tuning.h"

#include <string.h>

_Static_assert((int)CRM_MAX_LANES <= (int)CRM_PADDING_ROWS, "a kernel's last bundle may extend into the padding");

/* Otherwise a kernel's last bundle would write to rows that belong to another chunk. */
static inline bool is_whole_bundles(const crm_bodies *bodies, uint32_t first, uint32_t end)
{
    return first <= end && end <= bodies->rows.count && ((end - first) % WIDE_LANES == 0 || end == bodies->rows.count);
}

/* exp(-x) for x >= 0, as 1 over the Taylor series of exp(x), which stays positive however strong the damping. */
WIDE_INLINE wide decay(wide x)
{
    return wide_div(wide_one(), horner(x, horner(x, horner(x, wide_splat(1.0f / 6), 0.5f), 1), 1));
}

static WIDE_NO_INLINE void damp(const crm_bodies *bodies, uint32_t row, float duration)
{
    const wide time = wide_keep(wide_has_flag(bodies->flags + row, CRM_BODY_DYNAMIC), wide_splat(duration));
    const wide_motion velocity = wide_read_motion(WIDE_FROM(bodies->velocity, row));
    wide_write_motion(
        WIDE_FROM(bodies->velocity, row),
        (wide_motion){wide_scale(velocity.linear, decay(wide_mul(wide_load(bodies->linear_damping + row), time))),
                      wide_scale(velocity.angular, decay(wide_mul(wide_load(bodies->angular_damping + row), time)))});
}

/* Applying half before the step and half after it is accurate to second order. */
WIDE_INLINE void damp_half(const crm_bodies *bodies, const crm_step *step, uint32_t row)
{
    const wide sum = wide_add(wide_load(bodies->linear_damping + row), wide_load(bodies->angular_damping + row));
    if (wide_any(wide_greater(sum, wide_zero()))) damp(bodies, row, 0.5f * step->dt);
}

/* Rotation does not matter to a body with equal moments and no angular lock, such as a ball or a cube. */
WIDE_INLINE wide_inverse_mass inverse_mass_at(const crm_bodies *bodies, uint32_t row, const wide_inertia *inertia)
{
    const wide middle = inertia->inverse_moments.y;
    if (wide_all(wide_and_not(wide_vec3_equal(inertia->inverse_moments, wide_vec3_all(middle)),
                              has_angular_lock(bodies->flags + row))))
        return (wide_inverse_mass){wide_along_free_axes(bodies->flags + row, wide_vec3_all(inertia->inverse_mass)),
                                   {middle, middle, middle, wide_zero(), wide_zero(), wide_zero()}};
    const wide_quat rotation = wide_read(WIDE_FROM(bodies->rotation, row), 0);
    wide_inverse_mass inverse_mass;
    WIDE_NAME(crm_inverse_mass_of)(inertia, &rotation, bodies->flags + row, &inverse_mass);
    return inverse_mass;
}

static void begin(const crm_bodies *bodies, const crm_step *step, uint32_t first, uint32_t end)
{
    CRM_ASSERT(is_whole_bundles(bodies, first, end));
    for (uint32_t row = first; row < end; row += WIDE_LANES) {
        const wide_inertia inertia = wide_read_inertia(WIDE_FROM(bodies->inertia, row));
        const wide_inverse_mass inverse_mass = inverse_mass_at(bodies, row, &inertia);
        wide_inverse_mass for_contacts = inverse_mass;
        if (wide_any(wide_has_flag(bodies->flags + row, CRM_BODY_THIN))) {
            const wide_angular_state state = {wide_read(WIDE_FROM(bodies->rotation, row), 0),
                                              wide_read_motion(WIDE_FROM(bodies->velocity, row)).angular};
            WIDE_NAME(crm_inverse_mass_for_contacts)(&inertia, &state, bodies->flags + row, step->dt, &for_contacts);
        }
        wide_write_inverse_mass(WIDE_FROM(bodies->inverse_mass, row), for_contacts);

        const wide gravity_scale =
            wide_keep(wide_greater(inertia.inverse_mass, wide_zero()), wide_load(bodies->gravity_scale + row));
        const wide_vec3 gravity = wide_scale(wide_vec3_splat(step->gravity), gravity_scale);
        wide_motion acceleration =
            wide_velocity_change(&inverse_mass, wide_vec3_load(bodies->force_x, bodies->force_y, bodies->force_z, row),
                                 wide_vec3_load(bodies->torque_x, bodies->torque_y, bodies->torque_z, row));
        acceleration.linear = wide_vec3_add(acceleration.linear, wide_along_free_axes(bodies->flags + row, gravity));
        wide_write_motion(WIDE_FROM(bodies->external_dv, row), wide_motion_scale(acceleration, wide_splat(step->h)));
        damp_half(bodies, step, row);
    }
    memcpy(bodies->free_velocity + first, bodies->velocity + first, (end - first) * sizeof *bodies->velocity);
}

/* The next three kernels treat all components alike, so they run over the rows as flat floats, with no transposes. */
enum { MOTION_FLOATS = sizeof(crm_motion) / sizeof(float) };
_Static_assert(MOTION_FLOATS % WIDE_LANES == 0, "a bundle of floats must not extend past its row");

/* Warm starting applies each constraint's last impulse again. Contacts keep their Jacobians through a step, so for a
 * body those impulses sum to its last velocity change from constraints, and no contact has to be visited.
 *
 * A component that constraints changed moves at the solved velocity. A free one moves at its mean velocity over the
 * substep, which follows the exact parabola. */
WIDE_INLINE void integrate(const crm_bodies *bodies, float h, float fraction, uint32_t first, uint32_t end,
                           bool accelerates, bool moves)
{
    CRM_ASSERT(bodies->first_moving <= first && end <= bodies->rows.count);
    float *const velocities = (float *)bodies->velocity, *const free_velocities = (float *)bodies->free_velocity,
                 *const displacements = (float *)bodies->displacement;
    const float *const external_dvs = (const float *)bodies->external_dv;
    for (size_t i = (size_t)first * MOTION_FLOATS; i < (size_t)end * MOTION_FLOATS; i += WIDE_LANES) {
        const wide external_dv = wide_load(external_dvs + i);
        wide velocity = wide_load(velocities + i), free_velocity = wide_load(free_velocities + i);
        if (accelerates) {
            const wide constraint_dv = wide_sub(velocity, free_velocity);
            free_velocity = wide_add(velocity, wide_times(external_dv, fraction));
            velocity = wide_add(free_velocity, constraint_dv);
            wide_store(free_velocities + i, free_velocity);
            wide_store(velocities + i, velocity);
        }
        if (!moves) continue;
        const wide free_dv = wide_keep(wide_equal(velocity, free_velocity), external_dv);
        const wide mean = wide_sub(velocity, wide_times(free_dv, 0.5f * fraction));
        wide_store(displacements + i, wide_add_product(wide_load(displacements + i), mean, wide_splat(h)));
    }
}

static void integrate_velocities(const crm_bodies *bodies, float h, float fraction, uint32_t first, uint32_t end)
{
    integrate(bodies, h, fraction, first, end, true, false);
}

static void integrate_positions(const crm_bodies *bodies, float h, float fraction, uint32_t first, uint32_t end)
{
    integrate(bodies, h, fraction, first, end, false, true);
}

static void integrate_freely(const crm_bodies *bodies, float h, float fraction, uint32_t first, uint32_t end)
{
    integrate(bodies, h, fraction, first, end, true, true);
}

static void integrate_rotations(const crm_bodies *bodies, float h, float dt, const uint32_t *list, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index rows = wide_index_from(list, first, count), flags = wide_gather_indices(bodies->flags, rows);
        const wide_records checkpoints = WIDE_AT(bodies->checkpoint, rows.of),
                           rotations = WIDE_AT(bodies->rotation, rows.of);
        const wide_records velocities = WIDE_AT(bodies->velocity, rows.of),
                           inertias = WIDE_AT(bodies->inertia, rows.of);
        const size_t angular = offsetof(crm_motion, angular);
        const wide_vec3 angle = wide_xyz(wide_read(WIDE_AT(bodies->displacement, rows.of), angular));
        const wide_quad checkpoint = wide_read(checkpoints, 0);
        const wide_mask gyroscopic = wide_has_flag(flags.of, CRM_BODY_GYROSCOPIC);

        wide_angular_state before = {wide_read(rotations, 0), wide_vec3_zero()};
        if (wide_any(gyroscopic)) before.angular_velocity = wide_xyz(wide_read(velocities, angular));
        /* A rolling body's axis is frozen until `finish`, so its rotation and checkpoint stay as they are. */
        const wide_mask rolls = wide_has_flag(flags.of, CRM_BODY_ROLLS);
        const wide_vec3 unapplied = wide_vec3_keep(wide_not(rolls), wide_vec3_sub(angle, wide_xyz(checkpoint)));
        wide_angular_state after = wide_integrate_rotation(before, unapplied, flags.of, inertias);
        wide_write(rotations, 0, after.rotation);
        wide_write(checkpoints, 0, wide_quad_of(wide_vec3_select(rolls, wide_xyz(checkpoint), angle), checkpoint.w));
        if (!wide_any(gyroscopic)) continue;

        const wide_inertia inertia = wide_read_inertia(inertias);
        if (wide_any(rolls)) {
            wide_angular_state precessed = before;
            WIDE_NAME(crm_precess)(&inertia, h, &precessed);
            after = wide_angular_state_select(rolls, precessed, after);
        }
        /* The gyroscopic change goes into free_velocity too, or the warm start would repeat it. */
        crm_inverse_mass sink;
        const uint32_t lanes = wide_mask_bits(gyroscopic);
        const wide_records free_velocities = WIDE_AT(bodies->free_velocity, rows.of);
        const wide_vec3 constraint_dv =
            wide_vec3_sub(before.angular_velocity, wide_xyz(wide_read(free_velocities, angular)));
        wide_write(velocities, angular, wide_quad_of(after.angular_velocity, wide_zero()));
        wide_write(wide_records_only(free_velocities, lanes, &sink), angular,
                   wide_quad_of(wide_vec3_sub(after.angular_velocity, constraint_dv), wide_zero()));
        wide_inverse_mass for_contacts;
        WIDE_NAME(crm_inverse_mass_for_contacts)(&inertia, &after, flags.of, dt, &for_contacts);
        wide_write_inverse_mass(wide_records_only(WIDE_AT(bodies->inverse_mass, rows.of), lanes, &sink), for_contacts);
    }
}

/* False for a NaN. */
WIDE_INLINE wide_mask is_within(wide_vec3 v, float limit)
{
    const wide max = wide_splat(limit);
    return wide_and(wide_and(wide_less_equal(wide_abs(v.x), max), wide_less_equal(wide_abs(v.y), max)),
                    wide_less_equal(wide_abs(v.z), max));
}

/* Leaves the body at its position from the step's start. Its rotation is reset if it is no longer a unit quaternion. */
static void stop_runaway(const crm_bodies *bodies, uint32_t row)
{
    const carom_quat q = bodies->rotation[row];
    if (!(fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4f)) bodies->rotation[row] = QUAT_IDENTITY;
    bodies->velocity[row] = bodies->displacement[row] = (crm_motion){0};
    bodies->checkpoint[row] = (crm_checkpoint){0};
    bodies->flags[row] |= CRM_BODY_RUNAWAY;
}

/* A bit for each lane that has passed the limit of position or speed. */
WIDE_INLINE uint32_t find_runaways(const crm_bodies *bodies, uint32_t row, wide_motion displacement)
{
    /* The limit applies to the body's origin, and the centre of mass may be offset from that. */
    const float max_centre = (float)CAROM_MAX_COORDINATE + 2 * CAROM_MAX_LENGTH;
    const wide_index origin = {{0}};
    const wide_motion velocity = wide_read_motion(WIDE_FROM(bodies->velocity, row));
    const wide_records positions = WIDE_FROM(bodies->position, row), zeros = WIDE_AT(bodies->position, origin.of);
    const wide_vec3 centre =
        wide_vec3_add(wide_xyz(wide_subtract_doubles(positions.at, zeros.at)), displacement.linear);
    return ~wide_mask_bits(
        wide_and(wide_and(is_within(centre, max_centre), is_within(displacement.angular, 2 * CAROM_MAX_SPEED)),
                 wide_and(is_within(velocity.linear, CAROM_MAX_SPEED), is_within(velocity.angular, CAROM_MAX_SPEED))));
}

static void flush_velocities(const crm_bodies *bodies, uint32_t first, uint32_t end)
{
    float *const velocities = (float *)bodies->velocity;
    for (size_t i = (size_t)first * MOTION_FLOATS; i < (size_t)end * MOTION_FLOATS; i += WIDE_LANES)
        wide_store(velocities + i, wide_flushed(wide_load(velocities + i)));
}

static bool finish(const crm_bodies *bodies, const crm_step *step, uint32_t first, uint32_t end)
{
    CRM_ASSERT(is_whole_bundles(bodies, first, end));
    bool has_runaways = false;
    for (uint32_t row = first; row < end; row += WIDE_LANES) {
        wide_motion displacement = wide_read_motion(WIDE_FROM(bodies->displacement, row));
        const uint32_t runaways = find_runaways(bodies, row, displacement) & wide_live_bits(end - row);
        if (runaways) {
            for (uint32_t bits = runaways; bits; bits &= bits - 1) stop_runaway(bodies, row + lowest_bit(bits));
            displacement = wide_motion_select(wide_mask_of_bits(runaways),
                                              (wide_motion){wide_vec3_zero(), wide_vec3_zero()}, displacement);
            has_runaways = true;
        }
        const wide_records positions = WIDE_FROM(bodies->position, row), velocities = WIDE_FROM(bodies->velocity, row);
        wide_add_to_doubles(positions.at, wide_quad_of(displacement.linear, wide_zero()));

        const wide_vec3 angle =
            wide_vec3_sub(displacement.angular, wide_xyz(wide_read(WIDE_FROM(bodies->checkpoint, row), 0)));
        const wide_mask gyroscopic = wide_has_flag(bodies->flags + row, CRM_BODY_GYROSCOPIC);
        wide_angular_state state = {wide_read(WIDE_FROM(bodies->rotation, row), 0), wide_vec3_zero()};
        if (wide_any(gyroscopic))
            state.angular_velocity = wide_xyz(wide_read(velocities, offsetof(crm_motion, angular)));
        state = wide_integrate_rotation(state, angle, bodies->flags + row, WIDE_FROM(bodies->inertia, row));
        const wide_quat q = state.rotation;
        wide_write(WIDE_FROM(bodies->rotation, row), 0,
                   (wide_quat){wide_flushed(q.x), wide_flushed(q.y), wide_flushed(q.z), wide_flushed(q.w)});
        if (wide_any(gyroscopic))
            wide_write(velocities, offsetof(crm_motion, angular), wide_quad_of(state.angular_velocity, wide_zero()));

        damp_half(bodies, step, row);
    }
    flush_velocities(bodies, first, end);
    memset(bodies->checkpoint + first, 0, (end - first) * sizeof *bodies->checkpoint);
    crm_bodies_clear_forces(bodies, first, end);
    return has_runaways;
}

/* A timer keeps running while |translation| + size |rotation| < size CRM_SLEEP_DISTANCE, and is reset otherwise. */
static void update_sleep_timers(const crm_bodies *bodies, const crm_step *step, uint32_t first, uint32_t end)
{
    CRM_ASSERT(is_whole_bundles(bodies, first, end));
    const wide dt = wide_splat(step->dt);
    for (uint32_t row = first; row < end; row += WIDE_LANES) {
        const wide_records timers = WIDE_FROM(bodies->sleep_timer, row);
        const wide_quad linear = wide_read(timers, offsetof(crm_sleep_timer, translation)),
                        angular = wide_read(timers, offsetof(crm_sleep_timer, rotation));
        const wide size = angular.w;
        const wide_motion moved = wide_motion_add((wide_motion){wide_xyz(linear), wide_xyz(angular)},
                                                  wide_read_motion(WIDE_FROM(bodies->displacement, row)));
        /* Look one step ahead, because a body that was hit at the very end of this step has not moved yet. */
        const wide_motion next =
            wide_motion_add(moved, wide_motion_scale(wide_read_motion(WIDE_FROM(bodies->velocity, row)), dt));
        const wide_mask at_rest =
            wide_and_not(wide_less(wide_add_product(wide_length(next.linear), wide_length(next.angular), size),
                                   wide_times(size, CRM_SLEEP_DISTANCE)),
                         wide_has_flag(bodies->flags + row, CRM_BODY_NEVER_SLEEPS));
        wide_write(timers, offsetof(crm_sleep_timer, translation),
                   wide_quad_of(wide_vec3_keep(at_rest, moved.linear), wide_keep(at_rest, wide_add(linear.w, dt))));
        wide_write(timers, offsetof(crm_sleep_timer, rotation),
                   wide_quad_of(wide_vec3_keep(at_rest, moved.angular), size));
    }
}

WIDE_INLINE carom_vec3 first_lane(wide_vec3 v)
{
    return (carom_vec3){wide_to_array(v.x).of[0], wide_to_array(v.y).of[0], wide_to_array(v.z).of[0]};
}

/* Computes the inverse mass afresh, because that column is valid only during a step. */
static void apply_impulse(const crm_bodies *bodies, uint32_t row, carom_vec3 impulse, carom_vec3 angular_impulse,
                          crm_motion *velocity)
{
    const crm_inertia own = bodies->inertia[row];
    const wide_inertia inertia = {wide_vec3_splat(own.inverse_moments), wide_splat(own.inverse_mass),
                                  wide_quat_splat(own.axes)};
    const wide_quat rotation = wide_quat_splat(bodies->rotation[row]);
    wide_inverse_mass inverse_mass;
    WIDE_NAME(crm_inverse_mass_of)(&inertia, &rotation, wide_index_from(&bodies->flags[row], 0, 1).of, &inverse_mass);
    const wide_motion change =
        wide_velocity_change(&inverse_mass, wide_vec3_splat(impulse), wide_vec3_splat(angular_impulse));
    *velocity = (crm_motion){.linear = vec3_add(velocity->linear, first_lane(change.linear)),
                             .angular = vec3_add(velocity->angular, first_lane(change.angular))};
}

const crm_integrator WIDE_NAME(crm_integrator) = {
    .begin = begin,
    .integrate_velocities = integrate_velocities,
    .integrate_positions = integrate_positions,
    .integrate_freely = integrate_freely,
    .integrate_rotations = integrate_rotations,
    .finish = finish,
    .update_sleep_timers = update_sleep_timers,
    .apply_impulse = apply_impulse,
};
