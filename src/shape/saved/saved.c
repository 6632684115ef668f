/* Saves and loads a shape. A primitive is stored as its dimensions. A hull or a mesh is stored as it was built, with
 * its hash and mass properties, which loading does not compute again. */
#include "shape/saved/saved.h"

#include "shape/mesh/build.h"
#include "shape/prototypes.h"
#include "shape/saved/kinds.h"

#include <float.h>

enum { SHAPE_FORMAT = 1 };

static const crm_file_type shape_file = {{'C', 'A', 'R', 'O', 'M', 'S', 'H', 'P'}, "saved shape", SHAPE_FORMAT};

/* Scaling a primitive can take a length slightly past the limits of creation. */
#define MIN_SAVED_LENGTH (0.99f * CAROM_MIN_LENGTH)
#define MAX_SAVED_LENGTH (1.01f * CAROM_MAX_LENGTH)

#define AT(member) offsetof(carom_shape, member)

static const crm_field kind_fields[] = {{"shape.kind", 0, CRM_U32, 1, 0, CAROM_SHAPE_PLANE}, {.count = 0}};

static const crm_field box_fields[] = {
    {"box.half_extents", AT(geometry.core), CRM_F32, 3, MIN_SAVED_LENGTH, MAX_SAVED_LENGTH},
    {.count = 0},
};

_Static_assert(AT(half_height) == AT(bottom_radius) + 2 * sizeof(float), "they are one column");
static const crm_field round_fields[] = {
    {"round.lengths", AT(bottom_radius), CRM_F32, 3, 0, MAX_SAVED_LENGTH},
    {.count = 0},
};

static const crm_field built_fields[] = {
    {"shape.hash", AT(hash), CRM_U64, 1, 1, FLT_MAX},
    {"shape.inner_radius", AT(inner_radius), CRM_F32, 1, 1e-20f, CRM_MAX_INNER_RADIUS},
    {"shape.volume", AT(volume), CRM_F64, 1, 0, FLT_MAX},
    {"shape.centre_of_mass", AT(centre_of_mass), CRM_F32, 3, -CRM_MAX_CENTRE_OF_MASS, CRM_MAX_CENTRE_OF_MASS},
    {"shape.principal_axes", AT(principal_axes), CRM_F32, 4, -2, 2},
    {"shape.unit_moments", AT(unit_moments), CRM_F64, 3, 0, FLT_MAX},
    {.count = 0},
};

static const crm_field *fields_of(crm_shape_kind kind)
{
    if (kind == CRM_HULL || kind == CRM_TRIANGLE) return built_fields;
    return kind == CRM_PLANE ? &box_fields[1] /* none */ : kind == CRM_BOX ? box_fields : round_fields;
}

static crm_writer write_columns(const carom_shape *shape, void *buffer)
{
    crm_writer writer = crm_writer_on(buffer);
    const uint32_t kind = (uint32_t)crm_public_kind(shape->kind);
    crm_write_fields(&writer, kind_fields, &kind);
    crm_write_fields(&writer, fields_of(shape->kind), shape);
    if (shape->kind == CRM_HULL) crm_write_hull(&writer, shape->hull);
    if (shape->kind == CRM_TRIANGLE) crm_write_mesh(&writer, shape->mesh);
    return writer;
}

carom_status crm_shape_save(crm_call *call, const carom_shape *shape, void *buffer, size_t capacity, size_t *size)
{
    if (!(crm_check_pointer(call, "shape", shape) && crm_check_pointer(call, "size", size))) return call->status;
    *size = write_columns(shape, NULL).size;
    if (!buffer) return CAROM_OK;
    if (capacity < *size)
        return crm_fail(call, CAROM_INVALID_ARGUMENT, "capacity is %zu bytes; the shape needs %zu", capacity, *size);
    const crm_writer writer = write_columns(shape, buffer);
    crm_write_header_as(&writer, &shape_file, SHAPE_FORMAT, 0);
    return CAROM_OK;
}

