#include "reference/joint.h"

#include <stddef.h>

#define NUDGE 1e-5 /* m or rad */

static const ref_vec UNITS[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* Both bodies' velocities and spins, or impulses and angular impulses. */
typedef struct pair_vector {
    ref_vec linear[2], angular[2];
} pair_vector;

static double pair_dot(pair_vector a, pair_vector b)
{
    return ref_dot(a.linear[0], b.linear[0]) + ref_dot(a.angular[0], b.angular[0]) + ref_dot(a.linear[1], b.linear[1]) +
           ref_dot(a.angular[1], b.angular[1]);
}

static pair_vector pair_add(pair_vector a, pair_vector b, double scale)
{
    for (size_t side = 0; side < 2; side++) {
        a.linear[side] = ref_add(a.linear[side], ref_scale(b.linear[side], scale));
        a.angular[side] = ref_add(a.angular[side], ref_scale(b.angular[side], scale));
    }
    return a;
}

static pair_vector motion_of(const ref_joint *joint)
{
    const ref_body *const bodies = joint->bodies;
    return (pair_vector){{bodies[0].velocity, bodies[1].velocity}, {bodies[0].spin, bodies[1].spin}};
}

static pair_vector motion_from(const ref_joint *joint, pair_vector impulse)
{
    for (size_t side = 0; side < 2; side++) {
        impulse.linear[side] = ref_scale(impulse.linear[side], 1 / joint->bodies[side].mass);
        impulse.angular[side] = ref_spin_from(&joint->bodies[side], impulse.angular[side]);
    }
    return impulse;
}

double ref_joint_position(const ref_joint *joint, carom_joint_axis axis)
{
    const ref_shape *const a = &joint->bodies[0].shape, *const b = &joint->bodies[1].shape;
    const ref_quat frame = ref_compose(a->rotation, joint->frames[0]);
    const ref_vec arms =
        ref_sub(ref_rotate(b->rotation, joint->anchors[1]), ref_rotate(a->rotation, joint->anchors[0]));
    const ref_vec offset = ref_unrotate(frame, ref_add(ref_sub(b->centre, a->centre), arms)), unit = UNITS[axis % 3];
    const ref_quat turn = ref_compose(ref_conjugate(frame), ref_compose(b->rotation, joint->frames[1]));
    const ref_vec half_tangent = ref_scale((ref_vec){turn.x, turn.y, turn.z}, 1 / turn.w);
    if (axis <= CAROM_ALONG_Z) return ref_dot(offset, unit);
    if (axis <= CAROM_ABOUT_Z) return 2 * atan(ref_dot(half_tangent, unit));
    if (axis <= CAROM_OFF_Z) return ref_length(ref_cross(offset, unit));
    if (axis <= CAROM_SWING_Z) return acos(fmin(ref_dot(ref_rotate(turn, unit), unit), 1));
    return axis == CAROM_DISTANCE ? ref_length(offset) : 2 * atan(ref_length(half_tangent));
}

/* How fast the position grows while one body moves at this velocity and spin. */
static double slope(const ref_joint *joint, carom_joint_axis axis, size_t side, ref_vec velocity, ref_vec spin)
{
    double positions[2];
    for (size_t way = 0; way < 2; way++) {
        const double time = way ? NUDGE : -NUDGE;
        const ref_vec half = ref_scale(spin, time / 2);
        ref_joint moved = *joint;
        ref_shape *const shape = &moved.bodies[side].shape;
        shape->centre = ref_add(shape->centre, ref_scale(velocity, time));
        shape->rotation = ref_compose((ref_quat){half.x, half.y, half.z, 1}, shape->rotation);
        positions[way] = ref_joint_position(&moved, axis);
    }
    return (positions[1] - positions[0]) / (2 * NUDGE);
}

static pair_vector gradient_of(const ref_joint *joint, carom_joint_axis axis)
{
    const ref_vec none = {0, 0, 0};
    pair_vector row = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < 3; i++) {
            row.linear[side] = ref_add(row.linear[side], ref_scale(UNITS[i], slope(joint, axis, side, UNITS[i], none)));
            row.angular[side] =
                ref_add(row.angular[side], ref_scale(UNITS[i], slope(joint, axis, side, none, UNITS[i])));
        }
    }
    return row;
}

double ref_joint_rate(const ref_joint *joint, carom_joint_axis axis)
{
    return pair_dot(gradient_of(joint, axis), motion_of(joint));
}

static double impulse_of_law(const ref_joint *joint, double mass, double rate, double time)
{
    const double most = joint->strength * time;
    switch (joint->law) {
    case REF_STOP: return -mass * fmax(rate, 0);
    case REF_MOTOR: return fmax(-most, fmin(mass * (joint->target - rate), most));
    case REF_FRICTION: return fmax(-most, fmin(-mass * rate, most));
    case REF_SPRING: return most * (joint->target - ref_joint_position(joint, joint->axis));
    case REF_DAMPER: return mass * (joint->target - rate) * (1 - exp(-most));
    default: return 0;
    }
}

/* Gram-Schmidt makes each row one that disturbs none of those before it, so one impulse along each is enough. */
ref_joint ref_joint_act(ref_joint joint, double time)
{
    enum { LAW_ROW = 6 };
    pair_vector rows[LAW_ROW + 1], responses[LAW_ROW + 1], motion = motion_of(&joint);
    for (unsigned i = 0, count = 0; i <= LAW_ROW; i++) {
        if (i == LAW_ROW ? joint.law == REF_NO_LAW : !(joint.locks >> i & 1)) continue;
        pair_vector row = gradient_of(&joint, i == LAW_ROW ? joint.axis : (carom_joint_axis)i);
        for (unsigned k = 0; k < count; k++)
            row = pair_add(row, rows[k], -pair_dot(row, responses[k]) / pair_dot(rows[k], responses[k]));
        const pair_vector response = motion_from(&joint, row);
        const double mass = 1 / pair_dot(row, response), rate = pair_dot(row, motion);
        motion = pair_add(motion, response, i == LAW_ROW ? impulse_of_law(&joint, mass, rate, time) : -mass * rate);
        rows[count] = row;
        responses[count++] = response;
    }
    for (size_t side = 0; side < 2; side++) {
        joint.bodies[side].velocity = motion.linear[side];
        joint.bodies[side].spin = motion.angular[side];
    }
    return joint;
}
