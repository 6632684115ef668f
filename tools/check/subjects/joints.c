/* Joints of random layouts, against rigid ones. Neighbours share a layout, so that bundles fill. */
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "reference/joint.h"

enum { JOINTS_A_LAYOUT = 11, LATER_STEPS = 3 };
static const float moment = 2e-4f; /* s */

typedef struct placed_joint {
    small_body bodies[2]; /* the first is none for the world */
    carom_joint_id id;
} placed_joint;

static ref_quat random_turn(random_source *random) { return widen_turn(random_rotation(random)); }

/* Zero along the axes that have a bit in `locks`, and well away from zero along the others. */
static ref_vec random_freedom(random_source *random, unsigned locks)
{
    double parts[3];
    for (size_t i = 0; i < 3; i++) {
        const double size = random_float(random, 0.15f, 0.5f), sign = random_below(random, 2) ? 1 : -1;
        parts[i] = locks >> i & 1 ? 0 : sign * size;
    }
    return (ref_vec){parts[0], parts[1], parts[2]};
}

static ref_joint random_layout(random_source *random)
{
    /* The signed axes that each axis depends on. */
    static const unsigned parts[CAROM_JOINT_AXES] = {01, 02, 04, 010, 020, 040, 06, 05, 03, 060, 050, 030, 07, 070};
    ref_joint layout = {.locks = random_below(random, 64)};
    if (random_below(random, 3) == 0) layout.locks |= 07; /* pivots have code of their own */
    layout.axis = (carom_joint_axis)random_below(random, CAROM_JOINT_AXES);
    if (parts[layout.axis] & ~layout.locks) layout.law = (ref_law)random_below(random, REF_LAWS);
    return layout;
}

static ref_joint random_joint(random_source *random, size_t item, ref_joint joint)
{
    for (size_t side = 0; side < 2; side++) {
        joint.bodies[side] = random_body(random, item);
        joint.bodies[side].velocity = random_ref_vec(random, 1);
        joint.bodies[side].spin = random_ref_vec(random, 1);
        joint.anchors[side] = random_ref_vec(random, 0.3f);
    }
    ref_shape *const a = &joint.bodies[0].shape, *const b = &joint.bodies[1].shape;
    if (random_below(random, 4) == 0)
        joint.bodies[0] = (ref_body){.shape = *a, .mass = INFINITY, .moments = {INFINITY, INFINITY, INFINITY}};

    joint.frames[0] = random_turn(random);
    const ref_quat frame = ref_compose(a->rotation, joint.frames[0]);
    const ref_vec offset = ref_rotate(frame, random_freedom(random, joint.locks));
    const ref_vec turn = random_freedom(random, joint.locks >> 3);
    joint.frames[1] =
        ref_compose(ref_conjugate(b->rotation), ref_compose(frame, (ref_quat){turn.x, turn.y, turn.z, 1}));
    const ref_vec arms = ref_sub(ref_rotate(a->rotation, joint.anchors[0]), ref_rotate(b->rotation, joint.anchors[1]));
    b->centre = ref_add(a->centre, ref_add(arms, offset));

    joint.target = random_float(random, -1, 1);
    joint.strength = random_float(random, 0.01f, 0.05f) / moment;
    if (joint.law != REF_STOP) return joint;

    /* Soft locks that take a blow shake the joint off its stop by some microns, which it may then close at any speed.
     */
    joint.law = REF_NO_LAW;
    joint = ref_joint_act(joint, 0);
    joint.law = REF_STOP;
    return joint;
}

static carom_joint_frame frame_of(const ref_joint *joint, size_t side, carom_body_id body)
{
    const ref_shape *const shape = &joint->bodies[side].shape;
    const ref_vec anchor = joint->anchors[side];
    const ref_vec p = body.bits ? anchor : ref_add(shape->centre, ref_rotate(shape->rotation, anchor));
    const ref_quat q = body.bits ? joint->frames[side] : ref_compose(shape->rotation, joint->frames[side]);
    return (carom_joint_frame){body, {p.x, p.y, p.z}, {(float)q.x, (float)q.y, (float)q.z, (float)q.w}};
}

