/* A body's mass, centre of mass and inertia. Scale moves the centre, and changes nothing else. */
#include "gltf/reader.h"

enum { JACOBI_SWEEPS = 8 }; /* it converges quadratically, in about five */

static float infinite_if_zero(double value) { return value == 0 ? INFINITY : (float)value; }

/* The colliders' inertia, taken about a point at an offset from their centre of mass. */
typedef struct inertia {
    carom_mass_def own;
    ref_vec offset;
} inertia;

/* The tensor's entry for two directions, by the parallel-axis theorem. */
static double entry(const inertia *tensor, ref_vec u, ref_vec v)
{
    const ref_quat axes = widen_turn(tensor->own.axes);
    const double own = ref_dot(gltf_mul(ref_unrotate(axes, u), ref_unrotate(axes, v)), widen(tensor->own.moments));
    const double shift = ref_dot(ref_cross(tensor->offset, u), ref_cross(tensor->offset, v));
    return shift == 0 ? own : own + tensor->own.mass * shift;
}

/* By Jacobi's method: each turn about one axis clears the entry for the other two. */
static ref_quat principal_axes(const inertia *tensor)
{
    ref_quat axes = {0, 0, 0, 1};
    for (size_t turn = 0; turn < (size_t)3 * JACOBI_SWEEPS; turn++) {
        const ref_vec u = ref_rotate(axes, ref_axis((turn + 1) % 3)), v = ref_rotate(axes, ref_axis((turn + 2) % 3));
        const double product = 2 * entry(tensor, u, v), gap = entry(tensor, u, u) - entry(tensor, v, v);
        if (product == 0) continue;
        const double tangent = product / (gap + copysign(sqrt(gap * gap + product * product), gap));
        const ref_vec half_tangent = ref_scale(ref_axis(turn % 3), tangent / (1 + sqrt(1 + tangent * tangent)));
        axes = ref_compose(axes, (ref_quat){half_tangent.x, half_tangent.y, half_tangent.z, 1});
    }
    return axes;
}

/* In KHR a moment of zero means infinite. In OMI it means the colliders' moment. */
static void read_inertia(const gltf_reader *reader, const gltf_node *node, const gltf_value *motion,
                         const inertia *colliders, carom_mass_def *def)
{
    double moments[3] = {0, 0, 0}, q[4] = {0, 0, 0, 1};
    crm_gltf_unit_quaternion(motion, "inertiaOrientation", q);
    const bool is_written = crm_gltf_numbers(motion, "inertiaDiagonal", moments, 3);
    const bool is_given = reader->dialect.is_omi ? ref_length(gltf_vec(moments)) > 0 : is_written;
    if (!is_given && ref_length(colliders->offset) == 0) return;
    if (ref_min_part(gltf_vec(moments)) < 0) {
        const gltf_value diagonal = crm_gltf_at(motion, "inertiaDiagonal");
        gltf_fail(&diagonal, "must not be negative");
    }
    const ref_vec axis = gltf_mul(gltf_vec(q), gltf_axial(node->transform.mirror));
    const ref_quat axes = is_given ? (ref_quat){axis.x, axis.y, axis.z, q[3]} : principal_axes(colliders);
    for (size_t i = 0; i < 3 && reader->dialect.is_omi; i++) {
        const ref_vec u = ref_rotate(axes, ref_axis(i));
        if (moments[i] == 0) moments[i] = entry(colliders, u, u);
    }
    def->given |= CAROM_GIVEN_INERTIA;
    def->moments =
        (carom_vec3){infinite_if_zero(moments[0]), infinite_if_zero(moments[1]), infinite_if_zero(moments[2])};
    def->axes = narrow_turn(axes);
}

/* With no centre given, OMI and Blender use the origin. KHR computes it, and so does Godot, although it writes OMI. */
static bool defaults_to_origin(const gltf_reader *reader)
{
    return reader->exporter == GLTF_BLENDER || (reader->dialect.is_omi && reader->exporter != GLTF_GODOT);
}

void crm_gltf_set_mass(gltf_reader *reader, size_t index)
{
    const gltf_node *const node = &reader->nodes[index];
    const gltf_value motion = crm_gltf_member(&node->physics, "motion", JSON_OBJECT);
    if (!motion.json || !node->is_simulated) return;

    carom_mass_def def = carom_mass_def_default();
    if (gltf_has(&motion, "mass") || reader->dialect.is_omi) {
        def.given |= CAROM_GIVEN_MASS;
        def.mass = infinite_if_zero(crm_gltf_non_negative(&motion, "mass", 1));
        crm_gltf_require(&motion, carom_body_set_mass(reader->world, node->body, &def));
    }
    inertia colliders = {.own = def};
    if (!crm_gltf_require(&motion, carom_body_get_mass(reader->world, node->body, &colliders.own))) return;

    double centre[3] = {0, 0, 0};
    if (crm_gltf_numbers(&motion, "centerOfMass", centre, 3) || defaults_to_origin(reader)) {
        const ref_vec offset = crm_gltf_transform_vector(&node->transform, gltf_vec(centre));
        def.given |= CAROM_GIVEN_CENTRE;
        def.centre = narrow(ref_unrotate(crm_gltf_frame_of(&node->transform).rotation, offset));
        /* Godot leaves the shapes' mass where it is, and takes its inertia about the given centre. */
        if (reader->exporter == GLTF_GODOT && isfinite(def.mass))
            colliders.offset = ref_sub(widen(def.centre), widen(colliders.own.centre));
    }
    read_inertia(reader, node, &motion, &colliders, &def);
    if (def.given) crm_gltf_require(&motion, carom_body_set_mass(reader->world, node->body, &def));
}
