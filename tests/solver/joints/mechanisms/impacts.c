/* An impact on one body meets the whole mechanism, stops included. There is no gravity, so that only the impact acts.
 */
#include "kit/joints.h"

/* Uniform rods hang in line on hinges, and a blow across the last turns each at a rate u. In those coordinates
 *
 *     M u = P r,    M_ij = sum over rods k of m a_ki a_kj, plus I if i = j
 *
 * where a_ki is the arm of rod k's centre for rate i: the rod's length for i < k, and half that for i = k. r holds the
 * same arms for the point that is hit, which is the last rod's centre. */
enum { MAX_RODS = 30 };
static const double rod_length = 0.5, rod_mass = 2;

static double arm(int rod, int rate) { return rate < rod ? rod_length : rate == rod ? rod_length / 2 : 0; }

/* The rates for a unit impulse, by Gauss-Jordan elimination. Returns the inverse effective mass. */
static double unit_response(int count, double moment, double *rates)
{
    double matrix[MAX_RODS][MAX_RODS + 1] = {{0}};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++)
            for (int k = 0; k < count; k++) matrix[i][j] += rod_mass * arm(k, i) * arm(k, j);
        matrix[i][i] += moment;
        matrix[i][count] = arm(count - 1, i);
    }
    for (int pivot = 0; pivot < count; pivot++)
        for (int i = 0; i < count; i++)
            for (int j = count; j >= pivot && i != pivot; j--)
                matrix[i][j] -= matrix[i][pivot] / matrix[pivot][pivot] * matrix[pivot][j];
    double inverse_mass = 0;
    for (int i = 0; i < count; i++) {
        rates[i] = matrix[i][count] / matrix[i][i];
        inverse_mass += rates[i] * arm(count - 1, i);
    }
    return inverse_mass;
}

Test(mechanisms, a_ballistic_pendulum_of_hinged_rods_matches_its_closed_form)
{
    const double radius = 0.05, half_width = 0.05, launch_speed = 5;
    const float dt = 1e-3f; /* so short that the rods are still in line at its end */
    FOR(count, 1, 3, MAX_RODS)
    FOR(restitution, 0, 0.5, 1)
    FOR(ball_mass, 0.2, 20)
    FOR(share, 0.3, 0.5, 0.74) /* of the step, before the impact */
    {
        in_case("%g rods, restitution %g, ball of %g kg, at %g", count, restitution, ball_mass, share);
        carom_world *const world = world_with(0);
        body rods[MAX_RODS];
        for (int i = 0; i < count; i++) {
            rods[i] = ADD(world, box(half_width, rod_length / 2, half_width), .at = {0, -(i + 0.5) * rod_length, 0},
                          .mass = rod_mass, .e = restitution);
            join(HINGE, i ? rods[i - 1] : GROUND(world), rods[i], (vec){0, -i * rod_length, 0}, UNTURNED);
        }
        const vec at = {-half_width - radius - launch_speed * dt * share, (0.5 - count) * rod_length, 0};
        const body shot =
            ADD(world, ball(radius), .at = at, .v = {launch_speed, 0, 0}, .mass = ball_mass, .e = restitution);
        OK(carom_world_step(world, dt));

        double rates[MAX_RODS] = {0};
        const double moment = rod_mass * (rod_length * rod_length / 12 + half_width * half_width / 3);
        const double impulse =
            (1 + restitution) * launch_speed / (1 / ball_mass + unit_response((int)count, moment, rates));
        NEAR(velocity(shot).x, launch_speed - impulse / ball_mass, 0.01 * impulse / ball_mass);
        for (int i = 0; i < count; i++)
            NEAR(spin(rods[i]).z, impulse * rates[i], 0.01 * impulse / (rod_mass * rod_length));
        carom_world_destroy(world);
    }
}

/* The door is 1 m wide, and opens towards -x. */
static body add_door(carom_world *world, double restitution, double friction)
{
    const body door = ADD(world, box(0.025, 1, 0.5), .at = {0, 0, 0.5}, .mass = 20, .e = restitution, .mu = friction);
    limit(join(HINGE, GROUND(world), door, ZERO, turn_about(X_AXIS, -PI / 2)), CAROM_ABOUT_Z, -1.5, 0);
    return door;
}

Test(mechanisms, a_door_at_its_stop_is_a_wall_from_one_side_and_free_from_the_other)
{
    const double radius = 0.1, lever = 0.7, ball_mass = 10, launch_speed = 6;
    const double moment = 20 * (1.0 / 3 + 0.025 * 0.025 / 3); /* about the hinge */
    FOR(way, 1, -1)
    FOR(restitution, 0, 0.5, 1)
    {
        in_case("way %g, restitution %g", way, restitution);
        carom_world *const world = world_with(0);
        const body door = add_door(world, restitution, 0);
        const vec at = {-way * (0.025 + radius + 0.9 * launch_speed * DT), 0, lever};
        const body shot =
            ADD(world, ball(radius), .at = at, .v = {way * launch_speed, 0, 0}, .mass = ball_mass, .e = restitution);
        run(world, 1);
        const double inverse_mass = way > 0 ? 0 : lever * lever / moment;
        const double impulse = way * (1 + restitution) * launch_speed / (1 / ball_mass + inverse_mass);
        NEAR(velocity(shot).x, way * launch_speed - impulse / ball_mass, 0.01 * launch_speed);
        NEAR(spin(door).y * lever, impulse * inverse_mass, 0.01 * launch_speed);
        carom_world_destroy(world);
    }
}

Test(mechanisms, a_door_at_its_stop_halts_a_crate_100_times_its_mass)
{
    carom_world *const world = world_with(0);
    add_door(world, 0, 0.6);
    const body crate = ADD(world, cube(0.3), .at = {-1, 0, 0.6}, .v = {15, 0, 0}, .mass = 2000, .mu = 0.6);
    run(world, 60);
    AT_MOST(speed(crate), 1);
    AT_MOST(position(crate).x, -0.3);
    carom_world_destroy(world);
}

Test(mechanisms, a_door_that_is_past_its_stop_can_still_swing_open)
{
    const double rate = -2;
    FOR(overrun, 0, 0.001, 0.01)
    {
        in_case("%g rad past it", overrun);
        carom_world *const world = world_with(0);
        const body door = add_door(world, 0, 0);
        const ref_quat turn = turn_about(Y_AXIS, overrun);
        const vec at = ref_rotate(turn, position(door)), w = {0, rate, 0};
        OK(carom_body_set_pose(world, door.id, place(at), narrow_turn(turn)));
        OK(carom_body_set_velocity(world, door.id, narrow(ref_cross(w, at)), narrow(w)));
        run(world, 6);
        NEAR(spin(door).y, rate, 0.02);
        carom_world_destroy(world);
    }
}

Test(mechanisms, a_joint_reports_the_impacts_that_go_through_it)
{
    FOR(kind, WELD, HINGE)
    FOR(launch_speed, 20, 160)
    {
        in_case("kind %g at %g m/s", kind, launch_speed);
        carom_world *const world = world_with(0);
        const body target = ADD(world, cube(0.25), .mass = 10);
        const joint mount = join((joint_kind)kind, GROUND(world), target, ZERO, UNTURNED);
        ADD(world, ball(0.1), .at = {-0.4, 0, 0}, .v = {launch_speed, 0, 0}, .mass = 100);
        run(world, 1);
        NEAR(force_of(mount).x * DT, -100 * launch_speed, launch_speed);
        carom_world_destroy(world);
    }
}