static bool are_valid_lengths(crm_shape_kind kind, float bottom, float top, float half_height)
{
    if (max_float(bottom, top) < MIN_SAVED_LENGTH) return false;
    if (kind == CRM_FRUSTUM) return half_height >= MIN_SAVED_LENGTH;
    return kind == CRM_TAPERED_CAPSULE || (bottom == top && (kind == CRM_CAPSULE || half_height == 0));
}

static void read_primitive(crm_reader *reader, const carom_allocator *allocator, crm_shape_kind kind,
                           carom_shape **shape)
{
    carom_shape prototype = {0};
    if (!crm_read_fields(reader, fields_of(kind), &prototype)) return;
    const float bottom = prototype.bottom_radius, top = prototype.top_radius, half_height = prototype.half_height;
    if (fields_of(kind) == round_fields && !are_valid_lengths(kind, bottom, top, half_height)) {
        crm_refuse_as(reader->call, reader->type, "round.lengths do not suit its kind");
        return;
    }
    switch (kind) {
    case CRM_PLANE: prototype = crm_plane_prototype(); break;
    case CRM_BOX: prototype = crm_box_prototype(prototype.geometry.core); break;
    case CRM_FRUSTUM: prototype = crm_frustum_prototype(bottom, top, half_height); break;
    case CRM_TAPERED_CAPSULE: prototype = crm_tapered_capsule_prototype(bottom, top, half_height); break;
    default: prototype = crm_round_prototype(kind, top, half_height); break;
    }
    crm_shape_create(reader->call, allocator, &prototype, shape);
}

/* Sets `*shape` as soon as there is one, so the caller releases it if the call fails. */
static void read_shape(crm_reader *reader, const carom_allocator *allocator, carom_shape **shape)
{
    uint32_t public_kind = 0;
    if (!crm_read_fields(reader, kind_fields, &public_kind)) return;
    crm_shape_kind kind = CRM_SPHERE;
    while ((uint32_t)crm_public_kind(kind) != public_kind) kind++;
    if (fields_of(kind) != built_fields) {
        read_primitive(reader, allocator, kind, shape);
        return;
    }
    (kind == CRM_HULL ? crm_read_hull : crm_read_mesh)(reader, allocator, shape);
    if (!(*shape && crm_read_fields(reader, built_fields, *shape))) return;
    const carom_quat q = (*shape)->principal_axes;
    if (fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) > 1e-5f)
        crm_refuse_as(reader->call, reader->type, "shape.principal_axes is not a unit quaternion");
}

carom_status crm_shape_load(crm_call *call, const carom_allocator *allocator, const void *buffer, size_t size,
                            carom_shape **shape)
{
    carom_allocator chosen;
    crm_reader reader;
    if (!(crm_check_pointer(call, "shape", shape) && crm_choose_allocator(call, "allocator", allocator, &chosen) &&
          crm_reader_open_as(&reader, call, &shape_file, buffer, size)))
        return call->status;
    carom_shape *loaded = NULL;
    read_shape(&reader, &chosen, &loaded);
    if (call->status == CAROM_OK && crm_check_unread_columns(&reader))
        *shape = loaded;
    else
        carom_shape_release(loaded);
    return call->status;
}

carom_status carom_shape_save(const carom_shape *shape, void *buffer, size_t capacity, size_t *size)
{
    crm_call call = CRM_CALL;
    if (!(shape && shape->kind == CRM_TRIANGLE && shape->mesh->is_edited))
        return crm_shape_save(&call, shape, buffer, capacity, size);
    /* It loads as a shape that may be shared, which a snapshot must not take for the one that its collider owns. */
    crm_mesh mesh = *shape->mesh;
    carom_shape copy = *shape;
    copy.mesh = &mesh;
    mesh.hash = ~mesh.hash;
    crm_mesh_update_shape(&copy);
    return crm_shape_save(&call, &copy, buffer, capacity, size);
}

carom_status carom_shape_load(const carom_allocator *allocator, const void *buffer, size_t size, carom_shape **shape)
{
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    crm_shape_load(&call, allocator, buffer, size, shape);
    crm_float_mode_restore(host);
    return call.status;
}
