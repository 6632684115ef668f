/* A mesh as a shape: creation, scaling, destruction, and reading its triangles back. */
#include "core/checksum.h"
#include "core/sized.h"
#include "shape/mesh/build.h"
#include "shape/mesh/height_patch.h"
#include "shape/tensor.h"

#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_mesh_info, bytes);
CRM_ASSERT_ENDS_WITH(carom_triangle, material_index);

enum { NODES, VERTICES, TRIANGLES, ADJACENCY, ROWS, HEIGHTS, BLOCKS, MATERIAL_INDICES, MATERIALS, ARRAY_COUNT };

typedef struct arrays {
    struct {
        void *items; /* may be NULL */
        size_t bytes;
    } of[ARRAY_COUNT];
} arrays;

static arrays arrays_of(const crm_mesh *mesh)
{
    const size_t slots = mesh->triangle_slot_count;
    return (arrays){{
        {mesh->bvh.nodes, mesh->bvh.node_count * sizeof *mesh->bvh.nodes},
        {mesh->vertices, ((size_t)mesh->vertex_count + 1) * sizeof *mesh->vertices},
        {mesh->triangles, slots * sizeof *mesh->triangles},
        {mesh->adjacency, 3 * (size_t)mesh->row_count * sizeof *mesh->adjacency},
        {mesh->row_of, slots * sizeof *mesh->row_of},
        {mesh->heights, mesh->vertex_count * sizeof *mesh->heights},
        {mesh->blocks, mesh->block_count * sizeof *mesh->blocks},
        {mesh->material_indices, (mesh->heights ? slots / 2 : slots) * sizeof *mesh->material_indices},
        {mesh->materials, mesh->material_count * sizeof *mesh->materials},
    }};
}

void crm_mesh_free_arrays(const carom_allocator *allocator, const crm_mesh *mesh)
{
    const arrays all = arrays_of(mesh);
    for (size_t i = 0; i < ARRAY_COUNT; i++) crm_release(allocator, all.of[i].items, all.of[i].bytes);
}

static void destroy(carom_shape *shape)
{
    if (shape->mesh->owner)
        carom_shape_release(shape->mesh->owner);
    else
        crm_mesh_free_arrays(&shape->allocator, shape->mesh);
    crm_release(&shape->allocator, shape->mesh, sizeof *shape->mesh);
}

static void set_mass(carom_shape *prototype, const crm_mesh *mesh)
{
    const crm_mesh_mass *const mass = &mesh->mass;
    const double scale[3] = {mesh->scale.x, mesh->scale.y, mesh->scale.z};
    double trace = 0;
    for (size_t i = 0; i < 3; i++) trace += scale[i] * scale[i] * mass->covariance[i][i];
    crm_tensor tensor;
    for (size_t i = 0; i < 3; i++)
        for (size_t j = 0; j < 3; j++)
            tensor.m[i][j] = (i == j ? trace : 0) - scale[i] * scale[j] * mass->covariance[i][j];
    const crm_principal principal = crm_tensor_principal(tensor);
    prototype->volume = mass->volume * fabs(scale[0] * scale[1] * scale[2]);
    prototype->centre_of_mass = (carom_vec3){(float)(mass->centre[0] * scale[0]), (float)(mass->centre[1] * scale[1]),
                                             (float)(mass->centre[2] * scale[2])};
    prototype->principal_axes = quat_normalize(principal.axes);
    /* A needle's smallest moment is lost to rounding in sums as large as its AABB, so the moments are clamped. */
    const double min_moment = 1e-14 * vec3_dot(prototype->geometry.core, prototype->geometry.core);
    for (size_t i = 0; i < 3; i++) prototype->unit_moments[i] = fmax(principal.moments[i], min_moment);
}

static carom_status scale_mesh(crm_call *call, const carom_allocator *allocator, const carom_shape *shape,
                               carom_vec3 scale, carom_shape **scaled);

static carom_vec3 scaled_corner(const crm_mesh *mesh, const float corner[4])
{
    return vec3_mul((carom_vec3){corner[0], corner[1], corner[2]}, mesh->scale);
}

crm_aabb crm_mesh_scaled_aabb(const crm_mesh *mesh, const crm_aabb *unscaled)
{
    const carom_vec3 p = scaled_corner(mesh, unscaled->low), q = scaled_corner(mesh, unscaled->high);
    return crm_aabb_union((crm_aabb){{p.x, p.y, p.z, 0}, {p.x, p.y, p.z, 0}},
                          (crm_aabb){{q.x, q.y, q.z, 0}, {q.x, q.y, q.z, 0}});
}

