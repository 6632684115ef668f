/* The rows of gears, racks and pulleys.
 *
 * A gear or a rack acts as teeth do: with one force and torque on b, and their opposites on a. So it conserves
 * momentum, and motion of whatever carries both wheels does not turn them. With a force f and a torque t at b's frame,
 * which is at d from a's, turning about the axles za and zb at the rates wa and wb gives
 *
 *     J v = wb (t . zb) - wa (t . za + f . (za x d))
 *
 * and f and t are the smallest that make this wa + ratio wb. Two wheels on one axle have no such pair. What is then
 * missing acts on a alone, as if a gearbox were fixed to the world. */
#include "solver/joints/measure.h"

WIDE_INLINE wide_vec3 frame_axis(const joint_bundle *bundle, const joint_moment *moment, size_t side)
{
    const wide_axes axes = wide_axes_of(wide_quat_mul(moment->rotation[side], bundle->frames->of[side]));
    return axis_of(&axes, bundle->layout->transmission_axes[side]);
}

WIDE_INLINE motion_pair opposed(const joint_moment *moment, wide_vec3 force, wide_vec3 torque)
{
    const wide_vec3 arm_a = wide_vec3_add(moment->arm[0], moment->offset);
    return (motion_pair){{{force, wide_vec3_add(wide_cross(arm_a, force), torque)},
                          {force, wide_vec3_add(wide_cross(moment->arm[1], force), torque)}}};
}

static motion_pair gear(const joint_bundle *bundle, const joint_moment *moment, wide ratio)
{
    const wide_vec3 za = frame_axis(bundle, moment, 0), zb = frame_axis(bundle, moment, 1);
    const wide cosine = wide_dot(za, zb), needed = wide_neg(wide_add_product(wide_one(), ratio, cosine));
    const wide_vec3 bevel = wide_sub_scaled(za, zb, cosine), lever = wide_cross(za, moment->offset);
    const wide per_area = wide_inverse_or_zero(wide_square(wide_add(wide_length(moment->offset), bundle->head->reach)));
    const wide leverage = wide_add_product(wide_length_squared(bevel), wide_length_squared(lever), per_area);
    const wide share = wide_div(needed, wide_max(leverage, wide_splat(0.01f)));
    motion_pair jacobian = opposed(moment, wide_scale(lever, wide_mul(share, per_area)),
                                   wide_add_scaled(wide_scale(zb, ratio), bevel, share));
    jacobian.of[0].angular = wide_add_scaled(jacobian.of[0].angular, za, wide_sub_product(needed, share, leverage));
    return jacobian;
}

/* J v is the rack's speed, less the radius times the pinion's rate. */
static motion_pair rack(const joint_bundle *bundle, const joint_moment *moment, wide radius)
{
    const wide_vec3 axle = frame_axis(bundle, moment, 0), along = frame_axis(bundle, moment, 1);
    return opposed(moment, along,
                   wide_scale(axle, wide_sub(radius, wide_dot(along, wide_cross(axle, moment->offset)))));
}

static void pulley(const crm_joint_system *system, const joint_bundle *bundle, const joint_moment *moment, wide ratio,
                   general_reading *reading)
{
    const wide_index joints = bundle->lanes->joint;
    joint_reading ropes[2];
    for (size_t side = 0; side < 2; side++) {
        const wide_records centres = positions_of(system->scene, joints, rows_of_side(system->scene, joints, side));
        const wide_records pulleys = settings_at(
            system, bundle, offsetof(crm_joint_settings, transmission.pulleys) + side * sizeof(crm_position));
        ropes[side] = length_of(wide_vec3_add(wide_xyz(wide_subtract_doubles(centres.at, pulleys.at)),
                                              wide_vec3_add(moment->displacement[side], moment->arm[side])));
    }
    *reading = (general_reading){wide_add_product(ropes[0].position, ratio, ropes[1].position),
                                 {{force_at(wide_vec3_neg(ropes[0].direction), moment->arm[0]),
                                   force_at(wide_scale(ropes[1].direction, ratio), moment->arm[1])}},
                                 wide_min(ropes[0].position, wide_div(ropes[1].position, ratio))};
}

void WIDE_NAME(crm_read_transmission)(const crm_joint_system *system, const joint_bundle *bundle,
                                      const joint_moment *moment, general_reading *reading)
{
    const wide ratio = wide_read(settings_at(system, bundle, offsetof(crm_joint_settings, transmission.ratio)), 0).x;
    if (bundle->layout->transmission == CAROM_PULLEY_JOINT)
        pulley(system, bundle, moment, ratio, reading);
    else
        *reading = (general_reading){wide_zero(),
                                     bundle->layout->transmission == CAROM_GEAR_JOINT ? gear(bundle, moment, ratio)
                                                                                      : rack(bundle, moment, ratio),
                                     wide_splat(INFINITY)};
}
