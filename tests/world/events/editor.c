/* The contact editor: one-way platforms, other surfaces, and what a callback may do. */
#include "kit/event_log.h"
#include "kit/ground.h"

/* The rule that docs/events.md gives. */
static void one_way(void *platform, carom_contact_edit *contact)
{
    const bool platform_is_a = contact->a.body.bits == ((const body *)platform)->id.bits;
    const float up = platform_is_a ? contact->normal.y : -contact->normal.y;
    contact->is_vetoed = up < 0.7f || contact->gap < -0.02f;
}

Test(editor, makes_a_platform_that_is_passed_from_below_and_landed_on)
{
    FOR(kind, A_BALL, A_CAPSULE, A_BOX)
    FOR(is_mesh, 0, 1)
    FOR(v, 7, 60)
    {
        in_case("kind %g, mesh %g, %g m/s", kind, is_mesh, v);
        event_log book = {.world = sleepy_world(G)};
        body platform = ADD(book.world, box(2, 0.05, 2), CAROM_STATIC, {0, -0.05, 0}, .mu = 0.6);
        if (is_mesh > 0) reshape(platform, box_mesh((vec){2, 0.05, 2}));
        flagged(platform, CAROM_COLLIDER_EDITS_CONTACTS | ALL_EVENTS);
        OK(carom_world_set_contact_editor(book.world, one_way, &platform));
        const body jumper = ADD_SHAPE(book.world, shape_of_kind((int)kind, 0.25), .at = {0.5, -1, 0}, .v = {0, v, 0},
                                      .locks = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Z);
        run_logged(&book, 30);
        NEAR(velocity(jumper).y, v - 30 * G * DT, 1e-3);
        EQUAL(EVENT_COUNT(book, IMPACT), 0);
        set_velocity(jumper, (vec){0, -v, 0}, ZERO);
        run_logged(&book, 90);
        NEAR(position(jumper).y, 0.25, 0.005);
        HOLDS(is_asleep(jumper) && book.open_count == 1);
        carom_world_destroy(book.world);
    }
}

static void spare(void *crate, carom_contact_edit *contact)
{
    contact->a_is_immovable = contact->a.body.bits == ((const body *)crate)->id.bits;
    contact->b_is_immovable = contact->b.body.bits == ((const body *)crate)->id.bits;
}

/* A slow blow is the soft solver's, and a fast one the impact pass's. */
Test(editor, keeps_an_immovable_side_from_feeling_a_blow)
{
    FOR(size, 0.1, 0.9)
    FOR(is_rod, 0, 1)
    FOR(v, 0.04, 3, 100)
    FOR(e, 0, 1)
    {
        in_case("size %g, rod %g, %g m/s, e %g", size, is_rod, v, e);
        carom_world *const world = world_with(0);
        body crate = ADD(world, is_rod ? box(0.02, 2, 0.02) : cube(0.5), .w = {0, 0, is_rod * 1e-3}, .mass = 1, .e = e);
        flagged(crate, CAROM_COLLIDER_EDITS_CONTACTS);
        OK(carom_world_set_contact_editor(world, spare, &crate));
        const body debris = ADD(world, cube(size), .at = {-crate.shape.core.x - size - 0.01, 0.2, 0}, .v = {v, 0, 0},
                                .mass = 50, .e = e, .locks = CAROM_LOCK_ANGULAR_Z);
        run(world, 60);
        EQUAL(speed(crate), 0);
        NEAR(spin(crate).z, is_rod * 1e-3, 1e-6);
        NEAR(velocity(debris).x, v > 0.05 ? -e * v : 0, 0.01 * v + 0.005);
        carom_world_destroy(world);
    }
}

Test(editor, lets_an_immovable_body_fall_through_static_ground)
{
    carom_world *const world = world_with(G);
    ADD_FLOOR(world, 5, .mu = 0.6);
    body crate = ADD(world, cube(0.5), .at = {0, 0.5, 0});
    flagged(crate, CAROM_COLLIDER_EDITS_CONTACTS);
    OK(carom_world_set_contact_editor(world, spare, &crate));
    run(world, 60);
    NEAR(velocity(crate).y, -G, 1e-3);
    EQUAL(stats_of(world).contact_count, 0);
    carom_world_destroy(world);
}

Test(editor, is_asked_about_what_a_body_meets_after_a_bounce_in_mid_step)
{
    FOR(way, -1, 1)
    {
        in_case("rebounding along %g y", way);
        event_log book = {.world = sleepy_world(0)};
        body platform = ADD(book.world, box(2, 0.05, 2), CAROM_STATIC);
        flagged(platform, CAROM_COLLIDER_EDITS_CONTACTS | ALL_EVENTS);
        OK(carom_world_set_contact_editor(book.world, one_way, &platform));
        ADD(book.world, box(2, 0.5, 2), CAROM_STATIC, {0, -way * 1.5, 0}, .e = 1);
        const body shot = ADD(book.world, ball(0.05), .at = {0, -way * 0.7, 0}, .v = {0, -way * 200, 0}, .mu = 0);
        run_logged(&book, 1);
        HOLDS((position(shot).y > 0) && (EVENT_COUNT(book, CONTACT_BEGAN) == (way < 0)));
        carom_world_destroy(book.world);
    }
}

Test(editor, being_asked_in_mid_step_is_no_touch)
{
    event_log book = {.world = sleepy_world(0)};
    body platform = ADD(book.world, ball(0.2), CAROM_STATIC, {0.2, -0.3, 0.2});
    flagged(platform, CAROM_COLLIDER_EDITS_CONTACTS | ALL_EVENTS);
    OK(carom_world_set_contact_editor(book.world, one_way, &platform));
    ADD(book.world, box(2, 0.5, 2), CAROM_STATIC, {0, 1.5, 0}, .e = 1);
    ADD(book.world, ball(0.05), .at = {0, 0.7, 0}, .v = {0, 200, 0}, .e = 1);
    run_logged(&book, 2);
    EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 0);
    carom_world_destroy(book.world);
}