/* The hash is that of a prototype. */
static void set_bounds_and_hash(carom_shape *shape, const crm_mesh *mesh)
{
    const carom_vec3 low = scaled_corner(mesh, mesh->bvh.bounds.low), high = scaled_corner(mesh, mesh->bvh.bounds.high);
    shape->geometry.core = vec3_abs(vec3_scale(vec3_sub(high, low), 0.5f));
    shape->centre = vec3_scale(vec3_add(low, high), 0.5f);
    shape->hash = crm_checksum(mesh->hash, &mesh->scale, sizeof mesh->scale);
}

void crm_mesh_update_shape(carom_shape *shape)
{
    set_bounds_and_hash(shape, shape->mesh);
    shape->hash = crm_hash_of_prototype(shape);
}

static carom_status make_shape(crm_call *call, const carom_allocator *allocator, const crm_mesh *mesh,
                               carom_shape **shape)
{
    static const crm_shape_hooks hooks = {.destroy = destroy, .scale = scale_mesh};
    const carom_vec3 abs_scale = vec3_abs(mesh->scale);
    const float min_scale = min_float(abs_scale.x, min_float(abs_scale.y, abs_scale.z));
    carom_shape prototype = {
        .kind = CRM_TRIANGLE,
        .inner_radius = max_float(mesh->mass.inner_radius * min_scale, CAROM_MIN_LENGTH),
        .mesh = crm_allocate(allocator, sizeof *mesh),
        .hooks = &hooks,
    };
    if (!prototype.mesh) return crm_fail_memory(call);
    *prototype.mesh = *mesh;
    set_bounds_and_hash(&prototype, mesh);
    set_mass(&prototype, mesh);
    /* A loaded mesh's mass need not match its triangles, so valid bounds do not imply these. */
    if (!(crm_check_vec3(call, "the mesh's centre of mass", prototype.centre_of_mass, -CRM_MAX_CENTRE_OF_MASS,
                         CRM_MAX_CENTRE_OF_MASS) &&
          crm_check_rotation(call, "the mesh's principal axes", prototype.principal_axes) &&
          crm_shape_create(call, allocator, &prototype, shape) == CAROM_OK))
        crm_release(allocator, prototype.mesh, sizeof *mesh);
    return call->status;
}

carom_status crm_mesh_finish(crm_call *call, const carom_allocator *allocator, crm_mesh *mesh, bool complete,
                             carom_shape **shape)
{
    if (complete) {
        mesh->mass = crm_mesh_compute_mass(mesh);
        /* It may be a room, or a solid with reversed winding. Two-sided collision suits both. */
        if (mesh->mass.is_inside_out) mesh->sidedness = CRM_BOTH_SIDES;
        crm_mesh_mark_inner_triangles(mesh);
        make_shape(call, allocator, mesh, shape);
    } else {
        crm_fail_memory(call);
    }
    if (call->status != CAROM_OK) crm_mesh_free_arrays(allocator, mesh);
    return call->status;
}

carom_status crm_mesh_create_scaled(crm_call *call, const carom_allocator *allocator, crm_mesh *mesh,
                                    carom_shape **shape)
{
    mesh->is_mirrored = (mesh->scale.x < 0) ^ (mesh->scale.y < 0) ^ (mesh->scale.z < 0);
    const char *const field = "the mesh's bounds times scale";
    const float max_length = CAROM_MAX_LENGTH;
    carom_allocator chosen;
    if (crm_check_vec3(call, "the size of the mesh's whole scale", vec3_abs(mesh->scale), CAROM_MIN_LENGTH,
                       max_length) &&
        crm_check_vec3(call, field, scaled_corner(mesh, mesh->bvh.bounds.low), -max_length, max_length) &&
        crm_check_vec3(call, field, scaled_corner(mesh, mesh->bvh.bounds.high), -max_length, max_length) &&
        crm_choose_allocator(call, "allocator", allocator, &chosen))
        make_shape(call, &chosen, mesh, shape);
    return call->status;
}

