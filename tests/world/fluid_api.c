/* Creating, reading, drawing and saving fluids, and what they leave alone. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "rollback/forge.h"
#include "snapshot/kit.h"

static carom_fluid_def pool(void)
{
    carom_fluid_def def = carom_fluid_def_default();
    def.position = (carom_pos){100, 5, 0};
    def.rotation = (carom_quat){0, 0.70710678f, 0, 0.70710678f};
    def.half_width_x = 2;
    def.half_width_z = 8;
    def.depth = 4;
    def.mask = 1;
    def.user_data = 7;
    return def;
}

Test(fluid_api, acts_only_on_solid_colliders_of_its_mask_within_its_sides_and_bottom)
{
    carom_world *const world = world_with(G);
    const carom_fluid_def def = pool();
    OK(carom_fluid_create(world, &def, NULL));
    const body inside = ADD(world, ball(0.1), .at = {107, 3, 1});
    const body dry[] = {ADD(world, ball(0.1), .at = {101, 3, 3}),
                        ADD(world, ball(0.1), .at = {109, 3, 0}),
                        ADD(world, ball(0.1), .at = {100, 0.5, 0}),
                        ADD(world, ball(0.1), .at = {100, 5.2, 0}),
                        ADD(world, ball(0.1), .at = {102, 3, 0}),
                        flagged(ADD(world, ball(0.1), .at = {103, 3, 0}), CAROM_COLLIDER_SENSOR)};
    carom_collider_def other = def_of_collider(dry[4]);
    other.category = 2;
    OK(carom_collider_set_def(world, dry[4].collider, &other));
    run(world, 1);
    NEAR(velocity(inside).y, 0, 1e-5);
    for (size_t i = 0; i < sizeof dry / sizeof *dry; i++) NEAR(velocity(dry[i]).y, -G * DT, 1e-5);
    carom_world_destroy(world);
}

static void count_fluid(void *context, carom_fluid_id fluid, const carom_fluid_def *def)
{
    *(uint64_t *)context += fluid.bits ? def->user_data : 0;
}

Test(fluid_api, is_listed_drawn_and_saved)
{
    carom_world *const world = world_with(G), *const loaded = world_with(G);
    const carom_fluid_def def = pool();
    carom_fluid_id gone, kept, listed[2];
    OK(carom_fluid_create(world, &def, &gone));
    OK(carom_fluid_create(world, &def, &kept));
    OK(carom_fluid_destroy(world, gone));
    snapshot saved = save(world);
    OK(carom_world_restore(loaded, saved.bytes, saved.size, CAROM_UNTRUSTED, NULL, 0));
    size_t count = 0;
    OK(carom_world_get_fluids(loaded, listed, 2, &count));
    HOLDS(count == 1 && listed[0].bits == kept.bits);
    carom_fluid_def read;
    EQUAL(carom_fluid_get_def(loaded, gone, &read), CAROM_STALE_ID);
    OK(carom_fluid_get_def(loaded, kept, &read));
    HOLDS(read.position.x == 100 && read.half_width_z == 8 && read.depth == 4 && read.mask == 1 && read.has_surface);

    uint64_t sum = 0;
    carom_drawer drawer = carom_drawer_default();
    drawer.context = &sum;
    drawer.fluid = count_fluid;
    OK(carom_world_draw(loaded, &drawer));
    drawer.high.x = 90;
    OK(carom_world_draw(loaded, &drawer));
    EQUAL(sum, 7);

    const forge_column column = forge_find(saved.bytes, saved.size, "fluid.def");
    memset(column.elements + column.element_bytes, 0xFF, sizeof(double));
    forge_seal(saved.bytes, saved.size);
    HOLDS(restore(loaded, saved, NULL) == CAROM_INVALID_ARGUMENT && last_error_has("fluid in slot 2"));
    free(saved.bytes);
    carom_world_destroy(world);
    carom_world_destroy(loaded);
}

Test(fluid_api, bad_input_and_a_lack_of_memory_change_nothing)
{
    allocation_counts counts = {0};
    carom_world *const world = new_world(&(carom_allocator){&counts, counted_allocate, counted_free});
    const carom_fluid_def good = pool();
    carom_fluid_id fluid = {0};
    snapshot before = save(world);
    while (!fluid.bits && HOLDS(saves_as(world, before))) {
        counts.first_failure = counts.last_failure = counts.requests + 1 + (counts.first_failure > 0);
        const carom_status status = carom_fluid_create(world, &good, &fluid);
        EQUAL(status, fluid.bits ? CAROM_OK : CAROM_OUT_OF_MEMORY);
    }
    counts.last_failure = 0;
    for (int i = 1; i < CAROM_MAX_FLUIDS; i++) OK(carom_fluid_create(world, &good, NULL));
    free(before.bytes);
    before = save(world);
    HOLDS(carom_fluid_create(world, &good, NULL) == CAROM_INVALID_ARGUMENT && last_error_has("CAROM_MAX_FLUIDS"));

    carom_fluid_def def;
    const struct {
        float *field;
        const char *name;
    } fields[] = {{&def.density, "density"}, {&def.half_width_x, "half_width_x"}, {&def.half_width_z, "half_width_z"},
                  {&def.depth, "depth"},     {&def.current.y, "current.y"},       {&def.drag_scale, "drag_scale"},
                  {&def.damping, "damping"}, {&def.rotation.w, "rotation.w"}};
    for (size_t i = 0; i < 2 * sizeof fields / sizeof *fields; i++) {
        def = good;
        *fields[i / 2].field = i % 2 ? NAN : -INFINITY;
        HOLDS(carom_fluid_set_def(world, fluid, &def) == CAROM_INVALID_ARGUMENT && last_error_has(fields[i / 2].name));
    }
    EQUAL(carom_fluid_set_def(world, fluid, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_fluid_get_def(world, fluid, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_fluid_destroy(world, (carom_fluid_id){0}), CAROM_STALE_ID);
    EQUAL(carom_fluid_destroy(NULL, fluid), CAROM_INVALID_ARGUMENT);
    HOLDS(saves_as(world, before));
    free(before.bytes);
    carom_world_destroy(world);
    EQUAL(counts.live_bytes, 0);
}
