/* Reports a shape's dimensions, mass properties and hash to the user. */
#include "core/checksum.h"
#include "core/math.h"
#include "core/sized.h"
#include "shape/hull/hull.h"

CRM_ASSERT_ENDS_WITH(carom_shape_info, volume);

static const carom_shape_kind public_kinds[CRM_SHAPE_KINDS] = {
    [CRM_SPHERE] = CAROM_SHAPE_SPHERE,    [CRM_CAPSULE] = CAROM_SHAPE_CAPSULE,
    [CRM_BOX] = CAROM_SHAPE_BOX,          [CRM_HULL] = CAROM_SHAPE_HULL,
    [CRM_FRUSTUM] = CAROM_SHAPE_CYLINDER, [CRM_TAPERED_CAPSULE] = CAROM_SHAPE_TAPERED_CAPSULE,
    [CRM_TRIANGLE] = CAROM_SHAPE_MESH,    [CRM_PLANE] = CAROM_SHAPE_PLANE,
};

carom_shape_kind crm_public_kind(crm_shape_kind kind) { return public_kinds[kind]; }

static carom_shape_info info_of(const carom_shape *shape)
{
    const double *const moments = shape->unit_moments;
    carom_shape_info info = {
        .kind = public_kinds[shape->kind],
        .centre = shape->centre,
        .half_extents = vec3_add(shape->geometry.core, vec3_splat(shape->geometry.radius)),
        .centre_of_mass = shape->centre_of_mass,
        .principal_axes = shape->principal_axes,
        .unit_moments = {(float)moments[0], (float)moments[1], (float)moments[2]},
        .volume = shape->volume,
    };
    if (shape->kind == CRM_HULL) {
        info.vertex_count = shape->hull->vertex_count;
        info.face_count = shape->hull->face_count;
        info.vertices = shape->hull->points;
        info.face_starts = shape->hull->face_starts;
        info.face_corners = shape->hull->face_corners;
    } else if (shape->kind != CRM_TRIANGLE) {
        info.bottom_radius = shape->bottom_radius;
        info.top_radius = shape->top_radius;
        info.half_height = shape->half_height;
    }
    return info;
}

carom_status carom_shape_get_info_sized(const carom_shape *shape, carom_shape_info *info, size_t info_size)
{
    CRM_USE_STANDARD_FLOATS(carom_shape_get_info_sized, shape, info, info_size);
    crm_call call = {.name = "carom_shape_get_info"};
    if (!(crm_check_pointer(&call, "shape", shape) && crm_check_pointer(&call, "info", info) &&
          CRM_CHECK_SIZE(&call, info_size, carom_shape_info)))
        return call.status;
    const carom_shape_info result = info_of(shape);
    crm_result_write(info, info_size, &result, sizeof result);
    return CAROM_OK;
}

/* Snapshots store this hash, so it covers only the user's input, and nothing that a later version might compute
 * differently. */
uint64_t crm_hash_of_prototype(const carom_shape *prototype)
{
    uint64_t hash = crm_checksum_word(prototype->hash, public_kinds[prototype->kind]);
    if (prototype->kind == CRM_BOX) {
        hash = crm_checksum(hash, &prototype->geometry.core, sizeof prototype->geometry.core);
    } else if (prototype->kind != CRM_HULL && prototype->kind != CRM_TRIANGLE) {
        const float lengths[] = {prototype->bottom_radius, prototype->top_radius, prototype->half_height};
        hash = crm_checksum(hash, lengths, sizeof lengths);
    }
    return hash ? hash : 1;
}

carom_status carom_shape_get_hash(const carom_shape *shape, uint64_t *hash)
{
    crm_call call = CRM_CALL;
    if (crm_check_pointer(&call, "shape", shape) && crm_check_pointer(&call, "hash", hash)) *hash = shape->hash;
    return call.status;
}
