/* Buoyancy and drag, with one immersion per lane. With m the displaced mass, f the submerged fraction, and u the
 * velocity of the submerged part's centre through the fluid, the force there is
 *
 *     -m g - c u,   c = f drag |u| + m damping       along each of the shape's axes
 *
 * and spin is resisted alike. The pose is that of the middle of the substep, which makes the integrator's rule the
 * leapfrog, so bobbing gains no energy.
 *
 * A light body can respond to drag or buoyancy in less than a substep, and would then overshoot. Its rate is bounded by
 *
 *     trace(M^-1 c) + K |u| + sqrt(K |a|) + h k / m_eff,   K = f max(drag) / mass
 *
 * where a is its net acceleration, and k is the stiffness of buoyancy. Where that passes 1 / h, the body's
 * whole acceleration is scaled down, as by added mass. That includes the last substep's acceleration by constraints, so
 * every balance of forces is kept: a terminal velocity, a draught under load, or the pull on a mooring. */
#include "body/wide_collider.h"
#include "simd/trigonometry.h"
#include "solver/fluids/immersions.h"
#include "solver/fluids/submerged.h"

/* Waves fade out over this last part of the volume to go under. */
#define WAVE_FADE (1.0f / 16)

/* What one immersion does to its body. Two quads. */
typedef struct effect {
    carom_vec3 linear; /* m/s^2 */
    float rate;        /* of its response, 1/s */
    carom_vec3 angular;
    float drag_per_mass; /* its greatest acceleration by drag, over speed squared, 1/m */
} effect;

typedef struct wide_effect {
    wide_motion acceleration;
    wide rate, drag_per_mass;
} wide_effect;

/* Adds a damper of this strength along one direction of motion. */
static void add_damper(const wide_inverse_mass *inverse_mass, const wide_motion *direction, const wide_motion *velocity,
                       const wide *strength, wide_effect *sum)
{
    const wide_motion response = wide_velocity_change(inverse_mass, direction->linear, direction->angular);
    const wide speed =
        wide_add(wide_dot(direction->linear, velocity->linear), wide_dot(direction->angular, velocity->angular));
    const wide mobility =
        wide_add(wide_dot(direction->linear, response.linear), wide_dot(direction->angular, response.angular));
    sum->acceleration = wide_motion_sub(sum->acceleration, wide_motion_scale(response, wide_mul(*strength, speed)));
    sum->rate = wide_add_product(sum->rate, *strength, mobility);
}

/* Pressure has no moment about a ball's centre, so under a tilted surface only the lift along its normal turns a body.
 */
WIDE_INLINE wide_vec3 lift_moment(wide_vec3 arm, wide_vec3 lift, wide_vec3 up)
{
    const wide_mask has_surface = wide_greater(wide_length_squared(up), wide_zero());
    return wide_cross(arm, wide_vec3_select(has_surface, wide_scale(up, wide_dot(up, lift)), lift));
}

static void write_effect(const wide_effect *found, effect effects[WIDE_LANES])
{
    wide_write(WIDE_FROM(effects, 0), offsetof(effect, linear), wide_quad_of(found->acceleration.linear, found->rate));
    wide_write(WIDE_FROM(effects, 0), offsetof(effect, angular),
               wide_quad_of(found->acceleration.angular, found->drag_per_mass));
}

