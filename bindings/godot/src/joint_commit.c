/* Makes each of Godot's joints from a general joint's limits and motors. Godot's angles are clockwise, so they change
 * sign. */
#include "server.h"

static const float PI = 3.14159265f;

typedef struct axes {
    carom_limit limits[CAROM_SWING_X + 1];
    carom_motor motors[CAROM_ABOUT_Z + 1];
} axes;

/* A range that is the wrong way round is no limit. */
static void limit(axes *all, size_t axis, float lower, float upper)
{
    all->limits[axis].lower = lower <= upper ? lower : -INFINITY;
    all->limits[axis].upper = lower <= upper ? upper : INFINITY;
}

static void unlock(axes *all, size_t axis) { limit(all, axis, 1, -1); }

/* So is one of a whole turn. */
static void limit_angle(axes *all, size_t axis, float lower, float upper)
{
    limit(all, axis, -upper, -lower);
    if (upper - lower >= 2 * PI - 1e-4f) unlock(all, axis);
}

static void describe_hinge(const joint *j, axes *all)
{
    const float *const values = j->values[0];
    unlock(all, CAROM_ABOUT_Z);
    if (j->flags[0][HINGE_JOINT_FLAG_USE_LIMIT])
        limit_angle(all, CAROM_ABOUT_Z, values[HINGE_JOINT_LIMIT_LOWER], values[HINGE_JOINT_LIMIT_UPPER]);
    if (!j->flags[0][HINGE_JOINT_FLAG_ENABLE_MOTOR]) return;
    gd_variant engine = gd_singleton("Engine");
    const gd_variant rate = gd_call(&engine, "get_physics_ticks_per_second", NULL, 0);
    all->motors[CAROM_ABOUT_Z].target_velocity = -values[HINGE_JOINT_MOTOR_TARGET_VELOCITY];
    all->motors[CAROM_ABOUT_Z].max_force = values[HINGE_JOINT_MOTOR_MAX_IMPULSE] * (float)gd_to_float(&rate);
}

static void describe_cone_twist(const joint *j, axes *all)
{
    const float swing = j->values[0][CONE_TWIST_JOINT_SWING_SPAN], twist = j->values[0][CONE_TWIST_JOINT_TWIST_SPAN];
    limit_angle(all, CAROM_ABOUT_X, -twist, twist);
    if (swing == 0) return;
    unlock(all, CAROM_ABOUT_Y);
    unlock(all, CAROM_ABOUT_Z);
    if (swing > 0 && swing < PI) all->limits[CAROM_SWING_X].upper = swing;
}

/* `values` starts at the axis's target velocity, which the force limit and the spring's three values follow. */
static void drive(carom_motor *motor, const float *values, bool has_motor, bool has_spring, float sign)
{
    if (has_motor) {
        motor->target_velocity = sign * values[0];
        motor->max_force = values[1];
    } else if (has_spring && values[2] > 0) {
        motor->spring = (carom_spring){values[2], values[3], 0};
        motor->target_position = sign * values[4];
        motor->max_force = INFINITY;
    }
}

static void describe_6dof(const joint *j, axes *all)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float *const values = j->values[axis];
        const bool *const flags = j->flags[axis];
        const size_t along = CAROM_ALONG_X + axis, about = CAROM_ABOUT_X + axis;
        limit(all, along, values[G6DOF_JOINT_LINEAR_LOWER_LIMIT], values[G6DOF_JOINT_LINEAR_UPPER_LIMIT]);
        limit_angle(all, about, values[G6DOF_JOINT_ANGULAR_LOWER_LIMIT], values[G6DOF_JOINT_ANGULAR_UPPER_LIMIT]);
        if (!flags[G6DOF_JOINT_FLAG_ENABLE_LINEAR_LIMIT]) unlock(all, along);
        if (!flags[G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT]) unlock(all, about);
        drive(&all->motors[along], values + G6DOF_JOINT_LINEAR_MOTOR_TARGET_VELOCITY,
              flags[G6DOF_JOINT_FLAG_ENABLE_LINEAR_MOTOR], flags[G6DOF_JOINT_FLAG_ENABLE_LINEAR_SPRING], 1);
        drive(&all->motors[about], values + G6DOF_JOINT_ANGULAR_MOTOR_TARGET_VELOCITY,
              flags[G6DOF_JOINT_FLAG_ENABLE_MOTOR], flags[G6DOF_JOINT_FLAG_ENABLE_ANGULAR_SPRING], -1);
    }
}

