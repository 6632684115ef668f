/* The little geometry that a host needs to place bodies and to draw them.
 *
 * These calls check nothing, and take rotations of unit length. In the default floating-point mode they give the same
 * bits on every platform, as the C library's sines do not. */
#ifndef CAROM_POSE_H
#define CAROM_POSE_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* A place and a set of axes, such as a body's. */
typedef struct carom_pose {
    carom_pos position;
    carom_quat rotation;
} carom_pose;

/* A turn by `angle` (rad), counter-clockwise as seen from the axis's tip. The axis may have any length; zero is no
 * turn. */
CAROM_API carom_quat carom_quat_about(carom_vec3 axis, float angle);
/* b's rotation, and then a's. */
CAROM_API carom_quat carom_quat_multiply(carom_quat a, carom_quat b);
CAROM_API carom_vec3 carom_quat_rotate(carom_quat rotation, carom_vec3 vector);

/* Between a point of the world, and the same point from the pose's position and in its axes. */
CAROM_API carom_pos carom_pose_to_world(carom_pose pose, carom_vec3 point);
CAROM_API carom_vec3 carom_pose_to_local(carom_pose pose, carom_pos point);

/* For drawing between two steps: `from` at a fraction of 0, and `to` at 1. It turns the shorter way, at a rate that is
 * even only for small turns. */
CAROM_API carom_pose carom_pose_interpolate(carom_pose from, carom_pose to, float fraction);

CAROM_END_DECLS

#endif