static carom_status scale_mesh(crm_call *call, const carom_allocator *allocator, const carom_shape *shape,
                               carom_vec3 scale, carom_shape **scaled)
{
    if (shape->mesh->is_edited)
        return crm_fail(call, CAROM_INVALID_ARGUMENT,
                        "source is an edited height field, which belongs to its collider");
    crm_mesh mesh = *shape->mesh;
    mesh.scale = vec3_mul(mesh.scale, scale);
    if (!mesh.owner) mesh.owner = (carom_shape *)shape;
    if (crm_mesh_create_scaled(call, allocator, &mesh, scaled) == CAROM_OK) carom_shape_retain(mesh.owner);
    return call->status;
}

static void *copy_of(const carom_allocator *allocator, const void *items, size_t bytes, bool *complete)
{
    void *const copy = items ? crm_allocate(allocator, bytes) : NULL;
    if (copy) memcpy(copy, items, bytes);
    *complete &= copy || !items;
    return copy;
}

carom_status crm_height_field_copy(crm_call *call, const carom_allocator *allocator, const carom_shape *shape,
                                   uint64_t salt, carom_shape **copy)
{
    crm_mesh mesh = *shape->mesh;
    const arrays all = arrays_of(&mesh);
    void *copies[ARRAY_COUNT];
    bool complete = true;
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        copies[i] = copy_of(allocator, all.of[i].items, all.of[i].bytes, &complete);
    mesh.bvh.nodes = copies[NODES];
    mesh.heights = copies[HEIGHTS];
    mesh.blocks = copies[BLOCKS];
    mesh.material_indices = copies[MATERIAL_INDICES];
    mesh.materials = copies[MATERIALS];
    mesh.owner = NULL;
    mesh.is_edited = true;
    mesh.hash = crm_checksum_word(mesh.hash, salt);
    if (complete)
        make_shape(call, allocator, &mesh, copy);
    else
        crm_fail_memory(call);
    for (size_t i = 0; call->status != CAROM_OK && i < ARRAY_COUNT; i++)
        crm_release(allocator, copies[i], all.of[i].bytes);
    return call->status;
}

static bool check_mesh(crm_call *call, const carom_shape *shape)
{
    if (!crm_check_pointer(call, "shape", shape)) return false;
    if (shape->kind == CRM_TRIANGLE) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "shape is neither a mesh nor a height field");
    return false;
}

carom_status carom_shape_get_mesh_info_sized(const carom_shape *shape, carom_mesh_info *info, size_t info_size)
{
    crm_call call = {.name = "carom_shape_get_mesh_info"};
    if (!(check_mesh(&call, shape) && crm_check_pointer(&call, "info", info) &&
          CRM_CHECK_SIZE(&call, info_size, carom_mesh_info)))
        return call.status;
    const crm_mesh *const mesh = shape->mesh;
    carom_mesh_info result = {.triangle_count = mesh->triangle_count,
                              .dropped_count = mesh->dropped_count,
                              .vertex_count = mesh->vertex_count,
                              .is_closed = mesh->mass.is_closed,
                              .two_sided = mesh->sidedness == CRM_BOTH_SIDES};
    const arrays all = arrays_of(mesh);
    for (size_t i = 0; i < ARRAY_COUNT; i++) result.bytes += all.of[i].items ? all.of[i].bytes : 0;
    crm_result_write(info, info_size, &result, sizeof result);
    return CAROM_OK;
}

carom_status carom_shape_get_triangles_sized(const carom_shape *shape, carom_triangle *triangles, size_t triangle_size,
                                             size_t capacity, size_t *count)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_get_triangles_sized, shape, triangles, triangle_size, capacity, count);
    crm_call call = {.name = "carom_shape_get_triangles"};
    if (!(check_mesh(&call, shape) && (capacity == 0 || crm_check_pointer(&call, "triangles", triangles)) &&
          crm_check_pointer(&call, "count", count) && CRM_CHECK_SIZE(&call, triangle_size, carom_triangle)))
        return call.status;
    const crm_mesh *const mesh = shape->mesh;
    *count = mesh->triangle_count;
    size_t written = 0;
    for (uint32_t triangle = 0; triangle < mesh->triangle_slot_count && written < capacity; triangle++) {
        carom_triangle result = {.number = crm_mesh_user_index(mesh, triangle),
                                 .material_index = crm_mesh_material_index(mesh, triangle)};
        if (result.material_index == CAROM_HOLE) continue;
        crm_mesh_corners(mesh, triangle, result.corners);
        crm_result_write((char *)triangles + written++ * triangle_size, triangle_size, &result, sizeof result);
    }
    return CAROM_OK;
}
