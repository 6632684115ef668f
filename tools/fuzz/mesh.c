/* Any vertices and indices give a refusal, or a mesh that accounts for every triangle. */
#include "input.h"
#include "surface.h"

#include <stdlib.h>

static void require_scalable(const carom_shape *shape, carom_vec3 scale, size_t triangles_given)
{
    carom_shape *scaled = NULL;
    const carom_status status = carom_shape_create_scaled(NULL, shape, scale, &scaled);
    if (was_built(status, scaled)) require_usable_mesh(scaled, triangles_given);
    carom_shape_release(scaled);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    fuzz_input input = {bytes, count};
    const point_style style = take_style(&input);
    const uint8_t choices = take_byte(&input);
    const float stretch = take_size(&input);
    carom_mesh_def def = carom_mesh_def_default();
    def.two_sided = choices & 1;
    def.vertex_count = take_byte(&input);
    carom_vec3 *const vertices = exact_array(def.vertex_count, sizeof *vertices);
    for (size_t i = 0; i < def.vertex_count; i++) vertices[i] = take_point(&input, &style);

    /* Most inputs keep their indices in range, or they would seldom get past the checks. */
    const uint32_t index_limit = choices & 2 || def.vertex_count == 0 ? 256 : (uint32_t)def.vertex_count;
    def.triangle_count = input.left / 3;
    uint32_t *const indices = exact_array(3 * def.triangle_count, sizeof *indices);
    uint16_t *const material_indices = exact_array(def.triangle_count, sizeof *material_indices);
    for (size_t i = 0; i < 3 * def.triangle_count; i++) indices[i] = take_byte(&input) % index_limit;
    for (size_t i = 0; i < def.triangle_count; i++) material_indices[i] = indices[3 * i] % 2;
    const carom_material materials[] = {carom_material_default(), carom_material_default()};
    def.vertices = vertices;
    def.indices = indices;
    def.material_indices = choices & 4 ? material_indices : NULL;
    def.materials = materials;
    def.material_count = choices & 8 ? 1 : 2;

    carom_shape *shape = NULL;
    const carom_status status = carom_shape_create_mesh(NULL, &def, &shape);
    free(material_indices);
    free(indices);
    free(vertices);
    if (was_built(status, shape)) {
        const carom_mesh_info info = require_usable_mesh(shape, def.triangle_count);
        REQUIRE(info.triangle_count + info.dropped_count == def.triangle_count);
        REQUIRE(info.vertex_count <= def.vertex_count);
        require_scalable(shape, (carom_vec3){choices & 16 ? -1 : 1, stretch, 1}, def.triangle_count);
    }
    carom_shape_release(shape);
    return 0;
}
