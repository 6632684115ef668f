/* Shapes' hashes, and how a restore finds shapes by them. */
#include "kit.h"
#include "kit/counting_allocator.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t hash_of_shape(const carom_shape *shape)
{
    uint64_t hash = 0;
    OK(carom_shape_get_hash(shape, &hash));
    return hash;
}

enum { VARIANTS = 22 };

/* Each differs from another in one thing. */
static void make_variants(carom_shape **next)
{
    OK(carom_shape_create_plane(NULL, next++));
    OK(carom_shape_create_sphere(NULL, 1, next++));
    OK(carom_shape_create_sphere(NULL, nextafterf(1, 2), next++));
    OK(carom_shape_create_capsule(NULL, 1, 2, next++));
    OK(carom_shape_create_cylinder(NULL, 1, 2, next++));
    OK(carom_shape_create_tapered_cylinder(NULL, 1, 2, 2, next++));
    OK(carom_shape_create_tapered_cylinder(NULL, 2, 1, 2, next++));
    OK(carom_shape_create_tapered_capsule(NULL, 2, 1, 2, next++));
    OK(carom_shape_create_box(NULL, (carom_vec3){1, 1, 2}, next++));
    OK(carom_shape_create_box(NULL, (carom_vec3){1, 2, 1}, next++));

    carom_vec3 points[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    OK(carom_shape_create_hull(NULL, points, 4, next++));
    points[3].y = 2;
    OK(carom_shape_create_hull(NULL, points, 4, next++));

    carom_material ice = carom_material_default();
    carom_mesh_def mesh = carom_mesh_def_default();
    mesh.vertices = points;
    mesh.vertex_count = 4;
    mesh.indices = (const uint32_t[]){0, 1, 2};
    mesh.triangle_count = 1;
    OK(carom_shape_create_mesh(NULL, &mesh, next++));
    OK(carom_shape_create_scaled(NULL, next[-1], (carom_vec3){-1, 1, 1}, next));
    next++;
    mesh.indices = (const uint32_t[]){0, 2, 1};
    OK(carom_shape_create_mesh(NULL, &mesh, next++));
    mesh.two_sided = true;
    OK(carom_shape_create_mesh(NULL, &mesh, next++));
    mesh.materials = &ice;
    mesh.material_count = 1;
    mesh.material_indices = (const uint16_t[]){0};
    OK(carom_shape_create_mesh(NULL, &mesh, next++));
    ice.friction = 0;
    OK(carom_shape_create_mesh(NULL, &mesh, next++));

    carom_height_field_def field = carom_height_field_def_default();
    field.heights = (const float[]){0, 1, 2, 3, 4, 5};
    field.count_x = 2;
    field.count_z = 3;
    OK(carom_shape_create_height_field(NULL, &field, next++));
    field.count_x = 3;
    field.count_z = 2;
    OK(carom_shape_create_height_field(NULL, &field, next++));
    field.spacing_z = 2;
    OK(carom_shape_create_height_field(NULL, &field, next++));
    field.material_indices = (const uint16_t[]){CAROM_HOLE, CAROM_NO_MATERIAL};
    OK(carom_shape_create_height_field(NULL, &field, next));
}

Test(shape_hash, is_equal_just_for_equal_content)
{
    carom_shape *first[VARIANTS], *second[VARIANTS];
    make_variants(first);
    make_variants(second);
    for (size_t i = 0; i < VARIANTS; i++) {
        for (size_t k = 0; k < VARIANTS; k++) {
            in_case("shapes %zu and %zu", i, k);
            EQUAL(hash_of_shape(first[i]) == hash_of_shape(second[k]), i == k);
        }
    }
    EQUAL(carom_shape_get_hash(first[0], NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_shape_get_hash(NULL, &(uint64_t){0}), CAROM_INVALID_ARGUMENT);
    for (size_t i = 0; i < VARIANTS; i++) {
        carom_shape_release(first[i]);
        carom_shape_release(second[i]);
    }
}

Test(snapshot_shapes, are_listed_and_each_is_needed)
{
    moment now = first_moment();
    uint64_t hashes[BUSY_SHAPES] = {0};
    size_t count = 0;
    OK(carom_snapshot_get_shapes(NULL, now.saved.bytes, now.saved.size, hashes, 2, &count));
    HOLDS(count == BUSY_SHAPES && hashes[1] > hashes[0] && hashes[2] == 0);
    OK(carom_snapshot_get_shapes(NULL, now.saved.bytes, now.saved.size, hashes, BUSY_SHAPES, &count));
    allocation_counts book = {.first_failure = 1, .last_failure = 1};
    EQUAL(carom_snapshot_get_shapes(&(carom_allocator){&book, counted_allocate, counted_free}, now.saved.bytes,
                                    now.saved.size, NULL, 0, &count),
          CAROM_OUT_OF_MEMORY);

    busy_game others = {0};
    busy_make_shapes(&others);
    carom_world *const world = new_world(NULL);
    for (size_t i = 0; i < BUSY_SHAPES; i++) {
        in_case("shape %zu", i);
        const uint64_t hash = hash_of_shape(others.shapes[i]);
        size_t listed = 0;
        for (size_t k = 0; k < BUSY_SHAPES; k++) listed += hashes[k] == hash;
        EQUAL(listed, 1);

        busy_game lacking = others;
        lacking.shapes[i] = others.shapes[(i + 1) % BUSY_SHAPES];
        char name[17];
        snprintf(name, sizeof name, "%016llx", (unsigned long long)hash);
        HOLDS(restore(world, now.saved, &lacking) == CAROM_INVALID_ARGUMENT && last_error_has(name));
        lacking.shapes[i] = NULL;
        HOLDS(restore(world, now.saved, &lacking) == CAROM_INVALID_ARGUMENT && last_error_has("is NULL"));
    }
    EQUAL(carom_world_restore(world, now.saved.bytes, now.saved.size, CAROM_TRUSTED, NULL, 1), CAROM_INVALID_ARGUMENT);
    EQUAL(stats_of(world).body_count, 0);

    /* Equal shapes serve as well as the originals, even for a call that compares a collider's shape with a new one. */
    OK(restore(world, now.saved, &others));
    busy_release_shapes(&others);
    carom_collider_def def = carom_collider_def_default();
    const carom_collider_id floor = {(uint64_t)1 << 32 | 1}; /* the first that the game made */
    OK(carom_collider_get_def(now.world, floor, &def));
    OK(carom_collider_set_def(now.world, floor, &def));
    OK(carom_collider_set_def(world, floor, &def));
    const snapshot changed = save(now.world);
    HOLDS(saves_as(world, changed));
    free(changed.bytes);
    carom_world_destroy(world);
    end_moment(&now);
}

Test(snapshot_shapes, live_as_long_as_a_collider_has_them)
{
    allocation_counts book = {0};
    carom_world *const world = new_world(NULL);
    const snapshot empty = save(world);
    const body holder = ADD(world, cube(1));
    carom_collider_def def = carom_collider_def_default();
    carom_collider_id first;
    OK(carom_shape_create_sphere(&(carom_allocator){&book, counted_allocate, counted_free}, 1, &def.shape));
    OK(carom_collider_create(world, holder.id, &def, &first));
    const snapshot saved = save(world);

    /* The world's only reference is then in another slot. */
    OK(carom_collider_create(world, holder.id, &def, NULL));
    OK(carom_collider_destroy(world, first));
    carom_shape_release(def.shape);
    OK(restore(world, saved, NULL));
    AT_LEAST(book.live_bytes, 1);
    OK(restore(world, empty, NULL));
    EQUAL(book.live_bytes, 0);
    free(saved.bytes);
    free(empty.bytes);
    carom_world_destroy(world);
}
