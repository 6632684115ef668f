/* Wheels obey the pair filter and the contact editor. */
#include "vehicles/kit.h"

static bool avoids(void *collider, const carom_party *a, const carom_party *b)
{
    const uint64_t bits = ((const carom_collider_id *)collider)->bits;
    return a->collider.bits != bits && b->collider.bits != bits;
}

Test(vehicle_callbacks, wheels_pass_through_what_the_pair_filter_refuses)
{
    FOR(kind, A_BOX, A_HULL, A_MESH)
    {
        in_case("kind %g", kind);
        carom_world *const world = road_world(ROAD);
        const body kerb = ADD_SHAPE(world, block((int)kind, (vec){5, 0.1, 5}), .motion = CAROM_STATIC, .mu = ROAD);
        carom_collider_id refused = kerb.collider;
        OK(carom_world_set_pair_filter(world, avoids, &refused));
        const car c = build(world, default_car());
        run(world, 60);
        NEAR(position(c.chassis).y, RIDE_HEIGHT, 1e-3);
        HOLDS(is_asleep(c.chassis));
        refused.bits = 0;
        OK(carom_collider_refilter(world, kerb.collider));
        run(world, 120);
        NEAR(position(c.chassis).y, RIDE_HEIGHT + 0.1, 1e-3);
        carom_world_destroy(world);
    }
}

/* Ice for x > 0, and a hole for x < -20. */
static void ice_and_hole(void *context, carom_contact_edit *contact)
{
    (void)context;
    if (contact->point.x > 0) contact->friction = 0.05f;
    contact->is_vetoed = contact->point.x < -20;
}

Test(vehicle_callbacks, an_editor_changes_the_ground_s_friction_or_vetoes_it)
{
    FOR(flags, 0, CAROM_COLLIDER_EDITS_CONTACTS) FOR(x, 10, -10, -30)
    {
        in_case("flags %g, x %g", flags, x);
        carom_world *const world = sleepy_world(G);
        flagged(add_plane(world, UNTURNED, 0.1), (uint32_t)flags);
        OK(carom_world_set_contact_editor(world, ice_and_hole, NULL));
        const car c = build(world, parked(rolling(default_car(), 10), (vec){x, 0, 0}, UNTURNED));
        DRIVE(c, .brake = 1);
        run(world, 60);
        if (flags && x < -20)
            NEAR(velocity(c.chassis).y, -G, 1e-3);
        else
            NEAR(forward_speed(c), 10 - 1.5 * (flags && x > 0 ? 0.05 : 0.1) * G, 0.03);
        carom_world_destroy(world);
    }
}

static void one_way(void *platform, carom_contact_edit *contact)
{
    const bool platform_is_a = contact->a.body.bits == ((const carom_body_id *)platform)->bits;
    contact->is_vetoed = (platform_is_a ? contact->normal.y : -contact->normal.y) < 0.7f || contact->gap < -0.02f;
}

Test(vehicle_callbacks, jumps_through_a_one_way_platform_and_lands_on_its_wheels)
{
    carom_world *const world = road_world(ROAD);
    body platform = flagged(ADD(world, box(5, 0.05, 5), .motion = CAROM_STATIC, .at = {0, 1.95, 0}, .mu = ROAD),
                            CAROM_COLLIDER_EDITS_CONTACTS);
    OK(carom_world_set_contact_editor(world, one_way, &platform.id));
    blueprint plan = default_car();
    plan.chassis.v.y = 9;
    const car c = build(world, plan);
    run(world, 300);
    NEAR(position(c.chassis).y, 2 + RIDE_HEIGHT, 1e-3);
    carom_world_destroy(world);
}
