/* A node's joint. glTF has no kinds of joint, only limits and drives, so each becomes a general joint. */
#include "gltf/reader.h"

static const float WHOLE_TURN = 6.2832f; /* rounded up, so that a range of -pi to pi is within it */

typedef struct joint_builder {
    gltf_reader *reader;
    carom_world *world;
    carom_general_joint_def def;
    carom_joint_id joint;
    uint32_t limited, driven; /* the axes that it has used, a bit for each */
    ref_vec mirror;           /* of frame a */
    bool reverses_angles;     /* in the ranges of its limits */
} joint_builder;

/* The frame is on the body that moves the node. Failing that, it is on the body of the nearest static collider above
 * the node, so that the joint disables collision with that collider alone; and failing that, on the world. */
carom_joint_frame crm_gltf_joint_frame(const gltf_reader *reader, const gltf_node *node)
{
    const gltf_frame frame = crm_gltf_frame_on_body(reader, node);
    const carom_body_id body = node->body_node == GLTF_NONE ? (carom_body_id){0} : reader->nodes[node->body_node].body;
    return (carom_joint_frame){body, {frame.origin.x, frame.origin.y, frame.origin.z}, narrow_turn(frame.rotation)};
}

static void start_joint(joint_builder *builder, const gltf_value *at)
{
    gltf_reader *const reader = builder->reader;
    reader->joint_ids = crm_gltf_grow(reader->log, reader->joint_ids, &reader->joint_id_capacity,
                                      reader->joint_id_count + 1, sizeof *reader->joint_ids);
    if (crm_gltf_require(at, carom_joint_create_general(builder->world, &builder->def, &builder->joint)))
        reader->joint_ids[reader->joint_id_count++] = builder->joint;
    builder->limited = builder->driven = 0;
}

/* An axis takes one limit and one motor. A second, such as a hard stop behind a soft one, gets another joint. */
static bool claim_axis(joint_builder *builder, const gltf_value *at, uint32_t *used, carom_joint_axis axis)
{
    if (*used >> axis & 1) start_joint(builder, at);
    *used |= 1u << axis;
    return gltf_is_good(at->log);
}

/* -1 if a mirror has reversed the axis. */
static float sign_of(const joint_builder *builder, carom_joint_axis axis)
{
    const ref_vec along = builder->mirror, about = gltf_axial(along);
    const double signs[] = {along.x, along.y, along.z, about.x, about.y, about.z};
    return axis <= CAROM_ABOUT_Z ? (float)signs[axis] : 1;
}

/* Returns a bit for each. */
static uint32_t read_axes(const gltf_value *limit, bool is_angular)
{
    const gltf_value list = crm_gltf_member(limit, is_angular ? "angularAxes" : "linearAxes", JSON_ARRAY);
    uint32_t axes = 0;
    for (size_t i = 0; i < gltf_count(&list); i++) {
        const gltf_value item = crm_gltf_item(&list, i, JSON_REAL);
        const double axis = json_real_value(item.json);
        if (axis == 0 || axis == 1 || axis == 2)
            axes |= 1u << (uint32_t)axis;
        else
            gltf_fail(&item, "is %g, but must be 0, 1 or 2", axis);
    }
    return axes;
}

/* One axis is an offset or a twist; two are the distance or the swing from the third; three are the whole of either. */
static carom_joint_axis axis_for(uint32_t axes, bool is_angular)
{
    static const carom_joint_axis table[8][2] = {
        [1] = {CAROM_ALONG_X, CAROM_ABOUT_X}, [2] = {CAROM_ALONG_Y, CAROM_ABOUT_Y},
        [4] = {CAROM_ALONG_Z, CAROM_ABOUT_Z}, [6] = {CAROM_OFF_X, CAROM_SWING_X},
        [5] = {CAROM_OFF_Y, CAROM_SWING_Y},   [3] = {CAROM_OFF_Z, CAROM_SWING_Z},
        [7] = {CAROM_DISTANCE, CAROM_ANGLE},
    };
    return table[axes][is_angular];
}

