/* Bodies that rest on curved surfaces, where the contact travels as they rock. */
#include "../world/kit.h"

/* A sphere or a lying capsule, whose top is at the origin. */
static void add_dome(carom_world *world, int kind, double radius)
{
    ADD(world, kind == SPHERE ? ball(radius) : capsule(radius, 1), CAROM_STATIC, {0, -radius, 0},
        .turn = turn_about(X_AXIS, acos(0)), .mu = 0.6);
}

Test(rocking, a_box_on_a_dome_gains_no_energy)
{
    FOR(kind, SPHERE, CAPSULE)
    FOR(radius, 0.5, 2, 10)
    FOR(rate, 60, 500)
    {
        in_case("kind %g, radius %g, %g Hz", kind, radius, rate);
        carom_world *const world = world_with(G);
        add_dome(world, (int)kind, radius);
        const body crate = ADD(world, box(0.3, 0.1, 0.3), .at = {0.02, 0.1, 0}, .mass = 1, .mu = 0.6);
        const double start = energy(world);
        double fastest[4] = {0};
        for (int step = 0; step < 4 * rate; step++) {
            OK(carom_world_step(world, (float)(1 / rate)));
            AT_MOST(energy(world), start + 2e-4);
            fastest[step / (int)rate] = fmax(fastest[step / (int)rate], ref_length(spin(crate)));
        }
        AT_MOST(fastest[3], fastest[0]);
        NEAR(position(crate).y, 0.1, 2e-3);
        carom_world_destroy(world);
    }
}
