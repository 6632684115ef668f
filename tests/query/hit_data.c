/* The user data and the material in a hit, and the smaller structs of programs that were built before those. */
#include "helpers.h"
#include "kit/ground.h"

enum { QUERIES = 11, BALLS = 6 };

/* Runs one of the queries, each of which finds what lies on a vertical line. Returns how many hits it wrote. */
static size_t query(const carom_world *world, int which, vec at, const carom_query_filter *filter, void *hits,
                    size_t size, size_t capacity)
{
    const carom_ray rays[2] = {ray_of(along(at, Y_AXIS, 9), (vec){0, -18, 0}), ray_of(at, ZERO)};
    const carom_vec3 ways[2] = {rays[0].translation, rays[0].translation};
    carom_shape *const rod = shape_of(capsule(0.01, 9));
    const carom_probe above[2] = {probe_at(NULL, widen_pos(rays->origin)), probe_at(NULL, widen_pos(rays->origin))};
    const carom_probe through = probe_at(rod, at);
    const carom_pos low = {at.x - 0.01, -9, at.z - 0.01}, high = {at.x + 0.01, 9, at.z + 0.01};
    size_t count = 1;
    if (which == 0) OK(carom_world_cast_rays_sized(world, rays, sizeof *rays, 1, filter, hits, size));
    if (which == 1) OK(carom_world_cast_rays_sized(world, rays, sizeof *rays, count = 2, filter, hits, size));
    if (which == 2) OK(carom_world_cast_rays_any_sized(world, rays, sizeof *rays, 1, filter, hits, size));
    if (which == 3)
        OK(carom_world_cast_rays_all_sized(world, rays, sizeof *rays, 1, filter, hits, size, capacity, &count));
    if (which == 4) OK(carom_world_cast_shape_sized(world, above, *ways, filter, hits, size));
    if (which == 5) OK(carom_world_cast_shapes_sized(world, above, ways, count = 2, filter, hits, size));
    if (which == 6) OK(carom_world_cast_shape_all_sized(world, above, *ways, filter, hits, size, capacity, &count));
    if (which == 7) OK(carom_world_find_closest_sized(world, above, 18, filter, hits, size));
    if (which == 8) OK(carom_world_find_within_sized(world, above, 18, filter, hits, size, capacity, &count));
    if (which == 9) OK(carom_world_overlap_shape_sized(world, &through, filter, hits, size, capacity, &count));
    if (which == 10) OK(carom_world_overlap_box_sized(world, low, high, filter, hits, size, capacity, &count));
    carom_shape_release(rod);
    return count < capacity ? count : capacity;
}

/* Two cells: the first has a material of its own. */
static carom_shape *patchy_field(void)
{
    carom_material ice = carom_material_default();
    ice.friction = 0.125f;
    ice.restitution = 0.5f;
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = 3;
    def.count_z = 2;
    def.heights = (const float[6]){0};
    def.material_indices = (const uint16_t[]){0, CAROM_NO_MATERIAL};
    def.materials = &ice;
    def.material_count = 1;
    carom_shape *shape;
    OK(carom_shape_create_height_field(NULL, &def, &shape));
    return shape;
}

Test(hit_data, comes_with_every_query)
{
    FOR(is_field, 0, 1)
    FOR(x, 0.3, 1.3)
    for (int which = 0; which < QUERIES; which++) {
        in_case("field %g, x %g, query %d", is_field, x, which);
        carom_world *const world = world_with(0);
        const body b = ADD(world, box(3, 1, 3), CAROM_STATIC, .mu = 0.75, .e = 0.25);
        if (is_field > 0) reshape(b, patchy_field());
        OK(carom_body_set_user_data(world, b.id, 7));
        OK(carom_collider_set_user_data(world, b.collider, 9));
        carom_hit hits[2];
        AT_LEAST(query(world, which, (vec){x, 0, 0.6}, NULL, hits, sizeof *hits, 2), 1);
        const bool is_ice = is_field > 0 && x < 1;
        HOLDS(is_on(*hits, b) && hits->body_data == 7 && hits->collider_data == 9);
        EQUAL(hits->material_index, is_ice ? 0 : CAROM_NO_MATERIAL);
        EQUAL(hits->friction, is_ice ? 0.125 : 0.75);
        EQUAL(hits->restitution, is_ice ? 0.5 : 0.25);
        const carom_hit miss = cast_ray(world, (vec){9, 9, 9}, Y_AXIS, NULL);
        HOLDS(is_miss(miss) && !miss.body_data && !miss.collider_data && miss.material_index == CAROM_NO_MATERIAL);
        carom_world_destroy(world);
    }
}

Test(hit_data, is_left_out_of_the_structs_of_version_1_0)
{
    enum { OLD_HIT = 72, OLD_FILTER = 56, ROOM = 4, GUARD = 0xA5 };
    carom_world *const world = world_with(0);
    for (int i = 0; i < BALLS; i++) ADD(world, ball(0.4), (carom_motion)(i % 3), {0, i * 5 % BALLS, 0});
    ADD_SHAPE(world, grid_mesh(3, 2, level), CAROM_STATIC, {0, 4.5, 0});
    carom_query_filter filter;
    memset(&filter, GUARD, sizeof filter);
    carom_query_filter_init(&filter, OLD_FILTER);
    EQUAL((uint8_t)filter.only_body.bits, GUARD);
    for (int which = 0; which < QUERIES; which++) {
        in_case("query %d", which);
        carom_hit hits[ROOM];
        _Alignas(carom_hit) unsigned char old[sizeof hits];
        memset(old, GUARD, sizeof old);
        const size_t count = query(world, which, ZERO, NULL, hits, sizeof *hits, ROOM);
        EQUAL(query(world, which, ZERO, &filter, old, OLD_HIT, ROOM), count);
        for (size_t i = 0; i < count; i++) HOLDS(memcmp(old + i * OLD_HIT, (const char *)&hits[i], OLD_HIT) == 0);
        for (size_t i = count * OLD_HIT; i < sizeof old; i++) EQUAL(old[i], GUARD);
    }
    carom_world_destroy(world);
}
