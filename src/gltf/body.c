/* A node's motion. The body has the node's origin and rotation, without its scale. */
#include "gltf/reader.h"

static carom_vec3 read_velocity(const gltf_value *motion, const char *key, ref_vec mirror, ref_quat rotation)
{
    double velocity[3] = {0, 0, 0};
    crm_gltf_numbers(motion, key, velocity, 3);
    return narrow(ref_rotate(rotation, gltf_mul(gltf_vec(velocity), mirror)));
}

static carom_motion read_kind(const gltf_reader *reader, const gltf_value *motion)
{
    static const char *const names[] = {
        [CAROM_DYNAMIC] = "dynamic", [CAROM_STATIC] = "static", [CAROM_KINEMATIC] = "kinematic", NULL};
    if (!motion->json) return CAROM_STATIC;
    if (reader->dialect.is_omi && gltf_has(motion, "type"))
        return (carom_motion)crm_gltf_choice(motion, "type", 0, names);
    return crm_gltf_boolean(motion, "isKinematic", false) ? CAROM_KINEMATIC : CAROM_DYNAMIC;
}

bool crm_gltf_moves_itself(const gltf_reader *reader, const gltf_value *motion)
{
    double linear[3] = {0, 0, 0}, angular[3] = {0, 0, 0};
    crm_gltf_numbers(motion, "linearVelocity", linear, 3);
    crm_gltf_numbers(motion, "angularVelocity", angular, 3);
    const carom_motion kind = read_kind(reader, motion);
    const bool has_velocity = ref_length(gltf_vec(linear)) + ref_length(gltf_vec(angular)) > 0;
    return kind == CAROM_DYNAMIC || (kind == CAROM_KINEMATIC && has_velocity);
}

void crm_gltf_add_body(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_value motion = crm_gltf_member(&node->physics, "motion", JSON_OBJECT);
    if (node->body_node != index) return;

    const gltf_frame frame = crm_gltf_frame_of(&node->transform);
    carom_body_def def = carom_body_def_default();
    def.position = (carom_pos){frame.origin.x, frame.origin.y, frame.origin.z};
    def.rotation = narrow_turn(frame.rotation);
    def.motion = node->is_animated ? CAROM_KINEMATIC : read_kind(reader, &motion);
    if (node->is_simulated) {
        /* Godot writes velocities in the scene's axes, where the node's are meant. */
        const gltf_transform *const axes = reader->exporter == GLTF_GODOT ? &reader->placement : &node->transform;
        const ref_quat rotation = crm_gltf_frame_of(axes).rotation;
        def.linear_velocity = read_velocity(&motion, "linearVelocity", axes->mirror, rotation);
        def.angular_velocity = read_velocity(&motion, "angularVelocity", gltf_axial(axes->mirror), rotation);
        def.gravity_scale = (float)crm_gltf_number(&motion, "gravityFactor", 1);
    }
    crm_gltf_require(&node->value, carom_body_create(reader->world, &def, &node->body));
}
