/* Snapshots and rollback frames of worlds with characters. */
#include "crowd.h"

#include <stdlib.h>

Test(mover_saving, a_trusted_snapshot_or_a_frame_replays_the_same_bits)
{
    FOR(is_frame, 0, 1) FOR(has_moved, 0, 1)
    {
        in_case("frame %g, saved between move and step %g", is_frame, has_moved);
        crowd *const c = crowd_in(world_with(G), 1.2);
        march(c, 25);
        if (has_moved) OK(carom_mover_move_many(c->world, &c->def, c->movers, CROWD_SIZE, DT));
        const crowd start = *c;
        const saved_world saved = snapshot_of(c->world);
        OK(carom_world_save_frame(c->world, 1, NULL));
        run(c->world, (int)has_moved);
        march(c, 25);
        const crowd end = *c;
        const uint64_t hash = hash_of(c->world);
        run(c->world, 1); /* which ends the bodies that the movers made */

        OK(is_frame ? carom_world_restore_frame(c->world, 1)
                    : carom_world_restore(c->world, saved.bytes, saved.size, CAROM_TRUSTED, NULL, 0));
        *c = start;
        run(c->world, (int)has_moved);
        march(c, 25);
        HOLDS(same_movers(c, &end) && hash_of(c->world) == hash);
        free(saved.bytes);
        end_crowd(c);
    }
}

Test(mover_saving, goes_on_from_an_untrusted_snapshot)
{
    FOR_EITHER_BODY(kind) FOR(has_moved, 0, 1)
    {
        in_case("body %g, saved between move and step %g", kind, has_moved);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        walk(&w, 3, 0, 20);
        if (has_moved) OK(carom_mover_move(w.world, &w.def, &w.mover, DT));
        const carom_mover start = w.mover;
        const saved_world saved = snapshot_of(w.world);
        walk(&w, 0, 3, 20);

        OK(carom_world_restore(w.world, saved.bytes, saved.size, CAROM_UNTRUSTED, NULL, 0));
        w.mover = start;
        run(w.world, (int)has_moved);
        walk(&w, 0, 0, 30);
        NEAR_VEC(feet(&w), ((vec){start.position.x, 0, 0}), GAP);
        NEAR_VEC(position(body_of(&w)), along(feet(&w), Y_AXIS, HALF), 2 * GAP);
        size_t count;
        OK(carom_world_get_bodies(w.world, NULL, 0, &count));
        HOLDS(count == 2);
        free(saved.bytes);
        finish(&w);
    }
}
