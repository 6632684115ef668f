/* The pair filter, and asking it again. */
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/unchanged.h"

typedef struct rule {
    carom_world *world;
    uint64_t refused; /* the ids of two bodies, combined by exclusive or */
    int calls;
} rule;

static bool apply_rule(void *context, const carom_party *a, const carom_party *b)
{
    rule *const own = context;
    own->calls++;
    carom_body_state state;
    OK(carom_body_get_state(own->world, a->body, &state));
    EQUAL(carom_collider_refilter(own->world, b->collider), CAROM_BUSY);
    EQUAL(carom_world_set_pair_filter(own->world, NULL, NULL), CAROM_BUSY);
    EQUAL(carom_world_set_thread_count(own->world, 2), CAROM_BUSY);
    return (a->body.bits ^ b->body.bits) != own->refused;
}

static body add_shelf(carom_world *world, carom_motion motion, bool is_mesh)
{
    const body shelf = ADD(world, box(3, 0.1, 3), motion, {0, -0.1, 0}, .locks = motion == CAROM_DYNAMIC ? 63 : 0);
    return is_mesh ? reshape(shelf, box_mesh((vec){3, 0.1, 3})) : shelf;
}

Test(pair_filter, lets_through_only_the_pair_that_it_refuses)
{
    FOR(is_mesh, 0, 1)
    FOR(v, 0, 300)
    FOR_EVERY_KIND(kind)
    {
        in_case("mesh %g, %g m/s, kind %g", is_mesh, v, kind);
        if (v > 0 && kind == A_MESH) continue;
        event_log book = {.world = sleepy_world(G)};
        const body shelf = add_shelf(book.world, CAROM_STATIC, is_mesh > 0);
        const body ghost = ADD_SHAPE(book.world, shape_of_kind((int)kind, 0.2), .at = {1, 0.5, 0}, .v = {0, -v, 0});
        const body solid = ADD(book.world, ball(0.2), .at = {-1, 0.5, 0}, .v = {0, -v, 0});
        flagged(ghost, ALL_EVENTS);
        rule own = {book.world, shelf.id.bits ^ ghost.id.bits, 0};
        OK(carom_world_set_pair_filter(book.world, apply_rule, &own));
        run_logged(&book, 60);
        NEAR(velocity(ghost).y, -v - G, 1e-2);
        NEAR(position(solid).y, 0.2, 0.01);
        EQUAL(EVENT_COUNT(book, CONTACT_BEGAN) + EVENT_COUNT(book, IMPACT), 0);
        carom_world_destroy(book.world);
    }
}

Test(pair_filter, covers_a_pair_that_is_found_after_a_bounce)
{
    carom_world *const world = world_with(0);
    ADD(world, box(0.1, 2, 2), CAROM_STATIC, {0.5, 0, 0}, .e = 1);
    const body behind = ADD(world, box(0.1, 2, 2), CAROM_STATIC, {-2, 0, 0}, .e = 1);
    const body bullet = ADD(world, ball(0.05), .v = {300, 0, 0}, .e = 1);
    rule own = {world, behind.id.bits ^ bullet.id.bits, 0};
    OK(carom_world_set_pair_filter(world, apply_rule, &own));
    run(world, 1);
    NEAR(velocity(bullet).x, -300, 0.1);
    AT_MOST(position(bullet).x, -4);
    carom_world_destroy(world);
}

Test(pair_filter, changes_its_answer_when_either_side_is_refiltered)
{
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC, CAROM_DYNAMIC)
    FOR(is_mesh, 0, 1)
    FOR(steps, 10, 60)
    FOR(side, 0, 1)
    {
        in_case("motion %g, mesh %g, %g steps, side %g", motion, is_mesh, steps, side);
        event_log book = {.world = sleepy_world(G)};
        const body shelf = add_shelf(book.world, (carom_motion)motion, is_mesh > 0);
        const body crate = flagged(ADD(book.world, cube(0.5), .at = {0, 0.5, 0}), ALL_EVENTS);
        const carom_collider_id changed = side > 0 ? shelf.collider : crate.collider;
        rule own = {.world = book.world};
        OK(carom_world_set_pair_filter(book.world, apply_rule, &own));
        run_logged(&book, (int)steps);
        EQUAL(own.calls, 1);

        OK(carom_collider_refilter(book.world, changed));
        run_logged(&book, (int)steps);
        HOLDS(own.calls == 2 && EVENT_COUNT(book, CONTACT_BEGAN) == 1 && EVENT_COUNT(book, CONTACT_ENDED) == 0);

        own.refused = shelf.id.bits ^ crate.id.bits;
        OK(carom_collider_refilter(book.world, changed));
        run_logged(&book, 2);
        NEAR(velocity(crate).y, -2 * G * DT, 0.01);
        EQUAL(EVENT_COUNT(book, CONTACT_ENDED), 1);

        own.refused = 0;
        OK(carom_collider_refilter(book.world, changed));
        run_logged(&book, 30);
        NEAR(position(crate).y, 0.5, 0.01);
        EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 2);
        carom_world_destroy(book.world);
    }
}

Test(pair_filter, hides_a_visitor_from_a_sensor_until_it_is_removed)
{
    FOR(side, 0, 1)
    {
        event_log book = {.world = sleepy_world(G)};
        ADD_FLOOR(book.world, 10, .mu = 0.6);
        const body zone = flagged(ADD(book.world, cube(2), CAROM_STATIC), CAROM_COLLIDER_SENSOR);
        const body crate = ADD(book.world, cube(0.5), .at = {0, 0.5, 0});
        rule own = {book.world, zone.id.bits ^ crate.id.bits, 0};
        OK(carom_world_set_pair_filter(book.world, apply_rule, &own));
        run_logged(&book, 60);
        HOLDS(is_asleep(crate) && EVENT_COUNT(book, SENSOR_ENTERED) == 0);
        OK(carom_world_set_pair_filter(book.world, NULL, NULL));
        OK(carom_collider_refilter(book.world, side > 0 ? zone.collider : crate.collider));
        run_logged(&book, 1);
        EQUAL(EVENT_COUNT(book, SENSOR_ENTERED), 1);
        carom_world_destroy(book.world);
    }
}

Test(pair_filter, refuses_bad_input)
{
    carom_world *const world = world_with(0);
    const body gone = ADD(world, ball(1));
    OK(carom_body_destroy(world, gone.id));
    REFUSED_CLEANLY(world, carom_collider_refilter(world, gone.collider), CAROM_STALE_ID, "collider");
    EQUAL(carom_collider_refilter(NULL, gone.collider), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_set_pair_filter(NULL, apply_rule, NULL), CAROM_INVALID_ARGUMENT);
    carom_world_destroy(world);
}
