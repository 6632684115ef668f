/* The movers' test character and scenery. */
#include "kit.h"

walker walker_at(vec feet_at)
{
    walker w = {.world = world_with(G),
                .shape = shape_of(capsule(RADIUS, HALF - RADIUS)),
                .def = carom_mover_def_default(),
                .mover = carom_mover_default(),
                .dt = DT};
    w.def.shape = w.shape;
    w.mover.position = place(along(feet_at, Y_AXIS, HALF));
    return w;
}

walker walker_on_floor(void)
{
    walker w = walker_at(ZERO);
    ADD_FLOOR(w.world, 50, .mu = 0.5);
    walk(&w, 0, 0, 1);
    EQUAL(w.mover.footing, CAROM_STANDING);
    return w;
}

void finish(walker *w)
{
    carom_world_destroy(w->world);
    carom_shape_release(w->shape);
}

vec feet(const walker *w) { return (vec){w->mover.position.x, w->mover.position.y - HALF, w->mover.position.z}; }

static double penetration_of(const walker *w)
{
    carom_probe probe = carom_probe_default();
    probe.shape = w->def.shape;
    probe.position = w->mover.position;
    carom_query_filter filter = w->def.filter ? *w->def.filter : carom_query_filter_default();
    filter.ignore_body = w->mover.body;
    carom_hit hit;
    OK(carom_world_find_closest(w->world, &probe, 0, &filter, &hit));
    return hit.collider.bits ? -hit.distance : 0;
}

static void move_and_step(walker *w, double x, double z)
{
    w->mover.velocity.x = (float)x;
    w->mover.velocity.z = (float)z;
    OK(carom_mover_move(w->world, &w->def, &w->mover, w->dt));
    w->flags |= w->mover.flags;
    w->airborne += w->mover.footing != CAROM_STANDING;
    OK(carom_world_step(w->world, w->dt));
}

void walk(walker *w, double x, double z, int moves)
{
    w->flags = 0;
    w->airborne = 0;
    for (int i = 0; i < moves; i++) {
        move_and_step(w, x, z);
        if (!(w->mover.flags & CAROM_MOVER_SQUEEZED)) AT_MOST(penetration_of(w), GAP);
    }
}

void play(walker *w, double x, double z, double seconds)
{
    w->flags = 0;
    w->airborne = 0;
    for (long i = lround(seconds / w->dt); i > 0; i--) move_and_step(w, x, z);
}

void choose_body(walker *w, double kind)
{
    if (kind == USER_BODY)
        w->mover.body =
            ADD(w->world, capsule(0.9 * RADIUS, 0.9 * (HALF - RADIUS)), CAROM_KINEMATIC, along(feet(w), Y_AXIS, HALF))
                .id;
    play(w, 0, 0, 0.1);
}

body body_of(const walker *w) { return (body){.world = w->world, .id = w->mover.body}; }

static body add_slab(walker *w, double is_mesh, vec half, vec at, ref_quat turn)
{
    carom_shape *const shape = is_mesh ? box_mesh(half) : shape_of(box(half.x, half.y, half.z));
    return ADD_SHAPE(w->world, shape, CAROM_STATIC, at, .turn = turn, .mu = 0.5);
}

body add_block(walker *w, double is_mesh, vec low, vec high)
{
    return add_slab(w, is_mesh, ref_scale(ref_sub(high, low), 0.5), ref_scale(ref_add(low, high), 0.5), UNTURNED);
}

body add_ramp(walker *w, double is_mesh, vec through, double degrees)
{
    const ref_quat turn = turn_about(Z_AXIS, degrees * DEGREES);
    return add_slab(w, is_mesh, (vec){30, 1, 30}, along(through, ref_rotate(turn, Y_AXIS), -1), turn);
}
