/* The geometry that the API lends to hosts. */
#include "core/math.h"

#include <carom/pose.h>

carom_quat carom_quat_about(carom_vec3 axis, float angle)
{
    const double length = sqrt((double)axis.x * axis.x + (double)axis.y * axis.y + (double)axis.z * axis.z);
    if (length == 0) return QUAT_IDENTITY;
    /* A remainder is exact, and Taylor's series the same everywhere. Up to pi, these terms are within 1e-12. */
    const double half = remainder(angle / 2.0, 2 * CRM_PI);
    double cosine = 1, sine_over_half = 1;
    for (int n = 24; n > 0; n -= 2) {
        cosine = 1 - cosine * half * half / (n * (n - 1));
        sine_over_half = 1 - sine_over_half * half * half / (n * (n + 1));
    }
    const double scale = sine_over_half * half / length;
    return (carom_quat){(float)(axis.x * scale), (float)(axis.y * scale), (float)(axis.z * scale), (float)cosine};
}

carom_quat carom_quat_multiply(carom_quat a, carom_quat b) { return quat_mul(a, b); }

carom_vec3 carom_quat_rotate(carom_quat rotation, carom_vec3 vector) { return quat_rotate(rotation, vector); }

carom_pos carom_pose_to_world(carom_pose pose, carom_vec3 point)
{
    return pos_add(pose.position, quat_rotate(pose.rotation, point));
}

carom_vec3 carom_pose_to_local(carom_pose pose, carom_pos point)
{
    return quat_rotate(quat_inverse(pose.rotation), pos_sub(point, pose.position));
}

carom_pose carom_pose_interpolate(carom_pose from, carom_pose to, float fraction)
{
    const carom_pos p = from.position, q = to.position;
    const carom_quat a = from.rotation, b = to.rotation;
    /* b and -b are one rotation, and the nearer of them lies the shorter way. */
    const float of_a = 1 - fraction, of_b = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -fraction : fraction;
    return (carom_pose){
        {p.x + (q.x - p.x) * fraction, p.y + (q.y - p.y) * fraction, p.z + (q.z - p.z) * fraction},
        quat_normalize((carom_quat){of_a * a.x + of_b * b.x, of_a * a.y + of_b * b.y, of_a * a.z + of_b * b.z,
                                    of_a * a.w + of_b * b.w}),
    };
}
