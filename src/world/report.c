/* The public calls that report on a whole world: its hash, statistics and energy. */
#include "body/mass.h"
#include "core/hash.h"
#include "core/sized.h"
#include "world/bodies/body_state.h"

CRM_ASSERT_ENDS_WITH(carom_world_stats, deferred_impact_count);
CRM_ASSERT_ENDS_WITH(carom_energy, potential);

carom_status carom_world_get_hash(const carom_world *world, uint64_t *hash)
{
    CRM_USE_STANDARD_FLOATS(carom_world_get_hash, world, hash);
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && crm_check_pointer(&call, "hash", hash))) return call.status;
    const crm_bodies *const bodies = &world->bodies;
    uint64_t sum = crm_hash_word(0, (uint64_t)bodies->ids.live_count + 1);
    for (uint32_t slot = 1; slot < bodies->ids.slots.count; slot++) {
        if (!crm_slot_is_live(&bodies->ids, slot)) continue;
        const carom_body_state state = crm_body_state(bodies, crm_body_row(bodies, slot));
        sum = crm_hash_bytes(crm_hash_word(sum, crm_id_of(&bodies->ids, slot)), &state, sizeof state);
    }
    *hash = crm_hash_word(sum, 0);
    return CAROM_OK;
}

carom_status carom_world_get_stats_sized(const carom_world *world, carom_world_stats *stats, size_t stats_size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_world_get_stats";
    if (!(crm_check_world(&call, world) && crm_check_pointer(&call, "stats", stats) &&
          CRM_CHECK_SIZE(&call, stats_size, carom_world_stats)))
        return call.status;
    carom_world_stats own = world->stats;
    own.body_count = world->bodies.ids.live_count;
    own.moving_body_count = world->bodies.rows.count - world->bodies.first_moving;
    own.sleeping_body_count = world->sleep.body_count;
    own.event_count = world->events.count;
    own.collider_count = world->colliders.ids.live_count;
    own.joint_count = world->joints.ids.live_count;
    own.island_count = world->solver.islands.islands.count;
    own.pair_count = world->broad.pairs.rows.count;
    own.contact_count = world->solver.graph.contact_count;
    own.colour_count = crm_graph_colour_count(&world->solver.graph);
    own.impact_count = world->impacts.impact_count;
    own.deferred_impact_count = world->impacts.deferred_count;
    crm_result_write(stats, stats_size, &own, sizeof own);
    return CAROM_OK;
}

static double finite_or_zero(float mass) { return isinf(mass) ? 0 : mass; }

static double kinetic_energy(float mass, float speed) { return 0.5 * finite_or_zero(mass) * speed * speed; }

carom_status carom_world_get_energy_sized(const carom_world *world, carom_energy *energy, size_t energy_size)
{
    CRM_USE_STANDARD_FLOATS(carom_world_get_energy_sized, world, energy, energy_size);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_world_get_energy";
    if (!(crm_check_world(&call, world) && crm_check_pointer(&call, "energy", energy) &&
          CRM_CHECK_SIZE(&call, energy_size, carom_energy)))
        return call.status;
    const crm_bodies *const bodies = &world->bodies;
    const carom_vec3 g = world->gravity;
    carom_energy own = {0};
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        const bool is_hole = !bodies->slot[row]; /* left by a woken body; only a callback in mid step sees one */
        if (is_hole ||
            (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_DISABLED | CRM_BODY_CHARACTER)) != CRM_BODY_DYNAMIC)
            continue;
        const carom_mass_def mass = crm_mass_of(bodies, &world->colliders, row);
        const carom_body_state state = crm_body_state(bodies, row);
        const carom_vec3 v = state.linear_velocity;
        const carom_vec3 w = quat_rotate(quat_inverse(quat_mul(state.rotation, mass.axes)), state.angular_velocity);
        const carom_pos at = pos_add(state.position, quat_rotate(state.rotation, mass.centre));
        own.kinetic += kinetic_energy(mass.mass, v.x) + kinetic_energy(mass.mass, v.y) +
                       kinetic_energy(mass.mass, v.z) + kinetic_energy(mass.moments.x, w.x) +
                       kinetic_energy(mass.moments.y, w.y) + kinetic_energy(mass.moments.z, w.z);
        own.potential -=
            finite_or_zero(mass.mass) * bodies->gravity_scale[row] * (g.x * at.x + g.y * at.y + g.z * at.z);
    }
    crm_result_write(energy, energy_size, &own, sizeof own);
    return CAROM_OK;
}
