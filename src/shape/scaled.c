/* Scaling makes a new shape, so that no kernel has to know of it. */
#include "core/float_mode.h"
#include "core/math.h"
#include "shape/hull/hull.h"
#include "shape/models.h"

/* Scales this close are equal: those taken from a matrix differ by rounding. */
#define SAME_SCALE 1e-4f
#define MAX_SCALE (CAROM_MAX_LENGTH / CAROM_MIN_LENGTH)

/* A round shape that cannot stay round is sampled at this many steps a turn. */
enum { STEPS_A_TURN = 32, MAX_SAMPLES = 2 * STEPS_A_TURN * (STEPS_A_TURN / 2 + 1) };
#define STEP_COSINE 0.98078528040323044913
#define STEP_SINE 0.19509032201612826785

typedef struct angle {
    double cosine, sine;
} angle;

static angle next_step(angle a)
{
    return (angle){a.cosine * STEP_COSINE - a.sine * STEP_SINE, a.sine * STEP_COSINE + a.cosine * STEP_SINE};
}

static size_t add_ring(carom_vec3 *points, size_t count, double y, double radius)
{
    angle around = {1, 0};
    for (size_t i = 0; i < STEPS_A_TURN; i++, around = next_step(around))
        points[count++] = (carom_vec3){(float)(radius * around.cosine), (float)y, (float)(radius * around.sine)};
    return count;
}

static size_t sample_surface(const carom_shape *source, carom_vec3 points[MAX_SAMPLES])
{
    size_t count = 0;
    if (source->kind == CRM_HULL) {
        for (; count < source->hull->vertex_count; count++) points[count] = source->hull->points[count];
        return count;
    }
    const double heights[2] = {-source->half_height, source->half_height};
    const double radii[2] = {source->bottom_radius, source->top_radius};
    for (size_t end = 0; end < 2; end++) {
        if (source->kind == CRM_FRUSTUM) {
            count = add_ring(points, count, heights[end], radii[end]);
            continue;
        }
        angle down = {1, 0};
        for (size_t ring = 0; ring <= STEPS_A_TURN / 2; ring++, down = next_step(down))
            count = add_ring(points, count, heights[end] + radii[end] * down.cosine, radii[end] * down.sine);
    }
    return count;
}

static carom_status scale_as_hull(crm_call *call, const carom_allocator *allocator, const carom_shape *source,
                                  carom_vec3 scale, carom_shape **shape)
{
    carom_vec3 points[MAX_SAMPLES];
    const size_t count = sample_surface(source, points);
    for (size_t i = 0; i < count; i++) points[i] = vec3_mul(points[i], scale);
    return crm_hull_create(call, allocator, points, count, shape);
}

static bool are_same(float a, float b) { return fabsf(a - b) <= SAME_SCALE * a; }

static bool keeps_its_kind(crm_shape_kind kind, carom_vec3 size)
{
    if (kind == CRM_BOX || kind == CRM_PLANE) return true;
    return kind != CRM_HULL && are_same(size.x, size.z) && (kind == CRM_FRUSTUM || are_same(size.x, size.y));
}

static carom_shape scaled_model(const carom_shape *source, carom_vec3 scale)
{
    const carom_vec3 size = vec3_abs(scale);
    if (source->kind == CRM_PLANE) return crm_plane_model();
    if (source->kind == CRM_BOX) return crm_box_model(vec3_mul(source->geometry.core, size));
    const float bottom = size.x * (scale.y > 0 ? source->bottom_radius : source->top_radius);
    const float top = size.x * (scale.y > 0 ? source->top_radius : source->bottom_radius);
    const float half_height = size.y * source->half_height;
    if (source->kind == CRM_FRUSTUM) return crm_frustum_model(bottom, top, half_height);
    if (source->kind == CRM_TAPERED_CAPSULE) return crm_tapered_capsule_model(bottom, top, half_height);
    return crm_round_model(source->kind, top, half_height);
}

static carom_status scale_shape(crm_call *call, const carom_allocator *allocator, const carom_shape *source,
                                carom_vec3 scale, carom_shape **shape)
{
    if (scale.x == 0 || scale.y == 0 || scale.z == 0)
        return crm_fail(call, CAROM_INVALID_ARGUMENT, "scale.%c is zero",
                        scale.x == 0   ? 'x'
                        : scale.y == 0 ? 'y'
                                       : 'z');
    if (source->hooks && source->hooks->scale) return source->hooks->scale(call, allocator, source, scale, shape);
    if (source->kind == CRM_TRIANGLE) return crm_fail(call, CAROM_UNSUPPORTED, "source cannot be scaled");
    if (source->kind == CRM_PLANE && scale.y < 0)
        return crm_fail(call, CAROM_INVALID_ARGUMENT, "scale.y is negative; turn a plane's collider over instead");

    const carom_vec3 size = vec3_abs(scale);
    const carom_vec3 half = vec3_mul(vec3_add(source->geometry.core, vec3_splat(source->geometry.radius)), size);
    if (source->kind != CRM_PLANE &&
        !crm_check_vec3(call, "the scaled half_extents", half, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH))
        return call->status;
    if (!keeps_its_kind(source->kind, size)) return scale_as_hull(call, allocator, source, scale, shape);
    const carom_shape model = scaled_model(source, scale);
    return crm_shape_create(call, allocator, &model, shape);
}

carom_status carom_shape_create_scaled(const carom_allocator *allocator, const carom_shape *source, carom_vec3 scale,
                                       carom_shape **shape)
{
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    if (crm_check_pointer(&call, "source", source) && crm_check_vec3(&call, "scale", scale, -MAX_SCALE, MAX_SCALE) &&
        crm_check_pointer(&call, "shape", shape))
        scale_shape(&call, allocator, source, scale, shape);
    crm_float_mode_restore(host);
    return call.status;
}