/* Godot writes its solver's bias or softness, about 0.3 to 1, as the stiffness of a hard limit. */
static bool is_soft(gltf_reader *reader, const gltf_value *limit)
{
    if (!gltf_has(limit, "stiffness") || (reader->dialect.is_omi && crm_gltf_number(limit, "stiffness", 0) < 0))
        return false;
    if (reader->exporter == GLTF_GODOT)
        reader->warning = "its joints' limits are taken as hard, since Godot does not write their stiffness in N/m";
    return reader->exporter != GLTF_GODOT;
}

static void set_motor(joint_builder *builder, const gltf_value *at, carom_joint_axis axis, const carom_motor *motor)
{
    if (claim_axis(builder, at, &builder->driven, axis))
        crm_gltf_require(at, carom_joint_set_motor(builder->world, builder->joint, axis, motor));
}

static void limit_axis(joint_builder *builder, const gltf_value *value, carom_joint_axis axis)
{
    const float min = (float)crm_gltf_number(value, "min", -INFINITY),
                max = (float)crm_gltf_number(value, "max", INFINITY);
    const bool is_blenders = builder->reader->exporter == GLTF_BLENDER;
    if (min > max && is_blenders) return; /* there it frees the axis */
    if (min > max) gltf_fail(value, "has a min of %g above its max of %g", min, max);
    const bool is_twist = axis >= CAROM_ABOUT_X && axis <= CAROM_ABOUT_Z;
    /* glTF's angles do not count turns, so a range of more than one stops nothing. The library's hinges would stop. */
    const bool is_open = is_twist && !isinf(max - min) && max - min > WHOLE_TURN;
    carom_limit limit = carom_limit_default();
    const bool is_reversed = (sign_of(builder, axis) < 0) != (is_twist && builder->reverses_angles);
    limit.lower = is_reversed ? -max : min;
    limit.upper = is_reversed ? -min : max;
    if (is_soft(builder->reader, value)) {
        limit.spring.stiffness = (float)crm_gltf_non_negative(value, "stiffness", 0);
        limit.spring.damping = (float)crm_gltf_non_negative(value, "damping", 0);
        if (limit.spring.stiffness + limit.spring.damping == 0)
            return; /* no force; the library would take zeros as rigid */
    }
    /* Blender's spring pulls towards zero within a hard range. The add-on writes it as the range's softness. */
    if (is_blenders && min < max && limit.spring.stiffness + limit.spring.damping > 0) {
        carom_motor motor = carom_motor_default();
        motor.spring = limit.spring;
        limit.spring = (carom_spring){0};
        set_motor(builder, value, axis, &motor);
    }
    if (!is_open && claim_axis(builder, value, &builder->limited, axis))
        crm_gltf_require(value, carom_joint_set_limit(builder->world, builder->joint, axis, &limit));
}

/* OMI's axes are limited one by one, and may be of both kinds. Where they are locked, KHR's way means the same. */
static void add_limit(joint_builder *builder, const gltf_value *value)
{
    const bool is_omi = builder->reader->dialect.is_omi;
    const uint32_t axes[2] = {read_axes(value, false), read_axes(value, true)};
    if (!(axes[0] || axes[1]) || (axes[0] && axes[1] && !is_omi))
        gltf_fail(value, "must list either linearAxes or angularAxes");
    const bool is_locked = crm_gltf_number(value, "min", -1) == 0 && crm_gltf_number(value, "max", 1) == 0;
    for (size_t kind = 0; kind < 2; kind++) {
        if (is_omi && !is_locked) {
            for (uint32_t bit = 1; bit <= 4; bit *= 2)
                if (axes[kind] & bit) limit_axis(builder, value, axis_for(bit, kind));
        } else if (axes[kind]) {
            limit_axis(builder, value, axis_for(axes[kind], kind));
        }
    }
}

static bool is_second_choice(const gltf_value *object, const char *key, const char *first, const char *second)
{
    crm_gltf_need(object, key);
    return crm_gltf_choice(object, key, 0, (const char *const[]){first, second, NULL}) == 1;
}