/* `springs` gets the effect of a damper as strong as buoyancy is stiff, so its rate is k / m_eff. */
static void find_effects(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step, float h,
                         const crm_immersion *immersions, uint32_t count, effect effects[WIDE_LANES],
                         effect springs[WIDE_LANES])
{
    wide_index lanes, rows, index;
    const carom_shape *shapes[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        lanes.of[lane] = min_u32(lane, count - 1);
        rows.of[lane] = immersions[lanes.of[lane]].row;
        index.of[lane] = immersions[lanes.of[lane]].collider;
        shapes[lane] = colliders->source[index.of[lane]].shape;
    }
    const wide_records records = WIDE_AT(immersions, lanes.of);
    const wide_quad up = wide_read(records, offsetof(crm_immersion, up)),
                    drag = wide_read(records, offsetof(crm_immersion, drag)),
                    angular_drag = wide_read(records, offsetof(crm_immersion, angular_drag)),
                    current = wide_read(records, offsetof(crm_immersion, current));
    wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
    const wide_motion moved = wide_motion_add(wide_read_motion(WIDE_AT(bodies->displacement, rows.of)),
                                              wide_motion_scale(velocity, wide_splat(0.5f * h)));
    const wide_vec3 angle = wide_vec3_sub(moved.angular, wide_xyz(wide_read(WIDE_AT(bodies->checkpoint, rows.of), 0)));
    const wide_placement shape = wide_rotate_placement(
        wide_read_placement(colliders, index),
        wide_quat_mul(wide_quat_from_rotation_vector(angle), wide_read(WIDE_AT(bodies->rotation, rows.of), 0)));
    const wide_axes axes = wide_axes_of(shape.rotation);
    const wide_quad plane =
        wide_quad_of(wide_into_axes(axes, wide_xyz(up)),
                     wide_sub(up.w, wide_dot(wide_xyz(up), wide_vec3_add(moved.linear, shape.offset))));
    wide_quad part;
    WIDE_NAME(crm_submerge)(shapes, &plane, &part);

    const wide_vec3 arm = wide_vec3_add(shape.offset, wide_out_of_axes(axes, wide_xyz(part)));
    const wide mass = wide_mul(drag.w, part.w);
    const wide_vec3 lift = wide_scale(wide_vec3_splat(step->gravity), wide_neg(wide_mul(mass, current.w)));
    const wide_inverse_mass inverse_mass = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows.of));
    wide_effect sum = {.acceleration = wide_velocity_change(&inverse_mass, lift, lift_moment(arm, lift, wide_xyz(up)))};

    velocity.linear = wide_vec3_sub(velocity.linear, wide_xyz(current));
    const wide_vec3 half = wide_vec3_add(shape.core, wide_vec3_all(shape.radius)), squares = wide_vec3_mul(half, half);
    const wide_vec3 gyration =
        wide_scale(wide_vec3_sub(wide_vec3_all(wide_length_squared(half)), squares), wide_splat(1.0f / 3));
    const wide_vec3 directions[] = {axes.x, axes.y, axes.z};

    /* The lift over the depth of its centre is 4/3 to 2 times the true stiffness at the surface. Deeper down, it keeps
     * a body from leaping through the surface in one substep. */
    const wide centre_depth = wide_sub(plane.w, wide_dot(wide_xyz(plane), wide_xyz(part)));
    const wide stiffness = wide_mul(wide_length(lift), wide_inverse_or_zero(wide_max(centre_depth, wide_zero())));
    wide_effect spring = {{wide_vec3_zero(), wide_vec3_zero()}, wide_zero(), wide_zero()};
    add_damper(&inverse_mass, &(wide_motion){wide_xyz(up), wide_cross(arm, wide_xyz(up))}, &velocity, &stiffness,
               &spring);
    const wide_vec3 rocking =
        wide_scale(wide_vec3_mul(gyration, wide_vec3_sub(wide_vec3_all(wide_one()),
                                                         wide_vec3_mul(wide_xyz(plane), wide_xyz(plane)))),
                   stiffness);
    const wide rockings[] = {rocking.x, rocking.y, rocking.z};
    for (size_t i = 0; i < 3; i++) { /* rocking is nearly independent of heaving, so the greatest rate counts */
        const wide before = spring.rate;
        spring.rate = wide_zero();
        add_damper(&inverse_mass, &(wide_motion){wide_vec3_zero(), directions[i]}, &velocity, &rockings[i], &spring);
        spring.rate = wide_max(spring.rate, before);
    }
    write_effect(&spring, springs);

    const wide speed = wide_length(wide_motion_at(velocity, arm));
    const wide_vec3 per_mass = wide_velocity_change(&inverse_mass, wide_vec3_all(part.w), wide_vec3_zero()).linear;
    sum.drag_per_mass = wide_mul(max_component(per_mass), max_component(wide_xyz(drag)));
    sum.rate = wide_add_product(wide_times(spring.rate, h), sum.drag_per_mass, speed);

    /* Bobbing that is too fast for the substep to follow is damped by h k, as backward Euler would. */
    const wide unresolved =
        wide_mul(wide_times(stiffness, h),
                 wide_clamp(wide_sub(wide_times(spring.rate, h * h), wide_one()), wide_zero(), wide_one()));
    const wide waves = wide_add_product(unresolved, wide_mul(mass, angular_drag.w),
                                        wide_min(wide_times(wide_sub(wide_one(), part.w), 1 / WAVE_FADE), wide_one()));
    const wide_vec3 sliding = wide_add_scaled(wide_vec3_all(waves), wide_xyz(drag), wide_mul(part.w, speed));
    const wide_vec3 turning = wide_add_scaled(wide_scale(gyration, waves), wide_xyz(angular_drag),
                                              wide_mul(part.w, wide_length(velocity.angular)));
    const wide strengths[][2] = {{sliding.x, turning.x}, {sliding.y, turning.y}, {sliding.z, turning.z}};
    for (size_t i = 0; i < 3; i++) {
        add_damper(&inverse_mass, &(wide_motion){directions[i], wide_cross(arm, directions[i])}, &velocity,
                   &strengths[i][0], &sum);
        add_damper(&inverse_mass, &(wide_motion){wide_vec3_zero(), directions[i]}, &velocity, &strengths[i][1], &sum);
    }
    write_effect(&sum, effects);
}

