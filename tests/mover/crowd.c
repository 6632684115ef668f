/* Builds and runs a crowd. */
#include "crowd.h"

#include <stdlib.h>
#include <string.h>

static double hills(double x, double z) { return 0.1 * sin(x) * cos(z) - 0.1; }

crowd *crowd_in(carom_world *world, double spacing)
{
    crowd *const c = calloc(1, sizeof *c);
    c->world = world;
    c->def = carom_mover_def_default();
    c->def.shape = c->shape = shape_of(capsule(RADIUS, HALF - RADIUS));
    ADD_SHAPE(world, grid_mesh(32, 10 + 5 * spacing, hills), CAROM_STATIC, .mu = 0.5);
    for (int i = 0; i < CROWD_SIZE; i++) {
        const int row = i / CROWD_SIDE - CROWD_SIDE / 2, column = i % CROWD_SIDE - CROWD_SIDE / 2;
        const vec at = {spacing * column, HALF + 0.05, spacing * row};
        c->movers[i] = carom_mover_default();
        c->movers[i].position = place(at);
        if (i % 4 == 0) c->movers[i].body = ADD(world, capsule(0.27, 0.55), CAROM_KINEMATIC, at).id;
        if (i % 3 == 0) ADD(world, cube(0.2), .at = {at.x + 0.6, 0.2, at.z}, .mass = 2 + i, .mu = 0.5);
    }
    return c;
}

void end_crowd(crowd *c)
{
    carom_world_destroy(c->world);
    carom_shape_release(c->shape);
    free(c);
}

void steer(crowd *c)
{
    for (int i = 0; i < CROWD_SIZE; i++) {
        carom_mover *const mover = &c->movers[i];
        const double heading = 2.4 * i + 0.02 * c->frame;
        mover->velocity.x = (float)(2 * cos(heading));
        mover->velocity.z = (float)(2 * sin(heading));
        if ((c->frame + i) % 97 == 0 && mover->footing == CAROM_STANDING) mover->velocity.y = 3;
    }
    c->frame++;
}

void march(crowd *c, int frames)
{
    for (int i = 0; i < frames; i++) {
        steer(c);
        OK(carom_mover_move_many(c->world, &c->def, c->movers, CROWD_SIZE, DT));
        run(c->world, 1);
    }
}

bool same_movers(const crowd *a, const crowd *b) { return memcmp(a->movers, b->movers, sizeof a->movers) == 0; }

saved_world snapshot_of(const carom_world *world)
{
    saved_world saved;
    OK(carom_world_save(world, NULL, 0, &saved.size));
    saved.bytes = malloc(saved.size);
    OK(carom_world_save(world, saved.bytes, saved.size, &saved.size));
    return saved;
}

bool is_unchanged(const carom_world *world, saved_world before)
{
    const saved_world now = snapshot_of(world);
    const bool is_same = now.size == before.size && memcmp(now.bytes, before.bytes, now.size) == 0;
    free(now.bytes);
    return is_same;
}