static void impose(void *wanted, carom_contact_edit *contact)
{
    const carom_contact_edit *const edit = wanted;
    contact->friction = edit->friction;
    contact->restitution = edit->restitution;
    contact->is_vetoed = edit->is_vetoed;
}

Test(editor, changes_friction_and_restitution_for_as_long_as_it_is_set)
{
    carom_world *const world = sleepy_world(G);
    flagged(ADD_FLOOR(world, 50, .mu = 0.5), CAROM_COLLIDER_EDITS_CONTACTS);
    const body crate = ADD(world, box(0.5, 0.1, 0.5), .at = {0, 0.1, 0}, .v = {10, 0, 0}, .mu = 0.5);
    const body dropped = ADD(world, ball(0.1), .at = {0, 0.5, 5}, .v = {0, -10, 0});
    carom_contact_edit wanted = {.friction = 0, .restitution = 1};
    const double start = energy(world);
    OK(carom_world_set_contact_editor(world, impose, &wanted));
    run(world, 30);
    NEAR(velocity(crate).x, 10, 1e-3);
    AT_LEAST(velocity(dropped).y, 5);
    NEAR(energy(world), start, 1e-3 * start);
    wanted = (carom_contact_edit){.friction = NAN, .restitution = 7};
    run(world, 30);
    NEAR(velocity(crate).x, 10 - 0.25 * G, 0.05);
    wanted.friction = 0;
    run(world, 1);
    OK(carom_world_set_contact_editor(world, NULL, NULL));
    run(world, 30);
    NEAR(velocity(crate).x, 10 - 0.5 * G, 0.1);
    carom_world_destroy(world);
}

static void veto_against(void *other, carom_contact_edit *contact)
{
    const uint64_t id = ((const body *)other)->id.bits;
    contact->is_vetoed = contact->a.body.bits == id || contact->b.body.bits == id;
}

Test(editor, lets_bodies_that_pass_through_each_other_sleep_together)
{
    event_log book = {.world = sleepy_world(G)};
    ADD_FLOOR(book.world, 50, .mu = 0.5);
    body crate = ADD(book.world, cube(0.5), .at = {0, 0.5, 0});
    flagged(ADD(book.world, cube(0.5), .at = {0.3, 1.3, 0}), CAROM_COLLIDER_EDITS_CONTACTS);
    OK(carom_world_set_contact_editor(book.world, veto_against, &crate));
    run_logged(&book, 200);
    EQUAL(EVENT_COUNT(book, BODY_SLEPT), 2);
    EQUAL(EVENT_COUNT(book, BODY_WOKE), 0);
    carom_world_destroy(book.world);
}

typedef struct reentrant_caller {
    body crate;
    int calls;
} reentrant_caller;

static void try_to_change(reentrant_caller *m)
{
    carom_world *const world = m->crate.world;
    const carom_body_def def = carom_body_def_default();
    m->calls++;
    EQUAL(carom_world_step(world, DT), CAROM_BUSY);
    EQUAL(carom_body_create(world, &def, NULL), CAROM_BUSY);
    EQUAL(carom_body_destroy(world, m->crate.id), CAROM_BUSY);
    EQUAL(carom_collider_destroy(world, m->crate.collider), CAROM_BUSY);
    EQUAL(carom_body_apply_impulse(world, m->crate.id, narrow(Y_AXIS)), CAROM_BUSY);
    EQUAL(carom_body_wake(world, m->crate.id), CAROM_BUSY);
    EQUAL(carom_joint_destroy(world, (carom_joint_id){0}), CAROM_BUSY);
    EQUAL(carom_world_set_contact_editor(world, NULL, NULL), CAROM_BUSY);
    EQUAL(carom_mover_move(world, NULL, NULL, DT), CAROM_BUSY);
    carom_world_destroy(world);

    NEAR(position(m->crate).y, 0.5, 0.01);
    NEAR(energy(world), 1000 * G * 0.5, 50);
    carom_hit hit;
    size_t count = 0;
    OK(carom_world_overlap_point(world, (carom_pos){0, 0.5, 0}, NULL, &hit, 1, &count));
    HOLDS(count == 1 && hit.body.bits == m->crate.id.bits);
}

static void try_in_step(void *context, carom_contact_edit *contact)
{
    const reentrant_caller *const m = context;
    size_t count;
    EQUAL(carom_collider_get_visitors(m->crate.world, contact->a.collider, NULL, 0, &count), CAROM_BUSY);
    try_to_change(context);
}

static void try_in_drawing(void *context, const carom_draw_shape *shape)
{
    (void)shape;
    try_to_change(context);
}

Test(callbacks, may_read_the_world_but_not_change_it)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 50, .mu = 0.5);
    reentrant_caller m = {.crate = flagged(ADD(world, cube(0.5), .at = {0, 0.5, 0}), CAROM_COLLIDER_EDITS_CONTACTS)};
    AT_MOST(time_to_sleep(world, 1), 1);
    OK(carom_world_set_contact_editor(world, try_in_step, &m));
    OK(carom_body_wake(world, m.crate.id));
    run(world, 2);
    EQUAL(m.calls, 2);
    carom_drawer drawer = carom_drawer_default();
    drawer.context = &m;
    drawer.shape = try_in_drawing;
    OK(carom_world_draw(world, &drawer));
    EQUAL(m.calls, 4);
    OK(carom_body_destroy(world, m.crate.id));
    carom_world_destroy(world);
}
