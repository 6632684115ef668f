/* Splits Godot's transforms into poses and scales. */
#include "transform.h"

/* A basis that has been rotated many times is this far from unit length. */
static const float SCALE_TOLERANCE = 1e-4f;

gd_basis basis_with_y(carom_vec3 direction)
{
    const carom_vec3 y = unit(direction);
    const carom_vec3 z = unit(cross(fabsf(y.x) < 0.9f ? (carom_vec3){1, 0, 0} : (carom_vec3){0, 1, 0}, y));
    return transposed((gd_basis){{cross(y, z), y, z}});
}

gd_basis basis_with_z(carom_vec3 direction)
{
    const gd_basis axes = transposed(basis_with_y(direction));
    return transposed((gd_basis){{axes.rows[2], axes.rows[0], axes.rows[1]}});
}

/* Each candidate is the quaternion times four times one of its components. The largest is the most precise. */
static carom_quat rotation_to(carom_vec3 x, carom_vec3 y, carom_vec3 z)
{
    const float xx = 1 + x.x - y.y - z.z, yy = 1 - x.x + y.y - z.z, zz = 1 - x.x - y.y + z.z, ww = 1 + x.x + y.y + z.z;
    const float most = fmaxf(fmaxf(xx, yy), fmaxf(zz, ww));
    const carom_quat q = most == ww   ? (carom_quat){y.z - z.y, z.x - x.z, x.y - y.x, ww}
                         : most == xx ? (carom_quat){xx, x.y + y.x, z.x + x.z, y.z - z.y}
                         : most == yy ? (carom_quat){x.y + y.x, yy, y.z + z.y, z.x - x.z}
                                      : (carom_quat){z.x + x.z, y.z + z.y, zz, x.y - y.x};
    const float size = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (carom_quat){q.x / size, q.y / size, q.z / size, q.w / size};
}

bool is_same_pose(carom_pose a, carom_pose b)
{
    const carom_quat p = a.rotation, q = b.rotation;
    return is_zero(sub(narrowed(a.position), narrowed(b.position))) &&
           fabsf(p.x - q.x) + fabsf(p.y - q.y) + fabsf(p.z - q.z) + fabsf(p.w - q.w) < 1e-6f;
}

static float snapped(float value, float to) { return fabsf(value - to) <= SCALE_TOLERANCE * fabsf(to) ? to : value; }

bool is_same_scale(carom_vec3 a, carom_vec3 b)
{
    return snapped(a.x, b.x) == b.x && snapped(a.y, b.y) == b.y && snapped(a.z, b.z) == b.z;
}

carom_pose pose_of(gd_transform transform, carom_vec3 *scale)
{
    const gd_basis axes = transposed(transform.basis);
    const carom_vec3 x = unit(axes.rows[0]), y = unit(cross(axes.rows[2], x)), z = cross(x, y);
    if (scale) {
        /* Scales that are nearly equal are made equal, so that a round shape stays round. */
        scale->x = snapped(dot(axes.rows[0], x), 1);
        scale->z = snapped(snapped(dot(axes.rows[2], z), 1), scale->x);
        const float height = dot(axes.rows[1], y);
        scale->y = copysignf(snapped(snapped(fabsf(height), 1), scale->x), height);
    }
    return (carom_pose){widened(transform.origin), rotation_to(x, y, z)};
}