static carom_status set_law(carom_world *world, carom_joint_id id, const ref_joint *joint)
{
    const float target = (float)joint->target, strength = (float)joint->strength;
    carom_limit limit = carom_limit_default();
    carom_motor motor = carom_motor_default();
    switch (joint->law) {
    case REF_STOP:
        limit.upper = (float)ref_joint_position(joint, joint->axis);
        return carom_joint_set_limit(world, id, joint->axis, &limit);
    case REF_FRICTION: return carom_joint_set_friction(world, id, joint->axis, strength);
    case REF_MOTOR: motor.max_force = strength; break;
    case REF_SPRING: motor.spring.stiffness = strength; break;
    case REF_DAMPER: motor.spring = (carom_spring){.damping = strength, .per_mass = 1}; break;
    default: return CAROM_OK;
    }
    motor.target_position = motor.target_velocity = target;
    return carom_joint_set_motor(world, id, joint->axis, &motor);
}

static placed_joint add_joint(small_world w, size_t item, const ref_joint *joint)
{
    placed_joint placed = {0};
    for (size_t side = isinf(joint->bodies[0].mass) ? 1 : 0; side < 2; side++)
        placed.bodies[side] = small_world_add(w, &joint->bodies[side], CAROM_DYNAMIC, small_material(0, 0));
    carom_general_joint_def def = carom_general_joint_def_default();
    def.a = frame_of(joint, 0, placed.bodies[0].id);
    def.b = frame_of(joint, 1, placed.bodies[1].id);
    bool made = carom_joint_create_general(w.world, &def, &placed.id) == CAROM_OK;
    carom_limit lock = carom_limit_default();
    lock.lower = lock.upper = 0;
    for (carom_joint_axis axis = CAROM_ALONG_X; axis <= CAROM_ABOUT_Z; axis++)
        if (joint->locks >> axis & 1) made &= carom_joint_set_limit(w.world, placed.id, axis, &lock) == CAROM_OK;
    check_that(w.run, item, "the joint is made", made && set_law(w.world, placed.id, joint) == CAROM_OK);
    return placed;
}

static void check_measure(small_world w, size_t item, carom_joint_id id, const ref_joint *joint)
{
    float position = NAN, rate = NAN;
    carom_joint_measure(w.world, id, joint->axis, &position, &rate);
    check_near(w.run, item, "position", position, ref_joint_position(joint, joint->axis), 1e-5);
    check_near(w.run, item, "rate", rate, ref_joint_rate(joint, joint->axis), 1e-4);
}

static void check_action(small_world w, size_t item, placed_joint placed, const ref_joint *before)
{
    const ref_joint after = ref_joint_act(*before, moment);
    for (size_t side = placed.bodies[0].id.bits ? 0 : 1; side < 2; side++) {
        const ref_body got = small_world_read(w, placed.bodies[side], before->bodies[side]);
        check_near_ref(w.run, item, "velocity", got.velocity, after.bodies[side].velocity, 0.01);
        check_near_ref(w.run, item, "spin", got.spin, after.bodies[side].spin, 0.04);
    }
    carom_joint_state state = {.force.x = NAN};
    carom_joint_get_state(w.world, placed.id, &state);
    const ref_body *const b = &before->bodies[1];
    check_near_vec3(w.run, item, "impulse", vec3_scale(state.force, moment),
                    ref_scale(ref_sub(after.bodies[1].velocity, b->velocity), b->mass), 0.01 * b->mass);
}

void check_joints(check_run *run)
{
    const small_world w = small_world_open(run, 0);
    ref_joint joints[CHECK_MAX_COUNT], layout = {0};
    placed_joint placed[CHECK_MAX_COUNT];
    const size_t count = run->count;
    for (size_t i = 0; i < count; i++) {
        if (i % JOINTS_A_LAYOUT == 0) layout = random_layout(&run->random);
        joints[i] = random_joint(&run->random, i, layout);
        placed[i] = add_joint(w, i, &joints[i]);
        if (layout.law != REF_NO_LAW) check_measure(w, i, placed[i].id, &joints[i]);
    }
    small_world_step(w, moment, 1);
    for (size_t i = 0; i < count; i++) check_action(w, i, placed[i], &joints[i]);

    /* Whole steps have no reference, but bring in warm starts and the turning of the rows. */
    small_world_step(w, SMALL_WORLD_STEP, LATER_STEPS);
    for (size_t i = 0; i < count; i++) {
        const ref_body got = small_world_read(w, placed[i].bodies[1], joints[i].bodies[1]);
        check_same(run, i, "later velocity.x", got.velocity.x);
        check_same(run, i, "later spin.y", got.spin.y);
    }
    small_world_close(w);
}
