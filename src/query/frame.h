/* The double-precision part of a query. It moves the query close to each shape, so that floats are enough for the
 * rest. */
#ifndef CAROM_QUERY_FRAME_H
#define CAROM_QUERY_FRAME_H

#include "query/query.h"
#include "shape/exact.h"

/* A float quaternion is unit only to rounding, so this divides by its squared length. */
static inline carom_pos exact_rotate(carom_quat q, carom_pos v)
{
    if (q.x == 0 && q.y == 0 && q.z == 0) return v;
    const carom_pos axis = {q.x, q.y, q.z}, cross = exact_cross(axis, v);
    return exact_add_scaled(v, exact_add_scaled(exact_cross(axis, cross), cross, q.w),
                            2 / (exact_dot(axis, axis) + (double)q.w * q.w));
}

/* The world transform of a collider's shape. */
typedef struct frame {
    carom_pos origin;
    carom_quat rotation;
} frame;

frame crm_frame_of(const crm_query *query, uint32_t collider);

static inline carom_pos point_to_world(frame f, carom_vec3 point)
{
    return vec3_is_zero(point) ? f.origin : exact_add_scaled(f.origin, exact_rotate(f.rotation, widened(point)), 1);
}

/* A ray, or the path of a shape cast, with a unit direction. One of zero length points down. */
typedef struct cast_path {
    carom_pos start, direction;
    double length;
} cast_path;

static inline cast_path cast_path_of(carom_pos start, carom_vec3 translation)
{
    const carom_pos along = widened(translation);
    const double length = sqrt(exact_dot(along, along));
    if (length == 0) return (cast_path){start, {0, -1, 0}, 0};
    const double inverse = 1 / length;
    return (cast_path){start, {along.x * inverse, along.y * inverse, along.z * inverse}, length};
}

static inline carom_pos point_on(const cast_path *path, double distance)
{
    return exact_add_scaled(path->start, path->direction, distance);
}

/* Transforms a path from the world into a shape's frame. */
static inline cast_path path_to_local(frame f, const cast_path *path)
{
    const carom_quat inverse = quat_inverse(f.rotation);
    return (cast_path){exact_rotate(inverse, exact_sub(path->start, f.origin)), exact_rotate(inverse, path->direction),
                       path->length};
}

static inline float fraction_of(const cast_path *path, double distance)
{
    return distance > 0 ? min_float((float)(distance / path->length), 1) : 0;
}

/* A cast's start is advanced to this many bounding radii before a shape, which is outside it despite rounding. */
#define SKIP_MARGIN 1.25

/* The distance that can be skipped along the path before it nears a bounding sphere. */
static inline double skip_distance(const cast_path *path, carom_pos centre, float radius)
{
    const double distance = exact_dot(exact_sub(centre, path->start), path->direction) - SKIP_MARGIN * radius;
    return distance > 0 ? distance : 0;
}

/* The radius of a bounding sphere about the shape's centre. */
static inline float outer_radius(const carom_shape *shape)
{
    return vec3_length(shape->geometry.core) + shape->geometry.radius;
}

#endif
