/* Fast carriages, lifts and walls. */
#include "kit.h"

static void set_speed(body b, vec v) { OK(carom_body_set_linear_velocity(b.world, b.id, narrow(v))); }

Test(mover_vehicles, a_jump_against_a_carriage_wall_lands_where_it_began)
{
    FOR_EITHER_BODY(kind) FOR(pace, 10, 30, 80) FOR(end, -1, 1)
    {
        in_case("body %g, %g m/s, end %g", kind, pace, end);
        walker w = walker_at(ZERO);
        const body floor = ADD(w.world, box(3, 0.1, 2), CAROM_KINEMATIC, {0, -0.1, 0});
        const body wall = ADD(w.world, box(0.05, 2, 2), CAROM_KINEMATIC, {2 * end, 2, 0});
        choose_body(&w, kind);
        for (int i = 1; i <= 120; i++) {
            set_speed(floor, (vec){pace * i / 120, 0, 0});
            set_speed(wall, (vec){pace * i / 120, 0, 0});
            play(&w, 0, 0, DT);
        }
        play(&w, 2 * end, 0, 1.2);
        const vec at_wall = {end * (1.95 - RADIUS), 0.1, 0};
        NEAR_VEC(ref_sub(feet(&w), position(floor)), at_wall, 0.01);
        w.mover.velocity.y = (float)G / 2;
        play(&w, 2 * end, 0, 1.2);
        NEAR(w.airborne, 60, 2);
        NEAR_VEC(ref_sub(feet(&w), position(floor)), at_wall, 0.01);
        finish(&w);
    }
}

Test(mover_vehicles, a_fast_thin_wall_sweeps_it_along)
{
    FOR_EITHER_BODY(kind) FOR(pace, 10, 25, 60, 200) FOR(start, 0.4, 1, 2.1, 4.3, 7.7)
    {
        in_case("body %g, %g m/s, from %g m", kind, pace, start);
        walker w = walker_at(ZERO);
        ADD_FLOOR(w.world, 300, .mu = 0.5);
        choose_body(&w, kind);
        const body wall = ADD(w.world, box(0.01, 2, 5), CAROM_KINEMATIC, {-start, 2, 0}, {pace, 0, 0});
        int late_frames = 0;
        for (int i = 0; i < 60; i++) {
            play(&w, 0, 0, DT);
            late_frames += feet(&w).x - position(wall).x < RADIUS;
            AT_LEAST(position(body_of(&w)).x - position(wall).x, 0.8 * RADIUS);
        }
        /* A wall from beyond the move's reach hits its body in the step, and the next move follows that. */
        AT_MOST(late_frames, pace * DT > 2 * RADIUS);
        NEAR(feet(&w).y, 0, GAP);
        finish(&w);
    }
}

Test(mover_vehicles, its_feet_stay_on_a_lift_that_speeds_up_and_stops)
{
    FOR_EITHER_BODY(kind) FOR(pace, -8, 6, 30)
    {
        in_case("body %g, %g m/s", kind, pace);
        walker w = walker_at(ZERO);
        const body lift = ADD(w.world, box(2, 0.2, 2), CAROM_KINEMATIC, {0, -0.2, 0});
        choose_body(&w, kind);
        for (int i = 1; i <= 120; i++) {
            set_speed(lift, (vec){0, pace * fmin(fmin(i, 120 - i) / 40, 1), 0});
            walk(&w, 0.5, 0, 1);
            NEAR(feet(&w).y, position(lift).y + 0.2, GAP);
            NEAR(position(body_of(&w)).y, w.mover.position.y, 2 * GAP);
        }
        finish(&w);
    }
}
