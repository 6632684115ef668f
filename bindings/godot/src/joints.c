/* The settings of Godot's five joints. */
#include "server.h"

static const float PI = 3.14159265f;

gd_rid joint_create(void)
{
    joint *const j = allocate(1, sizeof *j);
    j->type = JOINT_TYPE_MAX;
    j->priority = 1;
    /* Only physical bones leave this unset. They overlap at their joints, where a contact could never be resolved. */
    j->disables_collisions = true;
    return j->rid = rid_create(JOINT, j);
}

void joint_changed(joint *j)
{
    space *const s = j->bodies[0] ? j->bodies[0]->space : NULL;
    if (!s) return;
    note_change(j->bodies[0]);
    if (j->changed_in == s->rid) return;
    j->changed_in = s->rid;
    PUSH(s->changed_joints, j->rid);
}

void joint_clear(joint *j)
{
    if (j->id.bits) carom_joint_destroy(j->bodies[0]->space->world, j->id);
    for (size_t i = 0; i < 2; i++)
        if (j->bodies[i]) rid_list_remove(&j->bodies[i]->joints, j->rid);
    *j = (joint){j->rid, JOINT_TYPE_MAX, .priority = j->priority, .disables_collisions = j->disables_collisions};
}

static void make(joint *j, gd_JointType type, object *a, gd_transform frame_a, object *b, gd_transform frame_b)
{
    joint_clear(j);
    if (a == b) {
        GD_ERROR("A joint needs two different bodies.");
        return;
    }
    j->type = type;
    j->bodies[0] = a;
    j->bodies[1] = b;
    j->frames[0] = frame_a;
    j->frames[1] = frame_b;
    PUSH(a->joints, j->rid);
    if (b) PUSH(b->joints, j->rid);
    joint_changed(j);
}

void joint_make_pin(joint *j, object *a, carom_vec3 on_a, object *b, carom_vec3 on_b)
{
    make(j, JOINT_TYPE_PIN, a, (gd_transform){IDENTITY.basis, on_a}, b, (gd_transform){IDENTITY.basis, on_b});
}

void joint_make_hinge(joint *j, object *a, gd_transform on_a, object *b, gd_transform on_b)
{
    make(j, JOINT_TYPE_HINGE, a, on_a, b, on_b);
    j->values[0][HINGE_JOINT_LIMIT_LOWER] = -PI / 2;
    j->values[0][HINGE_JOINT_LIMIT_UPPER] = PI / 2;
    j->values[0][HINGE_JOINT_MOTOR_TARGET_VELOCITY] = j->values[0][HINGE_JOINT_MOTOR_MAX_IMPULSE] = 1;
}

void joint_make_hinge_simple(joint *j, object *a, carom_vec3 on_a, carom_vec3 axis_a, object *b, carom_vec3 on_b,
                             carom_vec3 axis_b)
{
    joint_make_hinge(j, a, (gd_transform){basis_with_z(axis_a), on_a}, b, (gd_transform){basis_with_z(axis_b), on_b});
}

void joint_make_slider(joint *j, object *a, gd_transform on_a, object *b, gd_transform on_b)
{
    make(j, JOINT_TYPE_SLIDER, a, on_a, b, on_b);
    j->values[0][SLIDER_JOINT_LINEAR_LIMIT_LOWER] = -1;
    j->values[0][SLIDER_JOINT_LINEAR_LIMIT_UPPER] = 1;
}

void joint_make_cone_twist(joint *j, object *a, gd_transform on_a, object *b, gd_transform on_b)
{
    make(j, JOINT_TYPE_CONE_TWIST, a, on_a, b, on_b);
    j->values[0][CONE_TWIST_JOINT_SWING_SPAN] = PI / 4;
    j->values[0][CONE_TWIST_JOINT_TWIST_SPAN] = PI;
}

void joint_make_generic_6dof(joint *j, object *a, gd_transform on_a, object *b, gd_transform on_b)
{
    make(j, JOINT_TYPE_6DOF, a, on_a, b, on_b);
    for (size_t axis = 0; axis < 3; axis++)
        j->flags[axis][G6DOF_JOINT_FLAG_ENABLE_LINEAR_LIMIT] = j->flags[axis][G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT] =
            true;
}

/* Returns whether the joint has that type, and marks it for a setter. */
static bool is_of_type(joint *j, gd_JointType type, bool is_setting, const char *caller)
{
    if (j->type != type) gd_error(caller, "The joint has type %d, but this call needs %d.", j->type, type);
    if (is_setting) joint_changed(j);
    return j->type == type;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameters. */
#define DEFINE_ACCESS(prefix, name, joint_type, type, field, ...)                              \
    void prefix##_joint_set_##name(__VA_ARGS__, type value)                                    \
    {                                                                                          \
        if (is_of_type(j, JOINT_TYPE_##joint_type, true, __func__)) j->field = value;          \
    }                                                                                          \
    type prefix##_joint_get_##name(__VA_ARGS__)                                                \
    {                                                                                          \
        return is_of_type(j, JOINT_TYPE_##joint_type, false, __func__) ? j->field : (type){0}; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
DEFINE_ACCESS(pin, local_a, PIN, carom_vec3, frames[0].origin, joint *j)
DEFINE_ACCESS(pin, local_b, PIN, carom_vec3, frames[1].origin, joint *j)
DEFINE_ACCESS(pin, param, PIN, float, values[0][param], joint *j, gd_PinJointParam param)
DEFINE_ACCESS(hinge, param, HINGE, float, values[0][param], joint *j, gd_HingeJointParam param)
DEFINE_ACCESS(hinge, flag, HINGE, bool, flags[0][flag], joint *j, gd_HingeJointFlag flag)
DEFINE_ACCESS(slider, param, SLIDER, float, values[0][param], joint *j, gd_SliderJointParam param)
DEFINE_ACCESS(cone_twist, param, CONE_TWIST, float, values[0][param], joint *j, gd_ConeTwistJointParam param)
DEFINE_ACCESS(generic_6dof, param, 6DOF, float, values[axis][param], joint *j, gd_Axis axis, gd_G6DOFJointAxisParam param)
DEFINE_ACCESS(generic_6dof, flag, 6DOF, bool, flags[axis][flag], joint *j, gd_Axis axis, gd_G6DOFJointAxisFlag flag)
/* clang-format on */
