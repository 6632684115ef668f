/* Composes node transforms, and decomposes them into a rigid frame and a stretch (scale, mirror and shear). */
#include "gltf/transform.h"

gltf_transform crm_gltf_from_matrix(const double m[16])
{
    gltf_transform local = {gltf_vec(m + 12), {gltf_vec(m), gltf_vec(m + 4), gltf_vec(m + 8)}, {1, 1, 1}};
    if (ref_dot(ref_cross(local.axes[0], local.axes[1]), local.axes[2]) < 0) local.mirror.x = -1;
    return local;
}

gltf_trs crm_gltf_read_trs(const gltf_value *node)
{
    gltf_trs trs = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    crm_gltf_numbers(node, "translation", trs.translation, 3);
    crm_gltf_unit_quaternion(node, "rotation", trs.rotation);
    crm_gltf_numbers(node, "scale", trs.scale, 3);
    return trs;
}

gltf_transform crm_gltf_from_trs(const gltf_trs *trs)
{
    const double *const q = trs->rotation;
    double mirror[3];
    gltf_transform local = GLTF_IDENTITY;
    for (size_t i = 0; i < 3; i++) {
        local.axes[i] = ref_scale(ref_rotate((ref_quat){q[0], q[1], q[2], q[3]}, local.axes[i]), trs->scale[i]);
        mirror[i] = trs->scale[i] < 0 ? -1 : 1;
    }
    local.origin = gltf_vec(trs->translation);
    local.mirror = gltf_vec(mirror);
    return local;
}

ref_vec crm_gltf_transform_vector(const gltf_transform *transform, ref_vec v)
{
    const ref_vec *const axes = transform->axes;
    return ref_add(ref_add(ref_scale(axes[0], v.x), ref_scale(axes[1], v.y)), ref_scale(axes[2], v.z));
}

gltf_transform crm_gltf_read_transform(const gltf_value *node)
{
    double matrix[16];
    const gltf_trs trs = crm_gltf_read_trs(node);
    if (!crm_gltf_numbers(node, "matrix", matrix, 16)) return crm_gltf_from_trs(&trs);
    if (gltf_has(node, "translation") || gltf_has(node, "rotation") || gltf_has(node, "scale"))
        gltf_fail(node, "has both a matrix and a translation, rotation or scale");
    /* Column by column, so a matrix written by rows shows its translation here. */
    if (fabs(matrix[3]) + fabs(matrix[7]) + fabs(matrix[11]) + fabs(matrix[15] - 1) > 1e-5) {
        const gltf_value member = crm_gltf_at(node, "matrix");
        gltf_fail(&member, "must be in column order, with a last row of 0, 0, 0, 1");
    }
    return crm_gltf_from_matrix(matrix);
}

gltf_transform crm_gltf_compose(const gltf_transform *parent, const gltf_transform *local)
{
    gltf_transform world;
    world.origin = ref_add(parent->origin, crm_gltf_transform_vector(parent, local->origin));
    for (size_t i = 0; i < 3; i++) world.axes[i] = crm_gltf_transform_vector(parent, local->axes[i]);
    world.mirror = gltf_mul(parent->mirror, local->mirror);
    return world;
}

/* The rotation whose matrix has these columns. Each row of the table is the quaternion times four times one of its
 * own components; the row of the largest component is the best conditioned (Shepperd's method). */
static ref_quat rotation_of(ref_vec x, ref_vec y, ref_vec z)
{
    const ref_quat rows[4] = {
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
    };
    const double diagonal[4] = {rows[0].w, rows[1].x, rows[2].y, rows[3].z};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        if (diagonal[i] > diagonal[best]) best = i;
    const ref_quat q = rows[best];
    const double length = copysign(2 * sqrt(diagonal[best]), q.w);
    return (ref_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

gltf_frame crm_gltf_frame_of(const gltf_transform *transform)
{
    const ref_vec *const axes = transform->axes;
    const ref_vec scale = {ref_length(axes[0]), ref_length(axes[1]), ref_length(axes[2])};
    gltf_frame frame = {.origin = transform->origin, .rotation = {0, 0, 0, 1}, .scale = scale};
    if ((scale.x == 0) + (scale.y == 0) + (scale.z == 0) > 1) return frame;

    /* An axis of zero scale is square to the other two. */
    const double lengths[3] = {scale.x, scale.y, scale.z};
    const double signs[3] = {transform->mirror.x, transform->mirror.y, transform->mirror.z};
    ref_vec units[3];
    for (size_t i = 0; i < 3; i++) units[i] = ref_scale(axes[i], lengths[i] > 0 ? signs[i] / lengths[i] : 0);
    for (size_t i = 0; i < 3; i++) {
        const ref_vec square = ref_cross(units[(i + 1) % 3], units[(i + 2) % 3]);
        if (lengths[i] == 0 && ref_length(square) > 0) units[i] = ref_unit(square);
    }
    const ref_vec x = units[0], y = units[1], z = units[2];
    frame.shear = fmax(fabs(ref_dot(x, y)), fmax(fabs(ref_dot(y, z)), fabs(ref_dot(z, x))));

    /* Under shear, x stays and y stays in its plane. */
    const ref_vec normal = ref_cross(x, y);
    if (ref_length(normal) > 0) frame.rotation = rotation_of(x, ref_cross(ref_unit(normal), x), ref_unit(normal));
    return frame;
}

gltf_transform crm_gltf_stretch_of(const gltf_transform *transform)
{
    const ref_quat rotation = crm_gltf_frame_of(transform).rotation;
    gltf_transform stretch = {.mirror = transform->mirror};
    for (size_t i = 0; i < 3; i++) stretch.axes[i] = ref_unrotate(rotation, transform->axes[i]);
    return stretch;
}
