/* Aims a camera at the middle of a body's AABB. */
#include "render/follow.h"

#include "core/math.h"

#define DISTANCE_IN_DIAGONALS 4.0f /* the body then spans at most 0.4 of the picture's height */

static bool measure(const carom_world *world, carom_body_id body, carom_pos *middle, float *diagonal)
{
    carom_pos low, high;
    if (!body.bits || carom_body_get_bounds(world, body, &low, &high) != CAROM_OK) return false;
    const carom_vec3 size = pos_sub(high, low);
    *diagonal = vec3_length(size);
    if (!isfinite(*diagonal)) return false;
    *middle = pos_add(low, vec3_scale(size, 0.5f));
    return true;
}

bool follow_target(const carom_world *world, carom_body_id body, carom_pos *target)
{
    float diagonal;
    return measure(world, body, target, &diagonal);
}

bool follow_camera(const carom_world *world, carom_body_id body, camera *c)
{
    carom_pos middle;
    float diagonal;
    if (!measure(world, body, &middle, &diagonal)) return false;
    const float distance = DISTANCE_IN_DIAGONALS * (diagonal > 0 ? diagonal : 1); /* it may have no collider */
    *c = (camera){.target = middle, .distance = distance, .yaw = 0.55f, .pitch = 0.4f};
    return true;
}
