/* The point and the triangles that a contact editor is told. */
#include "kit/event_log.h"
#include "kit/ground.h"

typedef struct watcher {
    carom_world *world;
    double slack; /* the middle of a tilted contact is further away than its deepest point, m */
    int calls;
} watcher;

static carom_hit nearest_on(const carom_world *world, carom_collider_id collider, carom_pos point)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.only_collider = collider;
    carom_probe probe = carom_probe_default();
    probe.position = point;
    carom_hit hit;
    OK(carom_world_find_closest(world, &probe, 100, &filter, &hit));
    return hit;
}

/* During the editor, queries see the poses of the step's start. */
static void check_point(void *context, carom_contact_edit *contact)
{
    watcher *const own = context;
    own->calls++;
    const carom_hit a = nearest_on(own->world, contact->a.collider, contact->point),
                    b = nearest_on(own->world, contact->b.collider, contact->point);
    NEAR(a.distance, 0, 0.03);
    AT_MOST(b.distance, fabsf(contact->gap) + own->slack);
    EQUAL(contact->triangle_a == CAROM_NO_TRIANGLE, a.triangle == CAROM_NO_TRIANGLE);
    EQUAL(contact->triangle_b == CAROM_NO_TRIANGLE, b.triangle == CAROM_NO_TRIANGLE);
}

Test(edit_points, lie_on_the_first_collider_next_to_the_second)
{
    random_source random = {3};
    FOR(e, 0, 0.8)
    FOR(ground, A_BOX, A_HULL, A_CYLINDER, A_MESH, -1)
    FOR_EVERY_KIND(kind)
    {
        in_case("restitution %g, ground %g, kind %g", e, ground, kind);
        watcher own = {.world = world_with(G), .slack = kind == A_BALL ? 1e-3 : 0.1};
        carom_shape *shape = ground < 0 ? NULL : shape_of_kind((int)ground, 3);
        if (!shape) OK(carom_shape_create_plane(NULL, &shape));
        ADD_SHAPE(own.world, shape, CAROM_STATIC, {1e6, ground < 0 ? 0 : -3, 0}, .e = e, .mu = 0.6);
        flagged(ADD_SHAPE(own.world, shape_of_kind((int)kind, 0.3), .at = {1e6 + 0.5, 0.7, 0.2}, .v = {0, -2, 0},
                          .turn = any_turn(&random), .e = e, .mu = 0.6),
                CAROM_COLLIDER_EDITS_CONTACTS);
        OK(carom_world_set_contact_editor(own.world, check_point, &own));
        run(own.world, 40);
        AT_LEAST(own.calls, 1);
        carom_world_destroy(own.world);
    }
}

static void veto_triangle(void *triangle, carom_contact_edit *contact)
{
    contact->is_vetoed = contact->triangle_a == *(uint32_t *)triangle || contact->triangle_b == *(uint32_t *)triangle;
}

Test(edit_points, name_triangles_as_rays_do)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    FOR(v, 0, 100)
    {
        in_case("ground %g, %g m/s", ground, v);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, 8, 8, UNTURNED, 0, 0.6);
        const carom_ray ray = {{3.5, 1, 2.5}, {0, -2, 0}, 0};
        carom_hit hatch;
        OK(carom_world_cast_rays(world, &ray, 1, NULL, &hatch));
        const body over = ADD(world, ball(0.1), .at = {3.5, 0.3, 2.5}, .v = {0, -v, 0});
        const body beside = ADD(world, ball(0.1), .at = {2.5, 0.3, 3.5}, .v = {0, -v, 0});
        flagged(over, CAROM_COLLIDER_EDITS_CONTACTS);
        flagged(beside, CAROM_COLLIDER_EDITS_CONTACTS);
        OK(carom_world_set_contact_editor(world, veto_triangle, &hatch.triangle));
        run(world, 40);
        AT_MOST(position(over).y, -1);
        NEAR(position(beside).y, 0.1, 0.01);
        carom_world_destroy(world);
    }
}
