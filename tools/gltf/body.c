/* A node's motion. The body has the node's origin and rotation; scale moves its centre of mass, and nothing else. */
#include "gltf/reader.h"

static carom_vec3 read_velocity(const gltf_value *motion, const char *key, ref_vec mirror, ref_quat rotation)
{
    double velocity[3] = {0, 0, 0};
    gltf_numbers(motion, key, velocity, 3);
    return gltf_round_vec(ref_rotate(rotation, gltf_times(gltf_vec(velocity), mirror)));
}

void gltf_add_body(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_value motion = gltf_member(&node->physics, "motion", JSON_OBJECT);
    if (node->holder != index) return;

    const gltf_frame frame = gltf_frame_of(&node->transform);
    carom_body_def def = carom_body_def_default();
    def.position = (carom_pos){frame.origin.x, frame.origin.y, frame.origin.z};
    def.rotation = gltf_round_quat(frame.rotation);
    def.motion = CAROM_STATIC;
    if (motion.json) {
        const ref_vec mirror = node->transform.mirror;
        def.motion = gltf_boolean(&motion, "isKinematic", false) ? CAROM_KINEMATIC : CAROM_DYNAMIC;
        def.linear_velocity = read_velocity(&motion, "linearVelocity", mirror, frame.rotation);
        def.angular_velocity = read_velocity(&motion, "angularVelocity", gltf_axial(mirror), frame.rotation);
        def.gravity_scale = (float)gltf_number(&motion, "gravityFactor", 1);
    }
    const char *const name = gltf_string(&node->value, "name", "");
    if (gltf_require(&node->value, carom_body_create(reader->scene->world, &def, &node->body)))
        scene_list_body(reader->scene, node->body, name, (int64_t)index);
}

static float infinite_if_zero(double value) { return value == 0 ? INFINITY : (float)value; }

static void read_inertia(const gltf_value *motion, ref_vec mirror, carom_mass_def *def)
{
    double moments[3], q[4] = {0, 0, 0, 1};
    gltf_unit_quaternion(motion, "inertiaOrientation", q);
    if (!gltf_numbers(motion, "inertiaDiagonal", moments, 3)) return;
    if (moments[0] < 0 || moments[1] < 0 || moments[2] < 0) {
        const gltf_value diagonal = gltf_at(motion, "inertiaDiagonal");
        gltf_fail(&diagonal, "must not be negative");
    }
    const ref_vec axis = gltf_times(gltf_vec(q), gltf_axial(mirror));
    def->given |= CAROM_GIVEN_INERTIA;
    def->moments =
        (carom_vec3){infinite_if_zero(moments[0]), infinite_if_zero(moments[1]), infinite_if_zero(moments[2])};
    def->axes = gltf_round_quat((ref_quat){axis.x, axis.y, axis.z, q[3]});
}

void gltf_set_mass(gltf_reader *reader, size_t index)
{
    const gltf_node *const node = &reader->nodes[index];
    const gltf_value motion = gltf_member(&node->physics, "motion", JSON_OBJECT);
    carom_mass_def def = carom_mass_def_default();
    if (gltf_has(&motion, "mass")) {
        def.given |= CAROM_GIVEN_MASS;
        def.mass = infinite_if_zero(gltf_non_negative(&motion, "mass", 1));
    }
    double centre[3];
    if (gltf_numbers(&motion, "centerOfMass", centre, 3)) {
        const ref_vec offset = gltf_transform_vector(&node->transform, gltf_vec(centre));
        def.given |= CAROM_GIVEN_CENTRE;
        def.centre = gltf_round_vec(ref_unrotate(gltf_frame_of(&node->transform).rotation, offset));
    }
    read_inertia(&motion, node->transform.mirror, &def);
    if (def.given) gltf_require(&motion, carom_body_set_mass(reader->scene->world, node->body, &def));
}
