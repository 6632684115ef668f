#include <carom/collide.h>

#include "core/float_mode.h"
#include "core/math.h"
#include "narrowphase/pairs/batch.h"

typedef struct placed_shape {
    const carom_shape *shape;
    const carom_pose *pose;
} placed_shape;

static float extent_of(const carom_shape *shape)
{
    const crm_geometry geometry = shape->geometry;
    return geometry.core.x + geometry.core.y + geometry.core.z + geometry.radius;
}

/* Kernels take the earlier kind first. Their points are floats from the first shape's centre, so of two shapes of one
 * kind the smaller leads. */
static bool goes_before(const carom_shape *a, const carom_shape *b)
{
    return a->kind != b->kind ? a->kind < b->kind : extent_of(a) < extent_of(b);
}

static crm_turned_shape turned(placed_shape placed)
{
    return (crm_turned_shape){quat_normalize(placed.pose->rotation), placed.shape->geometry};
}

static carom_manifold collide(carom_backend backend, placed_shape a, placed_shape b, float margin)
{
    const bool swapped = goes_before(b.shape, a.shape);
    const placed_shape first = swapped ? b : a, second = swapped ? a : b;
    const crm_shape_pair pair = {.a = turned(first),
                                 .b = turned(second),
                                 .offset = pos_sub(second.pose->position, first.pose->position),
                                 .reach = margin};
    crm_pair_manifold found;
    crm_batch_kernels_for(backend)->collide(first.shape->kind, second.shape->kind, 1, &pair, &found);

    carom_manifold manifold = {.point_count = crm_count_points(&found)};
    for (uint32_t i = 0; i < manifold.point_count; i++) {
        const crm_pair_point at = found.points[i];
        manifold.points[i] = (carom_contact_point){
            .position = pos_add(pos_add(first.pose->position, at.point), vec3_scale(found.normal, at.gap / 2)),
            .normal = vec3_scale(found.normal, swapped ? -1.0f : 1.0f),
            .depth = -at.gap,
        };
    }
    return manifold;
}

carom_status carom_collide(carom_backend backend, const carom_shape *a, const carom_pose *pose_a, const carom_shape *b,
                           const carom_pose *pose_b, float margin, carom_manifold *manifold)
{
    /* The checks compare floats too, and to a host that flushes denormals a tiny quaternion would be zero. */
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    if (crm_choose_backend(&call, "backend", backend, &backend) && crm_check_pointer(&call, "a", a) &&
        crm_check_pointer(&call, "pose_a", pose_a) && crm_check_position(&call, "pose_a.position", pose_a->position) &&
        crm_check_rotation(&call, "pose_a.rotation", pose_a->rotation) && crm_check_pointer(&call, "b", b) &&
        crm_check_pointer(&call, "pose_b", pose_b) && crm_check_position(&call, "pose_b.position", pose_b->position) &&
        crm_check_rotation(&call, "pose_b.rotation", pose_b->rotation) &&
        crm_check_range(&call, "margin", margin, 0, CAROM_MAX_LENGTH) && crm_check_pointer(&call, "manifold", manifold))
        *manifold = collide(backend, (placed_shape){a, pose_a}, (placed_shape){b, pose_b}, margin);
    crm_float_mode_restore(host);
    return call.status;
}