static void add_drive(joint_builder *builder, const gltf_value *value)
{
    const bool is_angular = is_second_choice(value, "type", "linear", "angular");
    carom_motor motor = carom_motor_default();
    motor.spring.per_mass = is_second_choice(value, "mode", "force", "acceleration");
    crm_gltf_need(value, "axis");
    const carom_joint_axis axis = axis_for(1u << crm_gltf_integer(value, "axis", 0, 0, 2), is_angular);
    motor.target_position = sign_of(builder, axis) * (float)crm_gltf_number(value, "positionTarget", 0);
    motor.target_velocity = sign_of(builder, axis) * (float)crm_gltf_number(value, "velocityTarget", 0);
    motor.spring.stiffness = (float)crm_gltf_non_negative(value, "stiffness", 0);
    motor.spring.damping = (float)crm_gltf_non_negative(value, "damping", 0);
    const bool is_omi = builder->reader->dialect.is_omi;
    if (!is_omi || crm_gltf_number(value, "maxForce", 0) >= 0)
        motor.max_force = (float)crm_gltf_non_negative(value, "maxForce", INFINITY);
    /* Only a drive with a position to reach is a spring. In OMI, one with neither target does nothing. */
    if (!gltf_has(value, "positionTarget")) motor.spring.stiffness = 0;
    if (is_omi && !gltf_has(value, "positionTarget") && !gltf_has(value, "velocityTarget")) return;
    /* Godot's motors have no damping, and hold their speed as the library's then do. */
    const bool acts = motor.spring.stiffness + motor.spring.damping > 0 ||
                      (builder->reader->exporter == GLTF_GODOT && gltf_has(value, "velocityTarget"));
    if (acts) set_motor(builder, value, axis, &motor);
}

/* Blender measures a joint's angles clockwise, except for a piston's, and the add-on copies their ranges as they are.
 * Only for a piston does it start with a limit on two angles. */
static bool has_reversed_angles(const gltf_reader *reader, const gltf_value *description)
{
    const json_t *const first = json_array_get(crm_gltf_at(description, "limits").json, 0);
    return reader->exporter == GLTF_BLENDER && json_array_size(json_object_get(first, "angularAxes")) != 2;
}

static void add_each(joint_builder *builder, const gltf_value *description, const char *key,
                     void (*add)(joint_builder *builder, const gltf_value *value))
{
    const gltf_value list = crm_gltf_member(description, key, JSON_ARRAY);
    if (gltf_count(&list) > GLTF_MAX_JOINT_PARTS)
        gltf_fail(&list, "has more than the limit of %d", GLTF_MAX_JOINT_PARTS);
    for (size_t i = 0; i < gltf_count(&list) && gltf_is_good(list.log); i++) {
        const gltf_value item = crm_gltf_item(&list, i, JSON_OBJECT);
        add(builder, &item);
    }
}

void crm_gltf_add_joint(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_value joint = node->joint;
    if (reader->dialect.is_omi && gltf_has(&joint, "nodeA"))
        gltf_refuse(&joint, "is of an older draft, with nodeA and nodeB; export it again");
    crm_gltf_need(&joint, "connectedNode");
    crm_gltf_need(&joint, "joint");
    const gltf_value connected = crm_gltf_follow(&joint, "connectedNode", &reader->node_list);
    const gltf_value description = crm_gltf_follow(&joint, "joint", &reader->joints);
    if (!connected.json || !description.json) return;
    const gltf_node *const other = &reader->nodes[connected.index];
    if (!other->in_scene) {
        gltf_fail(&joint, "its connectedNode, %zu, is not in the scene", connected.index);
        return;
    }
    if (other->body_node == node->body_node) return; /* both ends are on one body, so there is nothing to hold */

    joint_builder builder = {reader, reader->world, carom_general_joint_def_default(), .mirror = node->transform.mirror,
                             .reverses_angles = has_reversed_angles(reader, &description)};
    builder.def.a = crm_gltf_joint_frame(reader, node);
    builder.def.b = crm_gltf_joint_frame(reader, other);
    builder.def.collide = crm_gltf_boolean(&joint, "enableCollision", false);
    node->connected = connected.index;
    node->first_joint = reader->joint_id_count;
    start_joint(&builder, &joint);
    add_each(&builder, &description, "limits", add_limit);
    add_each(&builder, &description, "drives", add_drive);
    node->joint_count = reader->joint_id_count - node->first_joint;
}
