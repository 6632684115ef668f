/* A contact or a sensor's overlap that lasts through a change of shape emits no events. */
#include "kit/event_log.h"
#include "kit/ground.h"

static void expect_touches(const event_log *book, int began, int ended)
{
    EQUAL(EVENT_COUNT(*book, CONTACT_BEGAN), began);
    EQUAL(EVENT_COUNT(*book, CONTACT_ENDED), ended);
    EQUAL(EVENT_COUNT(*book, SENSOR_ENTERED), began);
    EQUAL(EVENT_COUNT(*book, SENSOR_LEFT), ended);
}

Test(reshaping, from_any_kind_to_any_other_keeps_touches)
{
    FOR(is_mesh, 0, 1)
    FOR(steps, 5, 50)
    FOR_EVERY_KIND(from)
    FOR_EVERY_KIND(to)
    {
        in_case("mesh %g, %g steps, from kind %g to %g", is_mesh, steps, from, to);
        event_log book = {.world = sleepy_world(G)};
        const body floor = ADD(book.world, box(4, 1, 4), CAROM_STATIC, {0, -1, 0});
        if (is_mesh > 0) reshape(floor, box_mesh((vec){4, 1, 4}));
        const body zone = flagged(ADD(book.world, cube(0.6), CAROM_STATIC, {0, -0.2, 0}), CAROM_COLLIDER_SENSOR);
        const body b = flagged(ADD_SHAPE(book.world, shape_of_kind((int)from, 0.5), .at = {0, 0.5, 0}), ALL_EVENTS);
        run_logged(&book, (int)steps);
        reshape(b, shape_of_kind((int)to, 0.5));
        run_logged(&book, (int)steps);
        reshape(floor, is_mesh > 0 ? shape_of(box(4, 1, 4)) : box_mesh((vec){4, 1, 4}));
        reshape(zone, shape_of_kind(to == A_MESH ? A_HULL : (int)from, 0.55)); /* a mesh may not sense a mesh */
        run_logged(&book, 5);
        expect_touches(&book, 1, 0);
        OK(carom_body_destroy(book.world, b.id));
        run_logged(&book, 1);
        expect_touches(&book, 1, 1);
        carom_world_destroy(book.world);
    }
}

Test(reshaping, in_every_step_keeps_the_touches_of_a_snowball)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    FOR(growth, 1.002, 0.999)
    {
        in_case("ground %g, growth %g", ground, growth);
        event_log book = {.world = sleepy_world(G)};
        add_ground(book.world, (int)ground, 16, 4, UNTURNED, 0, 0.6);
        flagged(ADD(book.world, cube(5), CAROM_STATIC), CAROM_COLLIDER_SENSOR);
        const body b = flagged(ADD(book.world, ball(0.5), .at = {-2, 0.5, 0.1}, .v = {2, 0, 0.3}), ALL_EVENTS);
        for (int step = 0; step < 90; step++) {
            run_logged(&book, 1);
            carom_shape *scaled;
            OK(carom_shape_create_scaled(NULL, def_of_collider(b).shape, narrow((vec){growth, growth, growth}),
                                         &scaled));
            reshape(b, scaled);
        }
        expect_touches(&book, 1, 0);
        carom_world_destroy(book.world);
    }
}

Test(reshaping, ends_the_touches_that_it_parts)
{
    event_log book = {.world = sleepy_world(G)};
    ADD_FLOOR(book.world, 10, .mu = 0.6);
    flagged(ADD(book.world, cube(0.2), CAROM_STATIC, {0.6, 0.5, 0}), CAROM_COLLIDER_SENSOR);
    const body b = flagged(ADD(book.world, cube(0.5), .at = {0, 0.5, 0}), ALL_EVENTS);
    run_logged(&book, 60);
    reshape(b, shape_of(cube(0.2)));
    run_logged(&book, 1);
    expect_touches(&book, 1, 1);
    carom_world_destroy(book.world);
}