/* Each type starts as a weld, and frees some axes. */
static axes axes_of(const joint *j)
{
    axes all;
    for (size_t axis = 0; axis <= CAROM_SWING_X; axis++) all.limits[axis] = carom_limit_default();
    for (size_t axis = 0; axis <= CAROM_ABOUT_Z; axis++) {
        limit(&all, axis, 0, 0);
        all.motors[axis] = carom_motor_default();
        all.motors[axis].max_force = 0;
    }
    for (size_t axis = CAROM_ABOUT_X; j->type == JOINT_TYPE_PIN && axis <= CAROM_ABOUT_Z; axis++) unlock(&all, axis);
    if (j->type == JOINT_TYPE_HINGE) describe_hinge(j, &all);
    if (j->type == JOINT_TYPE_SLIDER)
        limit(&all, CAROM_ALONG_X, j->values[0][SLIDER_JOINT_LINEAR_LIMIT_LOWER],
              j->values[0][SLIDER_JOINT_LINEAR_LIMIT_UPPER]);
    if (j->type == JOINT_TYPE_CONE_TWIST) describe_cone_twist(j, &all);
    if (j->type == JOINT_TYPE_6DOF) describe_6dof(j, &all);
    return all;
}

static carom_joint_frame frame_of(const joint *j, size_t side)
{
    const object *const body = j->bodies[side];
    const carom_pose pose = pose_of(j->frames[side], NULL);
    return (carom_joint_frame){body ? body->id : (carom_body_id){0},
                               widened(mul(j->frames[side].origin, body ? body->scale : ONE)), pose.rotation};
}

static bool is_same_frame(const carom_joint_frame *a, const carom_joint_frame *b)
{
    return is_same_pose((carom_pose){a->position, a->rotation}, (carom_pose){b->position, b->rotation});
}

void joint_commit(joint *j)
{
    j->changed_in = 0;
    const object *const a = j->bodies[0], *const b = j->bodies[1];
    if (!a->id.bits || (b && (!b->id.bits || b->space != a->space))) return;
    carom_world *const world = a->space->world;
    /* As with Godot's Jolt, a lone body is measured from the world. */
    carom_general_joint_def def = carom_general_joint_def_default(), now;
    def.a = frame_of(j, b ? 0 : 1);
    def.b = frame_of(j, b ? 1 : 0);
    def.collide = !j->disables_collisions;
    def.user_data = j->rid;
    if (j->id.bits && !carom_joint_get_def(world, j->id, &now)) {
        if (now.a.body.bits != def.a.body.bits || now.b.body.bits != def.b.body.bits) {
            carom_joint_destroy(world, j->id);
            j->id.bits = 0;
        } else if (now.collide != def.collide || !is_same_frame(&now.a, &def.a) || !is_same_frame(&now.b, &def.b)) {
            carom_joint_set_def(world, j->id, &def);
        }
    }
    if (!j->id.bits && carom_joint_create_general(world, &def, &j->id)) return;
    const axes all = axes_of(j);
    for (carom_joint_axis axis = CAROM_ALONG_X; axis <= CAROM_SWING_X; axis++) {
        carom_joint_set_limit(world, j->id, axis, &all.limits[axis]);
        if (axis <= CAROM_ABOUT_Z) carom_joint_set_motor(world, j->id, axis, &all.motors[axis]);
    }
}