static void add_effect(effect *sum, const effect *own)
{
    *sum = (effect){vec3_add(sum->linear, own->linear), sum->rate + own->rate, vec3_add(sum->angular, own->angular),
                    sum->drag_per_mass + own->drag_per_mass};
}

static void add_scaled(crm_motion *sum, carom_vec3 linear, carom_vec3 angular, float scale)
{
    sum->linear = vec3_add(sum->linear, vec3_scale(linear, scale));
    sum->angular = vec3_add(sum->angular, vec3_scale(angular, scale));
}

/* The external_dv of a body, which is for a time of `world_h`, from the sums of its effects. */
static crm_motion limited_dv(const crm_bodies *bodies, const crm_immersion *immersion, const effect *sum,
                             const effect *spring, float world_h, float h)
{
    const crm_motion *const velocity = &bodies->velocity[immersion->row], *const unconstrained =
                                                                              &bodies->free_velocity[immersion->row];
    crm_motion dv = immersion->dry_dv;
    add_scaled(&dv, sum->linear, sum->angular, world_h);
    crm_motion net = dv;
    add_scaled(&net, vec3_sub(velocity->linear, unconstrained->linear),
               vec3_sub(velocity->angular, unconstrained->angular), world_h / h);
    const float steps = h * (sum->rate + sqrtf(sum->drag_per_mass) * sqrtf(vec3_length(net.linear) / world_h));
    if (!(steps > 1)) return dv;

    /* The integrator adds velocity - free_velocity whole, so the part that scaling removes is taken off here. */
    const float scale = 1 / steps;
    dv = (crm_motion){0};
    add_scaled(&dv, net.linear, net.angular, scale);
    add_scaled(&dv, vec3_sub(unconstrained->linear, velocity->linear),
               vec3_sub(unconstrained->angular, velocity->angular), world_h / h);
    /* A load then feels buoyancy late, which would feed its bobbing. So buoyancy is taken as far ahead. */
    add_scaled(&dv, spring->linear, spring->angular, (1 - scale) * world_h * h / max_float(spring->rate * h * h, 1));
    return dv;
}

/* A body's effects are summed in the order of the list, so the lane count makes no difference. */
static void apply(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step, float h,
                  const crm_immersion *immersions, uint32_t count)
{
    effect effects[WIDE_LANES], springs[WIDE_LANES], sum = {0}, spring = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i % WIDE_LANES == 0) find_effects(bodies, colliders, step, h, immersions + i, count - i, effects, springs);
        add_effect(&sum, &effects[i % WIDE_LANES]);
        add_effect(&spring, &springs[i % WIDE_LANES]);
        const uint32_t row = immersions[i].row;
        if (i + 1 < count && immersions[i + 1].row == row) continue;
        bodies->external_dv[row] = limited_dv(bodies, &immersions[i], &sum, &spring, step->h, h);
        sum = spring = (effect){0};
    }
}

static void submerge(const carom_shape *const *shapes, const crm_water_plane *planes, uint32_t count,
                     crm_submerged *parts)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_quad plane = wide_read(WIDE_FROM(planes, first), 0);
        wide_quad part;
        WIDE_NAME(crm_submerge)(shapes + first, &plane, &part);
        wide_write(WIDE_FROM(parts, first), 0, part);
    }
}

const crm_fluid_kernels WIDE_NAME(crm_fluid_kernels) = {apply, submerge};
