/* Vectors, and conversion between Godot's transforms and Carom's poses. Like Carom, it uses only + - * / and square
 * roots, so that results are the same everywhere. */
#ifndef CAROM_GODOT_TRANSFORM_H
#define CAROM_GODOT_TRANSFORM_H

#include "godot.h"

#include <math.h>
#include <string.h>

static const carom_vec3 ZERO = {0, 0, 0}, ONE = {1, 1, 1};
static const gd_transform IDENTITY = {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {0, 0, 0}};

static inline carom_vec3 add(carom_vec3 a, carom_vec3 b) { return (carom_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline carom_vec3 sub(carom_vec3 a, carom_vec3 b) { return (carom_vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline carom_vec3 mul(carom_vec3 a, carom_vec3 b) { return (carom_vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline carom_vec3 scaled(carom_vec3 a, float s) { return (carom_vec3){a.x * s, a.y * s, a.z * s}; }
static inline float dot(carom_vec3 a, carom_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(carom_vec3 a) { return sqrtf(dot(a, a)); }
static inline bool is_zero(carom_vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }
static inline carom_vec3 unit(carom_vec3 a) { return length(a) > 0 ? scaled(a, 1 / length(a)) : ZERO; }
static inline carom_vec3 cross(carom_vec3 a, carom_vec3 b)
{
    return (carom_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline carom_pos widened(carom_vec3 a) { return (carom_pos){a.x, a.y, a.z}; }
static inline carom_vec3 narrowed(carom_pos a) { return (carom_vec3){(float)a.x, (float)a.y, (float)a.z}; }

static inline gd_basis transposed(gd_basis m)
{
    const carom_vec3 x = m.rows[0], y = m.rows[1], z = m.rows[2];
    return (gd_basis){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

static inline carom_vec3 times(gd_basis m, carom_vec3 v)
{
    return (carom_vec3){dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v)};
}

static inline gd_basis product(gd_basis a, gd_basis b)
{
    const gd_basis columns = transposed(b);
    return (gd_basis){{times(columns, a.rows[0]), times(columns, a.rows[1]), times(columns, a.rows[2])}};
}

/* Scales each of the basis's own axes. */
static inline gd_basis stretched(gd_basis m, carom_vec3 scale)
{
    return (gd_basis){{mul(m.rows[0], scale), mul(m.rows[1], scale), mul(m.rows[2], scale)}};
}

/* Applies b, and then a. */
static inline gd_transform composed(gd_transform a, gd_transform b)
{
    return (gd_transform){product(a.basis, b.basis), add(a.origin, times(a.basis, b.origin))};
}

static inline bool is_same_transform(const gd_transform *a, const gd_transform *b) { return !memcmp(a, b, sizeof *a); }

static inline gd_basis basis_of(carom_quat q)
{
    const float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (gd_basis){{{1 - (q.y * y + q.z * z), q.x * y - q.w * z, q.x * z + q.w * y},
                       {q.x * y + q.w * z, 1 - (q.x * x + q.z * z), q.y * z - q.w * x},
                       {q.x * z - q.w * y, q.y * z + q.w * x, 1 - (q.x * x + q.y * y)}}};
}

static inline gd_transform transform_of(const carom_body_state *state, carom_vec3 scale)
{
    return (gd_transform){stretched(basis_of(state->rotation), scale), narrowed(state->position)};
}

/* A basis whose axis `y` or `z` is the given direction. */
gd_basis basis_with_y(carom_vec3 direction);
gd_basis basis_with_z(carom_vec3 direction);

/* Splits a transform into a pose and a scale along its axes, and drops any shear. A mirror negates the scale's y. The
 * scale may be NULL. */
carom_pose pose_of(gd_transform transform, carom_vec3 *scale);
/* Whether two differ by no more than rounding. */
bool is_same_pose(carom_pose a, carom_pose b);
bool is_same_scale(carom_vec3 a, carom_vec3 b);

#endif
