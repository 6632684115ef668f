/* Checks on the shapes that the fuzzers build. */
#include "surface.h"

#include "core/math.h"
#include "input.h"

#include <stdlib.h>
#include <string.h>

static bool is_finite(carom_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

bool was_built(carom_status status, const carom_shape *shape)
{
    REQUIRE(status == (shape ? CAROM_OK : CAROM_INVALID_ARGUMENT));
    return shape != NULL;
}

unsigned char *saved_bytes(const carom_shape *shape, size_t *size)
{
    REQUIRE(carom_shape_save(shape, NULL, 0, size) == CAROM_OK);
    unsigned char *const bytes = exact_array(*size, 1);
    REQUIRE(carom_shape_save(shape, bytes, *size, size) == CAROM_OK);
    return bytes;
}

void require_loadable(const carom_shape *shape)
{
    size_t size, size_again;
    unsigned char *const bytes = saved_bytes(shape, &size);
    carom_shape *loaded = NULL;
    if (carom_shape_load(NULL, bytes, size, &loaded) != CAROM_OK) fuzz_fail(__FILE__, __LINE__, carom_last_error());
    unsigned char *const again = saved_bytes(loaded, &size_again);
    REQUIRE(size_again == size && memcmp(again, bytes, size) == 0);
    carom_shape_release(loaded);
    free(again);
    free(bytes);
}

void require_usable(const carom_shape *shape, carom_vec3 point)
{
    require_loadable(shape);
    carom_shape_info info;
    REQUIRE(carom_shape_get_info(shape, &info) == CAROM_OK);
    REQUIRE(is_finite(info.centre) && is_finite(info.half_extents) && is_finite(info.centre_of_mass));
    REQUIRE(isfinite(info.volume) && info.volume >= 0);
    REQUIRE(is_finite(info.unit_moments));
    REQUIRE(info.unit_moments.x >= 0 && info.unit_moments.y >= 0 && info.unit_moments.z >= 0);
    REQUIRE(fabsf(vec3_length(quat_rotate(info.principal_axes, (carom_vec3){1, 0, 0})) - 1) < 1e-5f);

    carom_shape *sphere;
    const float radius = max_float(0.1f * vec3_length(info.half_extents), CAROM_MIN_LENGTH);
    REQUIRE(carom_shape_create_sphere(NULL, radius, &sphere) == CAROM_OK);
    const carom_pose origin = {.rotation.w = 1}, there = {{point.x, point.y, point.z}, QUAT_IDENTITY};
    carom_manifold manifold;
    REQUIRE(carom_collide(CAROM_BACKEND_AUTO, shape, &origin, sphere, &there, 0, &manifold) == CAROM_OK);
    for (uint32_t i = 0; i < manifold.point_count; i++) {
        const carom_contact_point *const contact = &manifold.points[i];
        REQUIRE(isfinite(contact->depth) && is_finite(pos_sub(contact->position, there.position)));
        REQUIRE(fabsf(vec3_length(contact->normal) - 1) < 1e-3f);
    }
    carom_shape_release(sphere);
}

carom_mesh_info require_usable_mesh(const carom_shape *shape, size_t triangles_given)
{
    carom_mesh_info info;
    REQUIRE(carom_shape_get_mesh_info(shape, &info) == CAROM_OK);
    REQUIRE(info.triangle_count > 0 && info.triangle_count + info.dropped_count <= triangles_given);
    carom_triangle *const triangles = exact_array(info.triangle_count, sizeof *triangles);
    bool *const seen = exact_array(triangles_given, sizeof *seen);
    size_t count;
    REQUIRE(carom_shape_get_triangles(shape, triangles, info.triangle_count, &count) == CAROM_OK);
    REQUIRE(count == info.triangle_count);
    for (uint32_t i = 0; i < info.triangle_count; i++) {
        REQUIRE(triangles[i].number < triangles_given && !seen[triangles[i].number]);
        seen[triangles[i].number] = true;
    }
    require_usable(shape, triangles[0].corners[0]);
    free(seen);
    free(triangles);
    return info;
}
